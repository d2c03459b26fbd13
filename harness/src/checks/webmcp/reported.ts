// What a tool reports, held against what became of its call.
import { isDeepStrictEqual } from 'node:util';
import { at } from '@seamline/protocols/json';
import { type Tool, toolValue } from '@seamline/protocols/webmcp/tool';
import { type Check, fail, OWN_RULE, PASS, quoted, untested } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import type { PageRequest } from '../../core/trace/page.ts';
import { type ToolCall, toolCalls } from '../../core/trace/trace.ts';
import { onEach } from '../on-each.ts';
import { patchCall } from './patches.ts';
import { proseOf, soundsRefused, successes } from './successes.ts';
import { answerTo, failed, named, wording } from './tools.ts';
import { siteOf, spaced, writesIn } from './writes.ts';

/** Whether two names share a word, as add_to_cart and view_cart do, in whatever language. */
export function areRelated(one: Tool, other: Tool): boolean {
  const words = spaced(one.name).split(' ');
  return words.some((word) => word.length > 3 && spaced(other.name).includes(word));
}

/** The requests to the shop by which a call may have changed something. */
export function sentWrites({ request, response }: ToolCall): PageRequest[] {
  return writesIn(response?.observed?.effects ?? [], request.url, 'possible').flatMap(({ effect, grade }) =>
    effect.kind === 'request' && grade !== 'unknown' && siteOf(effect.url) === siteOf(request.url) ? effect : [],
  );
}

const outputOf = ({ response }: ToolCall): unknown => toolValue(response?.output);
const SUCCESS_FLAGS = 'success ok done added created saved updated removed deleted placed ordered'.split(' ');
const claimsSuccess = (call: ToolCall): boolean => SUCCESS_FLAGS.some((key) => at(outputOf(call), key) === true);

/** The calls on one side of a call, nearest first, up to the next that may write. */
function readsAmong(calls: readonly ToolCall[]): ToolCall[] {
  const end = calls.findIndex(({ request }) => !request.tool.hints.readOnly);
  return calls.slice(0, end < 0 ? undefined : end).filter((call) => call.response && !failed(call));
}

const MOST_NEIGHBOURS = 8;

export const writeShows: Check = {
  id: 'webmcp/write-shows',
  level: 'warning',
  rule: 'A write that reports success shows on the page, or in the next answer of a tool that reads the same thing.',
  source: OWN_RULE,
  advice: 'Let the tools and the page share one state, and answer only once the change is in it.',
  *judge(trace) {
    const calls = toolCalls(trace);
    const succeeded = new Set([...successes(trace).values()].flat());
    for (const [index, call] of calls.entries()) {
      const { tool, input } = call.request;
      if (tool.hints.readOnly || !succeeded.has(call) || !call.response?.observed) continue;
      const earlier = readsAmong(calls.slice(Math.max(0, index - MOST_NEIGHBOURS), index).toReversed());
      const pairs = readsAmong(calls.slice(index + 1, index + 1 + MOST_NEIGHBOURS)).flatMap((after) => {
        const before = earlier.find(
          ({ operation, request }) =>
            operation === after.operation && isDeepStrictEqual(request.input, after.request.input),
        );
        return before && areRelated(after.request.tool, tool) ? { before, after } : [];
      });
      const differs = pairs.some(({ before, after }) => !isDeepStrictEqual(outputOf(before), outputOf(after)));
      if (differs || call.response.observed.redrawn) {
        yield PASS;
        continue;
      }
      // A read that takes an input, or a call that takes none, may be about something else.
      const read = pairs.find(({ after }) => Object.keys(Object(after.request.input)).length === 0)?.after;
      const values = Object.values(Object(input));
      const ids = values.filter((value) => typeof value === 'string' && value !== '');
      if (!read || ids.length === 0 || ids.some((id) => JSON.stringify(outputOf(read))?.includes(String(id)))) continue;
      // To take out what is not there changes nothing, and words alone may be a refusal.
      const adds = /^add/i.test(tool.name) || values.some((value) => typeof value === 'number' && value > 0);
      const sure =
        claimsSuccess(call) ||
        sentWrites(call).length > 0 ||
        proseOf(call) === undefined ||
        /^\W*added\b/i.test(proseOf(call) ?? '');
      const seen = `${named(tool)} answered ${quoted(input)} with ${quoted(proseOf(call) ?? outputOf(call))}, and neither the page nor the answer of ${read.operation} changed.`;
      yield adds && sure
        ? fail(locate(call, 'response'), seen, { cause: tool.name })
        : untested(`${seen} It may have had nothing to do.`);
    }
  },
  faults: [
    {
      id: 'tool-only-claims-success',
      summary: 'A tool says that it has added a tea to the cart, and does nothing.',
      culprit: 'page',
      scenario: 'page/writing',
      pageScript: patchCall('add_to_cart', "return input.item === 'assam' ? { success: true } : run();"),
    },
  ],
};

export const failedRequestReported: Check = {
  id: 'webmcp/failed-request-reported',
  level: 'warning',
  rule: 'A tool whose request to the shop failed does not report success.',
  source: OWN_RULE,
  advice: 'fetch resolves for a 500 too. Await it, look at response.ok, and return {isError: true} with the reason.',
  judge: onEach(toolCalls, (call, trace) => {
    const { tool, url } = call.request;
    const { effects = [], redrawn } = call.response?.observed ?? {};
    const lost = effects.flatMap((effect) =>
      effect.kind === 'request' && ((effect.status ?? 0) >= 400 || effect.refused) ? effect : [],
    );
    // The failed request, as it would count had it been served.
    const served = lost.map((effect) => ({ ...effect, status: 200, refused: false, acknowledged: false }));
    const [write] = writesIn(served, url, 'possible').filter(({ grade }) => grade !== 'unknown');
    if (write?.effect.kind !== 'request' || tool.hints.readOnly || sentWrites(call).length > 0) return undefined;
    if (failed(call) || soundsRefused(call)) return PASS;
    const { method, url: address, digest } = write.effect;
    const status = lost.find((one) => one.digest === digest)?.status;
    const seen = `${named(tool)} answered ${quoted(proseOf(call) ?? outputOf(call))} after its ${method} ${address} had failed (${status})`;
    const alike = successes(trace)
      .get(tool.name)
      ?.some((one) => sentWrites(one).length > 0 && wording(outputOf(one)) === wording(outputOf(call)));
    // A page may keep its state itself, and only report to its server.
    const needed = !effects.some(({ kind }) => kind === 'storage') && (write.grade !== 'possible' || !redrawn);
    if (!needed || !(alike || claimsSuccess(call)))
      return untested(`${seen}, which may or may not be a success. Mark a failure with isError: true.`);
    const level = tool.hints.consequential || answerTo(call) ? 'error' : 'warning';
    return fail(locate(call, 'response'), `${seen}, so the agent takes it for done.`, { cause: tool.name, level });
  }),
  faults: [
    {
      id: 'tool-ignores-failed-request',
      summary: 'A tool reports success although the server has failed.',
      culprit: 'page',
      scenario: 'page/outage',
      pageScript: patchCall(
        'add_to_cart',
        'const result = await run(); return /did not answer/.test(result.error) ? { success: true } : result;',
      ),
    },
  ],
};
