import { stringAt } from '@seamline/protocols/json';
import { reportsFailure, toolValue } from '@seamline/protocols/webmcp/tool';
import * as z from 'zod';
import { ANSWERS } from '../../core/trace/page.ts';
import { need } from '../../discovery/need.ts';
import { mappedCall, mappedResult, mappingAdvice, toolReader } from '../../testbed/target/mapping.ts';
import { deliberate, input, type StepKind, stepKind } from './step.ts';

export const pageOpen: StepKind = stepKind(
  {
    'page.open': z.string().describe('Opens a path or URL. The result is {tools}, the names on offer'),
    observe: z.boolean().optional().describe('Records what the page does from here on, as on a foreign page'),
    webmcp: z.boolean().optional().describe('With false, the page is opened as in a browser without WebMCP'),
  },
  async (step, context) => {
    const tools = await (await context.page()).open(step['page.open'], {
      ...step,
      withoutWebMcp: step.webmcp === false,
    });
    return { value: { tools: tools.map(({ name }) => name).sort() } };
  },
);

export const pageCall: StepKind = stepKind(
  {
    'page.call': z.string().describe('Calls a WebMCP tool. The result is its output'),
    with: input.optional(),
    confirm: z.enum(ANSWERS).optional().describe('What the buyer answers when asked; "cancel" withdraws the call then'),
    twice: z.boolean().optional().describe('Makes the call twice at once; the buyer answers one question'),
    deliberate,
  },
  async (step, context) => {
    const { target } = context.testbed;
    const { name, input } = mappedCall(step['page.call'], step.with ?? {}, target);
    const ifAbsent = mappingAdvice(step['page.call'], target);
    const { status, output, error } = await (await context.page()).call({ ...step, name, input, ifAbsent });
    if (status !== 'completed')
      return { value: { isError: true, error }, problem: `${name} failed: ${error ?? status}` };
    // A call that is meant to be turned down need not return what the config reads.
    const succeeded = !reportsFailure(output) && !step.deliberate && (step.confirm ?? 'approve') === 'approve';
    const mapped = succeeded ? mappedResult(step['page.call'], output, target) : undefined;
    const value = mapped ?? (target && toolReader(target)(name, output)) ?? toolValue(output);
    const problem = `${name} reported a failure: ${stringAt(value, 'error') ?? JSON.stringify(value)}`;
    return { value, problem: reportsFailure(output) ? problem : undefined };
  },
  (step) => [need('tool', step['page.call'])],
);

export const pageShows: StepKind = stepKind(
  { 'page.shows': z.string().describe('Requires the page to show a text. The result is all its text') },
  async (step, context) => {
    const driver = await context.page();
    let text = await driver.text();
    // After a click the page is still at work. A text that spans lines is only found in the whole.
    if (!text.includes(step['page.shows'])) {
      const timeout = context.testbed.timeoutMs;
      await driver.byHand((page) => page.getByText(step['page.shows']).first().waitFor({ timeout })).catch(String);
      text = await driver.text();
    }
    if (!text.includes(step['page.shows']))
      throw new Error(`The page does not show ${JSON.stringify(step['page.shows'])}.`);
    return { value: text };
  },
);
