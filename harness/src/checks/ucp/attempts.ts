import { listAt } from '@seamline/protocols/json';
import { explanationIn } from '@seamline/protocols/ucp/errors';
import { type Attempt, turnedAway } from '../../core/check/attempt.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { callsWithResponse } from '../readings/business/calls.ts';
import { toldWithWords } from '../readings/business/refusal.ts';
import { soundCalls } from '../readings/business/sound.ts';
import { ucpCalls } from '../readings/ucp/calls.ts';
import { gatedCalls } from './identity/gated.ts';

/** A business works if it opens a checkout. One that offers none has only its catalog to show. */
export function* businessAttempts(trace: Trace): Iterable<Attempt> {
  const answers = new Map(callsWithResponse(trace).map((call) => [call.exchange, call]));
  const gated = new Set(gatedCalls(trace).map(({ exchange }) => exchange));
  for (const { exchange, operation, transport } of ucpCalls(trace)) {
    const call = answers.get(exchange);
    const sells = operation === 'create_checkout';
    const searches = operation === 'search_catalog' && !call?.agreed?.capabilities.has('dev.ucp.shopping.checkout');
    const about = { party: 'checkout', operation, vital: sells || searches } as const;
    // A checkout that holds nothing does not show that anything can be bought.
    const hollow = sells && listAt(call?.resource?.value, 'line_items').length === 0;
    if (call?.resource) yield { ...about, outcome: hollow ? 'answered' : 'served' };
    if (call?.resource || transport === 'a2a') continue;
    const away = turnedAway(exchange, explanationIn(call?.answer.value));
    const expected = away?.outcome === 'unauthorized' && (exchange.deliberate || (gated.has(exchange) && !sells));
    if (away && !expected) yield { ...about, ...away };
    else if (call && soundCalls(trace).has(call) && !expected)
      yield { ...about, outcome: 'refused', said: toldWithWords(call) };
    else if (!away) yield { ...about, outcome: 'answered' };
  }
}
