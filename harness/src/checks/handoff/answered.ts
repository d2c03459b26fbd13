import { type Check, fail, OWN_RULE, PASS } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import type { Exchange } from '../../core/trace/trace.ts';

/** What the failure says, without the request that it begins with. */
function causeOf({ failure = '', request }: Exchange): string {
  return failure.split(request.url).at(-1)?.trim() ?? failure;
}

export const requestAnswered: Check = {
  id: 'handoff/request-answered',
  level: 'error',
  rule: 'A request gets a whole answer, within the limits on time, size and depth.',
  source: OWN_RULE,
  advice:
    'Answer every request in time, with a whole body of modest size and depth: a caller without an answer cannot know whether it has bought. If the party is only slow, raise --timeout.',
  *judge({ exchanges }) {
    const keyOf = ({ operation, request }: Exchange): string => `${operation} ${request.url}`;
    const lastAnswered = new Map(exchanges.flatMap((one) => (one.failure ? [] : [[keyOf(one), one.start]])));
    for (const exchange of exchanges) {
      // A party may hang up on a request that is wrong on purpose, and what fails on the way is nobody's fault.
      if (exchange.kind !== 'http' || exchange.network || exchange.deliberate || exchange.to === 'assistant') continue;
      // A sender that has hung up early has seen nothing of how long its receiver would take.
      if (exchange.hungUp && exchange.failure) continue;
      const retried = (lastAnswered.get(keyOf(exchange)) ?? -1) > exchange.start;
      const cause = `${exchange.to} ${causeOf(exchange)}`;
      if (!exchange.failure) yield PASS;
      else if (!retried)
        yield fail(locate(exchange, 'response'), `Asked for ${exchange.operation}, the ${cause}.`, { cause });
    }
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
