import { at, stringAt } from '@seamline/protocols/json';
import { type Check, fail, OWN_RULE, PASS, quoted, type Verdict } from '../../core/check/check.ts';
import { bodyOf, locate } from '../../core/trace/message.ts';
import { beganDuring } from '../../core/trace/nesting.ts';
import type { Exchange } from '../../core/trace/trace.ts';
import { reachAdvice } from '../../core/zones.ts';

/** What the failure says, without the request that it begins with. */
function causeOf({ failure = '', request }: Exchange): string {
  return failure.split(request.url).at(-1)?.trim() ?? failure;
}

/** To give up sooner is the caller's own doing. */
const LEAST_WAIT_MS = 500;

function hasFailed(exchange: Exchange): boolean {
  if (exchange.kind === 'tool') return exchange.response?.status !== 'completed';
  if (exchange.kind !== 'http' || exchange.hungUp) return false;
  return (exchange.response?.status ?? 500) >= 500 || at(bodyOf(exchange, 'response'), 'error') !== undefined;
}

/** The unanswered call on which a party spent most of a request that it then failed. */
function heldUpBy(request: Exchange, exchanges: readonly Exchange[]): Exchange | undefined {
  if (request.durationMs < LEAST_WAIT_MS || !hasFailed(request)) return undefined;
  return exchanges.findLast((call) => {
    if (call.kind !== 'http' || call.network || call.to === 'assistant' || !beganDuring(call, request)) return false;
    const waited = Math.min(call.durationMs, request.at + request.durationMs - call.at);
    const unanswered = call.end > request.end || (call.hungUp && call.failure);
    return unanswered && waited >= Math.max(LEAST_WAIT_MS, request.durationMs / 2);
  });
}

/** A server may hang up on a body of absurd size. */
const LONGEST_BODY = 64 * 1024;

/** The odd UCP requests that got no answer, however often they were sent, from a business that went on to answer others. */
function* crashesIn(exchanges: readonly Exchange[]): Iterable<Verdict> {
  const textOf = ({ request }: Exchange): string => stringAt(request, 'body') ?? '';
  const isOdd = (one: Exchange): boolean => Boolean(one.deliberate) && one.protocol === 'ucp' && one.to === 'checkout';
  const lost = exchanges.filter(
    (one) => one.failure && isOdd(one) && !one.network && one.kind === 'http' && !one.hungUp,
  );
  const answered = lost.length > 0 ? exchanges.filter(({ to, failure }) => to === 'checkout' && !failure) : [];
  const served = new Set(answered.map(textOf));
  for (const one of lost) {
    const { length } = textOf(one);
    if (length === 0 || length > LONGEST_BODY || served.has(textOf(one)) || (answered.at(-1)?.start ?? 0) < one.end)
      continue;
    const message = `${one.operation} was sent ${quoted(bodyOf(one, 'request') ?? textOf(one))}, and the business ${causeOf(one)}. Expected a result or a refusal. Look for a crash in its log.`;
    yield fail(locate(one, 'response'), message, { level: 'warning', cause: 'crash', member: one.operation });
  }
}

export const requestAnswered: Check = {
  id: 'handoff/request-answered',
  level: 'error',
  rule: 'A request gets a whole answer, within the limits on time, size and depth. To give none to a UCP request that is odd on purpose only warns.',
  source: OWN_RULE,
  advice:
    'Answer every request in time, with a whole body of modest size and depth: a caller without an answer cannot know whether it has bought. If the party is only slow, raise --timeout.',
  *judge({ exchanges }) {
    const keyOf = ({ operation, request }: Exchange): string => `${operation} ${request.url}`;
    const lastAnswered = new Map(exchanges.flatMap((one) => (one.failure ? [] : [[keyOf(one), one.start]])));
    const wasRetried = (one: Exchange): boolean => (lastAnswered.get(keyOf(one)) ?? -1) > one.start;
    const reported = new Set<Exchange>();
    for (const exchange of exchanges) {
      const call = exchange.network || exchange.deliberate ? undefined : heldUpBy(exchange, exchanges);
      if (call && !wasRetried(call)) {
        const message = `Asked for ${call.operation}, the ${call.to} kept the ${call.from} waiting for ${Math.round(call.durationMs)} ms, and the ${call.from}'s own caller got no result.`;
        yield fail(locate(call, 'response'), message, { cause: `${call.to} kept its caller waiting` });
        reported.add(call);
        continue;
      }
      if (reported.has(exchange)) continue;
      // What fails on the way is nobody's fault.
      if (exchange.kind !== 'http' || exchange.network || exchange.deliberate || exchange.to === 'assistant') continue;
      // A sender that has hung up early has seen nothing of how long its receiver would take.
      if (exchange.hungUp && exchange.failure) continue;
      const cause = `${exchange.to} ${causeOf(exchange)}`;
      if (!exchange.failure) yield PASS;
      else if (!wasRetried(exchange))
        yield fail(locate(exchange, 'response'), `Asked for ${exchange.operation}, the ${cause}.`, {
          cause,
          advice: reachAdvice(exchange.failure),
        });
    }
    yield* crashesIn(exchanges);
  },
  faults: [
    {
      id: 'bottomless-answer',
      summary: 'The checkout answers with JSON that nests a thousand levels deep.',
      culprit: 'checkout',
      scenario: 'journeys/rest-alone',
      rules: [
        { on: { to: 'checkout', operation: 'search_catalog' }, answer: { body: '['.repeat(1000) + ']'.repeat(1000) } },
      ],
    },
  ],
};
