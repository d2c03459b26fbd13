import { isDeepStrictEqual } from 'node:util';
import { at, walk } from '@seamline/protocols/json';
import { toolValue } from '@seamline/protocols/webmcp/tool';
import { type Check, fail, holds, OWN_RULE, quoted, untested, webmcp } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { innerExchanges } from '../../core/trace/nesting.ts';
import { type Exchange, type ToolCall, toolCalls } from '../../core/trace/trace.ts';
import { sales } from '../readings/deal/sales.ts';
import { noWrite, observedCalls } from './observed.ts';
import { ADD_TO_CART, patchCall } from './patches.ts';
import { proseOf, soundsRefused, successes } from './successes.ts';
import { failed, named } from './tools.ts';
import { writesIn } from './writes.ts';

/** Whether the same call, made again at once, reported another quantity or balance. */
function driftsFrom(earlier: ToolCall | undefined, call: ToolCall): boolean {
  if (earlier?.operation !== call.operation || !isDeepStrictEqual(earlier.request.input, call.request.input))
    return false;
  let drifts = false;
  walk(toolValue(call.response?.output), (value, path) => {
    const before = at(toolValue(earlier.response?.output), ...path);
    const counts = /quantity|qty|count|balance|cart/i.test(path.join()) && !/view|visit|request/i.test(path.join());
    if (counts && typeof value === 'number' && typeof before === 'number') drifts ||= value !== before;
    if (counts && Array.isArray(value) && Array.isArray(before)) drifts ||= value.length > before.length;
  });
  return drifts;
}

export const readOnlyWritesNothing: Check = {
  id: 'webmcp/read-only-writes-nothing',
  level: 'error',
  rule: 'A tool with readOnlyHint changes nothing. It may POST a query, and change the route to show its result.',
  source: webmcp('ModelContextTool Dictionary'),
  advice: 'Agents call such a tool without asking anyone. Remove the hint, or move the change to a tool of its own.',
  *judge(trace) {
    for (const [index, { call, effects, url }] of observedCalls(trace).entries()) {
      if (!call.request.tool.hints.readOnly) continue;
      const drifts = driftsFrom(observedCalls(trace)[index - 1]?.call, call);
      // Where the business is in the trace, it shows what became of a request that the browser cannot judge.
      const behind = innerExchanges(trace, call).filter(({ protocol }) => protocol === 'ucp');
      const onlyRead =
        behind.length > 0 && behind.every(({ operation }) => /^(get|search|lookup)_|profile/.test(operation));
      const write = writesIn(effects, url, drifts ? 'possible' : 'likely').find(
        ({ grade }) => grade !== 'unknown' || !onlyRead,
      );
      const when = drifts
        ? 'although it is read-only, and counts differently each time'
        : 'although it is marked read-only';
      if (write || successes(trace).get(call.operation)?.length) yield noWrite(call, write, when);
      else yield untested(`${call.operation} was never seen to succeed, so what it then does is not known.`);
    }
  },
  faults: [
    {
      id: 'read-only-tool-writes',
      summary: 'A search that is marked read-only also puts a tea in the cart.',
      culprit: 'page',
      scenario: 'page/reading',
      pageScript: patchCall('search_products', `${ADD_TO_CART}; return run();`),
    },
  ],
};

export const failureHasNoEffect: Check = {
  id: 'webmcp/failure-has-no-effect',
  level: 'error',
  rule: 'A call that reports a failure has had no effect.',
  source: OWN_RULE,
  advice: 'An agent retries a failed call. Once the change is made, report it, whatever goes wrong afterwards.',
  *judge(trace) {
    if (toolCalls(trace).length === 0) return;
    const sold = new Map<Exchange, string | undefined>(
      sales(trace).map(({ origin, order }) => [origin, order.orderId]),
    );
    const observed = new Map(observedCalls(trace).map((one) => [one.call, one]));
    for (const call of toolCalls(trace)) {
      const { effects, after = [], url = '', answer = 'approve', doubled } = observed.get(call) ?? {};
      const behind = innerExchanges(trace, call);
      // A page that never got the business's answer cannot know.
      if (behind.some(({ network }) => network)) continue;
      if (sold.has(call) && failed(call)) {
        const message = `${named(call.request.tool)} reported a failure, and the order ${sold.get(call)} exists. A retry would buy twice.`;
        yield fail(locate(call, 'response'), message, { cause: call.operation });
      } else if (sold.has(call)) {
        const unnamed = soundsRefused(call) && !proseOf(call)?.includes(sold.get(call) ?? '\0');
        const message = `${named(call.request.tool)} answered ${quoted(proseOf(call))}, and did not name the order ${sold.get(call)}, which exists. A retry would buy twice.`;
        yield holds(!unnamed, locate(call, 'response'), message, { cause: call.operation, level: 'warning' });
      } else if (effects && failed(call) && answer === 'approve' && !doubled) {
        // Where the business is in the trace, it has shown that nothing was bought.
        const [write] =
          behind.length > 0
            ? writesIn(effects, url, 'certain').filter(({ grade }) => grade === 'certain')
            : [...writesIn(effects, url, 'likely'), ...writesIn(after, url, 'possible')].sort(
                (a, b) => Number(a.grade === 'unknown') - Number(b.grade === 'unknown'),
              );
        yield noWrite(call, write, 'and then reported a failure. A retry would do it twice');
      }
    }
  },
  faults: [
    {
      id: 'tool-fails-after-order',
      summary: 'The page places the order, and then tells the agent that the call failed.',
      culprit: 'page',
      scenario: 'journeys/page-alone',
      pageScript: patchCall(
        'place_order',
        "await run(); return { isError: true, error: 'The receipt did not load.' };",
      ),
    },
  ],
};
