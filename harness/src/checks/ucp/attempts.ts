import { listAt, stringAt } from '@seamline/protocols/json';
import { explanationIn } from '@seamline/protocols/ucp/errors';
import type { Operation } from '@seamline/protocols/ucp/operations';
import { type Attempt, saying, turnedAway } from '../../core/check/attempt.ts';
import { quoted } from '../../core/check/check.ts';
import type { Trace } from '../../core/trace/trace.ts';
import type { BusinessCall } from '../readings/business/calls.ts';
import { answersTo, callsWithResponse } from '../readings/business/calls.ts';
import { statusOf } from '../readings/business/parts.ts';
import { toldWithWords } from '../readings/business/refusal.ts';
import { soundCalls } from '../readings/business/sound.ts';
import { ucpCalls } from '../readings/ucp/calls.ts';
import { gatedCalls } from './identity/gated.ts';

const ADVICE: Partial<Record<Operation, string>> = {
  create_checkout: 'See that shop.item is for sale.',
  create_cart: 'See that shop.item is for sale.',
  complete_checkout: 'See that it takes shop.payment.approved.',
};

/** A completion has been served once the checkout is seen completed, or is handed to the buyer. */
function completionOutcome(call: BusinessCall, trace: Trace): Pick<Attempt, 'outcome' | 'said'> {
  const ended = answersTo('checkout')(trace).some(
    ({ id, resource }) => id === call.id && ['completed', 'requires_escalation'].includes(statusOf(resource) ?? ''),
  );
  if (ended) return { outcome: 'served' };
  const status = quoted(stringAt(call.answer.value, 'status'));
  const said = `no order, and the status ${status}${saying(explanationIn(call.answer.value))}`;
  return soundCalls(trace).has(call) ? { outcome: 'refused', said } : { outcome: 'answered' };
}

/** A business works if it opens a checkout. One that offers none has only its catalog to show. */
export function* businessAttempts(trace: Trace): Iterable<Attempt> {
  const answers = new Map(callsWithResponse(trace).map((call) => [call.exchange, call]));
  const gated = new Set(gatedCalls(trace).map(({ exchange }) => exchange));
  for (const { exchange, operation, transport } of ucpCalls(trace)) {
    const call = answers.get(exchange);
    const sells = operation === 'create_checkout';
    const searches = operation === 'search_catalog' && !call?.agreed?.capabilities.has('dev.ucp.shopping.checkout');
    const about = { party: 'checkout', operation, vital: sells || searches, advice: ADVICE[operation] } as const;
    // A checkout that holds nothing does not show that anything can be bought.
    const hollow = sells && listAt(call?.resource?.value, 'line_items').length === 0;
    if (call?.resource && operation === 'complete_checkout') yield { ...about, ...completionOutcome(call, trace) };
    else if (call?.resource) yield { ...about, outcome: hollow ? 'answered' : 'served' };
    if (call?.resource || transport === 'a2a') continue;
    const away = turnedAway(exchange, explanationIn(call?.answer.value));
    const expected = away?.outcome === 'unauthorized' && (exchange.deliberate || (gated.has(exchange) && !sells));
    if (away && !expected) yield { ...about, ...away, deliberate: exchange.deliberate };
    else if (call && soundCalls(trace).has(call) && !expected)
      yield { ...about, outcome: 'refused', said: toldWithWords(call) };
    else if (!away) yield { ...about, outcome: 'answered' };
  }
}
