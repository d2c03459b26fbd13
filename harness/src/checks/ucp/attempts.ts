import { isSuccess } from '@seamline/protocols/http';
import { listAt } from '@seamline/protocols/json';
import { explanationIn } from '@seamline/protocols/ucp/errors';
import { bodyOf } from '../../trace/message.ts';
import { httpExchanges, type Trace } from '../../trace/trace.ts';
import { ucpCalls } from '../../trace/ucp-calls.ts';
import { type Attempt, saying, turnedAway } from '../attempt.ts';
import { gatedCalls } from './identity/gated.ts';
import { toldWithWords } from './readings/refusal.ts';
import { served } from './readings/served.ts';
import { soundCalls } from './readings/sound.ts';

/** A business works if it opens a checkout. One that offers none has only its catalog to show. */
function* businessAttempts(trace: Trace): Iterable<Attempt> {
  const answers = new Map(served(trace).map((call) => [call.exchange, call]));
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

/** A server may keep its metadata in either of two places, and a buyer's browser is sent on by a redirect. */
function* identityAttempts(trace: Trace): Iterable<Attempt> {
  for (const exchange of httpExchanges(trace)) {
    const { operation, response, deliberate, from } = exchange;
    if (from !== 'assistant' || deliberate || !/^(server_metadata|authorize|token|revoke)$/.test(operation)) continue;
    const words = explanationIn(bodyOf(exchange, 'response'));
    const about = { party: 'identity', operation } as const;
    const status = response?.status ?? 0;
    if (isSuccess(status) || (status >= 300 && status < 400)) yield { ...about, outcome: 'served' };
    else yield { ...about, outcome: 'refused', said: `HTTP ${status}${saying(words)}`, ...turnedAway(exchange, words) };
  }
}

export function ucpAttempts(trace: Trace): Attempt[] {
  return [...businessAttempts(trace), ...identityAttempts(trace)];
}
