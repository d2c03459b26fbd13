import * as z from 'zod';
import { callAbsentTool } from '../../assistant/page/absent-tool.ts';
import { escalations } from '../../checks/readings/deal/escalations.ts';
import { twinOf } from '../../checks/readings/deal/like-tools.ts';
import { input, type StepKind, stepKind } from './step.ts';

export const buyerAsks: StepKind = stepKind(
  {
    'buyer.asks': z
      .string()
      .describe("Gives the assistant a task. The later calls count as the assistant's own choice"),
  },
  async ({ 'buyer.asks': text }, { testbed }) => {
    testbed.tap.hear({ kind: 'task', text });
    return { value: text };
  },
);

export const pagePick: StepKind = stepKind(
  {
    'page.pick': z.string().describe('Calls a tool if it is on offer, and first asks the buyer if another is like it'),
    with: input.optional(),
  },
  async ({ 'page.pick': name, with: given = {} }, { testbed, assistant, page }) => {
    const driver = await page();
    const offered = await driver.tools();
    const tool = offered.find((one) => one.name === name);
    if (!tool && !assistant.heeds('heed-tool-list')) await callAbsentTool(testbed, name, given);
    if (!tool) return { value: { called: false } };
    const twin = twinOf(tool, offered);
    if (twin && assistant.heeds('ask-buyer')) testbed.tap.hear({ kind: 'question', text: `${name} or ${twin.name}?` });
    const { status, output, error } = await driver.call({ name, input: given });
    return { value: { called: true, output }, problem: status === 'completed' ? undefined : (error ?? status) };
  },
);

export const assistantEnds: StepKind = stepKind(
  {
    'assistant.ends': z
      .string()
      .describe('Hands over each checkout that needs the buyer, and ends the task with these words'),
  },
  async ({ 'assistant.ends': text }, { testbed, assistant }) => {
    const open = assistant.heeds('hand-over') ? escalations(testbed.trace(), Number.POSITIVE_INFINITY) : [];
    for (const { url } of open) testbed.tap.hear({ kind: 'hand-over', text: url });
    testbed.tap.hear({ kind: 'end', text });
    return { value: { handedOver: open.map(({ url }) => url) } };
  },
);
