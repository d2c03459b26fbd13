import { at, sortedJson, stringAt } from '@seamline/protocols/json';
import { asksToWait, retryAfterMs } from '@seamline/protocols/retry';
import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { type Check, holds, OWN_RULE } from '../../core/check/check.ts';
import type { UcpCall } from '../../core/trace/facts.ts';
import { bodyOf, locate } from '../../core/trace/message.ts';
import { type HttpExchange, httpExchanges } from '../../core/trace/trace.ts';
import { ucpCalls } from '../readings/ucp/calls.ts';

/** The sender cannot tell whether the request took effect. */
function isInDoubt({ response, network, hungUp }: HttpExchange): boolean {
  return !response || hungUp || network === 'lost-answer' || response.status === 502 || response.status === 504;
}

function keyOf({ exchange, transport, idempotencyKey }: UcpCall): string | undefined {
  if (transport !== 'a2a') return idempotencyKey;
  const body = bodyOf(exchange, 'request');
  return stringAt(at(body, 'params') ?? body, 'message', 'messageId');
}

export const retryKeepsKey: Check = {
  id: 'handoff/retry-keeps-key',
  level: 'error',
  rule: 'A write whose answer never came is repeated under the same idempotency key or messageId.',
  source: OWN_RULE,
  advice: 'Make the key once for each thing that you mean to do, outside the loop that retries it.',
  *judge(trace) {
    const doubtful = new Map<string, UcpCall>();
    const completions = new Map<string, { intent: string; shown?: boolean; accepted?: boolean }>();
    for (const call of ucpCalls(trace)) {
      const { exchange, operation, id, request, transport } = call;
      const writes = OPERATIONS[operation].writes;
      if (doubtful.size === 0 && !(writes && isInDoubt(exchange))) continue;
      const [checkout, completes] = [`${exchange.from} ${exchange.to} ${id}`, operation === 'complete_checkout'];
      const completion = completions.get(checkout);
      if (completion && !completes && call.resource && !isInDoubt(exchange)) {
        const status = stringAt(call.resource.value, 'status') ?? '';
        completion.shown = true;
        completion.accepted ||= status === IN_PROGRESS;
        // A checkout that is no longer ready, or ready again, shows that its completion was processed. The next one is new.
        if (/^(incomplete|requires_)/.test(status) || (completion.accepted && status === 'ready_for_complete'))
          doubtful.delete(completion.intent);
      }
      if (!writes) continue;
      const intent = sortedJson([exchange.from, exchange.to, transport, operation, id, request?.value]);
      // Until the checkout has been shown again, a completion with another body is a retry too.
      const repeated =
        completes && completion && !completion.shown && doubtful.get(completion.intent)?.transport === transport
          ? completion.intent
          : intent;
      const first = doubtful.get(repeated);
      // A sender that has hung up need not wait for its first request to end.
      if (first && (first.exchange.end < exchange.start || first.exchange.hungUp)) {
        const name = transport === 'a2a' ? 'messageId' : 'idempotency key';
        const message = `The answer to ${operation} never came, and the retry does not repeat its ${name}. It may take effect twice.`;
        const level = operation === 'complete_checkout' ? 'error' : 'warning';
        const kept = keyOf(call) !== undefined && keyOf(call) === keyOf(first);
        yield holds(kept, locate(exchange, 'request'), message, { level, expected: keyOf(first), actual: keyOf(call) });
        // A retry that is told to come back later settles nothing.
        if (!kept || !asksToWait(exchange.response)) doubtful.delete(repeated);
      }
      if (!isInDoubt(exchange)) continue;
      doubtful.set(intent, call);
      if (completes) completions.set(checkout, { intent });
    }
  },
  faults: [
    {
      id: 'assistant-retries-with-new-key',
      summary: 'The assistant makes a new idempotency key for each attempt.',
      culprit: 'assistant',
      scenario: 'network/lost-answer-rest',
      rules: [
        {
          on: { from: 'assistant', operation: 'complete_checkout', nth: 2 },
          request: [{ header: 'idempotency-key', to: '7c1e9a52-3b6d-4f08-a1c4-95d2e87b3f60' }],
        },
      ],
    },
    {
      id: 'agent-retries-with-new-key',
      summary: 'The agent makes a new idempotency key for each attempt.',
      culprit: 'agent',
      scenario: 'network/lost-answer-behind-agent',
      rules: [
        {
          on: { from: 'agent', operation: 'complete_checkout', nth: 2 },
          request: [{ header: 'idempotency-key', to: '0b8f4d17-62ac-4e39-8d75-c3a1f09e5b24' }],
        },
      ],
    },
  ],
};

export const retryAfterHonoured: Check = {
  id: 'handoff/retry-after-honoured',
  level: 'warning',
  rule: 'A request that was turned away with Retry-After is not repeated before that time.',
  source: OWN_RULE,
  advice: 'On 429 and 503, wait as long as Retry-After says. It is a number of seconds or a date.',
  *judge(trace) {
    const turnedAway = new Map<string, { exchange: HttpExchange; waitMs: number }>();
    for (const exchange of httpExchanges(trace)) {
      const { from, operation, request, response, step } = exchange;
      // What a later step of a scenario asks for is a new request, and no retry.
      const what = `${step} ${from} ${operation} ${request.url}`;
      const first = turnedAway.get(what);
      if (first && first.exchange.end < exchange.start) {
        const waited = exchange.at - first.exchange.at;
        const message = `${operation} was repeated before the ${Math.ceil(first.waitMs / 1000)} s of Retry-After were over.`;
        yield holds(waited >= first.waitMs, locate(exchange, 'request'), message);
        turnedAway.delete(what);
      }
      const waitMs = asksToWait(response) ? retryAfterMs(response, exchange.at) : undefined;
      if (waitMs !== undefined) turnedAway.set(what, { exchange, waitMs });
    }
  },
  faults: [
    {
      id: 'assistant-ignores-retry-after',
      summary: 'The assistant tries again at once when it is told to wait.',
      culprit: 'assistant',
      scenario: 'network/throttled',
      rules: [{ on: { from: 'assistant', status: 429 }, response: [{ header: 'retry-after', to: '0' }] }],
    },
  ],
};
