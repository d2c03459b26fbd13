import * as z from 'zod';
import { crawl } from '../../assistant/page/crawl.ts';
import { exercise } from '../../assistant/page/exercise.ts';
import { proseOf } from '../../checks/webmcp/successes.ts';
import { thrown } from '../../checks/webmcp/thrown.ts';
import { answerTo } from '../../checks/webmcp/tools.ts';
import { quoted } from '../../core/check/check.ts';
import type { ToolCall } from '../../core/trace/trace.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import { type StepKind, stepKind } from './step.ts';

export const pageCrawl: StepKind = stepKind(
  {
    'page.crawl': z
      .int()
      .min(1)
      .max(100)
      .describe('Visits up to that many routes, by link and by loading them. The result is their tools, by path'),
  },
  async (step, context) => {
    const found = await crawl(await context.page(), context.testbed.urls.page, {
      most: step['page.crawl'],
      detours: true,
    });
    const paths = [...found].map(([url, tools]) => {
      const { pathname, hash } = new URL(url);
      return [pathname + hash, tools.map(({ name }) => name).sort()];
    });
    return { value: Object.fromEntries(paths) };
  },
);

export const pageIdle: StepKind = stepKind(
  {
    'page.idle': z
      .int()
      .min(1)
      .max(60_000)
      .describe('Leaves the page alone for that many milliseconds, and watches its tools'),
  },
  async (step, context) => {
    await (await context.page()).idle(step['page.idle']);
    return { value: {} };
  },
);

function neverSucceeded(call: ToolCall): string {
  const { operation, request, response } = call;
  const lead = `${operation} was never seen to succeed`;
  if (response?.status === 'canceled') return `${lead}. ${response.error}`;
  if (answerTo(call) === 'decline') return `${lead}: it asks the buyer, who approves only with --allow-orders.`;
  const answer = response?.error ? thrown(response.error) : quoted(proseOf(call) ?? response?.output);
  return `${lead}: it answered ${quoted(request.input)} with ${answer}. Give its schema examples, or write a scenario with page.call.`;
}

export const pageExercise: StepKind = stepKind(
  {
    'page.exercise': z
      .string()
      .describe('Calls a tool, or "all" seen so far, with inputs made from its schema. The result is {called}'),
  },
  async (step, context) => {
    const only = step['page.exercise'] === 'all' ? undefined : step['page.exercise'];
    const { called, withheld, skipped, unproven } = await exercise(await context.page(), context.testbed, only);
    const gaps = [
      withheld.length > 0 &&
        `Not called, since they are not marked read-only: ${withheld.join(', ')}. Add them to allow.tools, or pass --allow-orders.`,
      skipped.length > 0 && `Seamline found no way to call ${skipped.join(', ')}. Write a scenario with page.call.`,
      ...unproven.map(neverSucceeded),
    ].filter(Boolean);
    if (gaps.length > 0) throw new NotPermitted(gaps.join(' '));
    return { value: { called }, problem: only && called.length === 0 ? `The page offers no tool ${only}.` : undefined };
  },
);
