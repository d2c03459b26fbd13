import { isDeepStrictEqual } from 'node:util';
import { at, stringAt } from '@seamline/protocols/json';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { type Check, fail, holds, quoted, ucp } from '../../../core/check/check.ts';
import { extended } from '../../../core/extended.ts';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { endOf, timelines } from '../../../core/trace/lookup.ts';
import { inside, type Located, locate } from '../../../core/trace/message.ts';
import { type HttpExchange, type Trace, view } from '../../../core/trace/trace.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { callsOf } from '../../readings/business/calls.ts';
import { parts, statusOf, textAt } from '../../readings/business/parts.ts';
import { earlierUses } from '../../readings/business/repeats.ts';
import { isOwnChoice } from '../../readings/deal/turns.ts';
import { checkoutCalls, resourceIdOf, ucpCalls } from '../../readings/ucp/calls.ts';
import { everyCall } from '../../readings/ucp/every-call.ts';
import { releaseOfCall } from '../../readings/ucp/negotiation.ts';
import { webhooks } from '../../readings/ucp/webhooks.ts';

const PURCHASE = 'releases/august-rest';

/** Every request, whether or not it was answered. */
const requests = view((trace: Trace) =>
  ucpCalls(trace).map((call) => extended(call, { release: releaseOfCall(trace, call).version })),
);

/** The bodies of the requests over REST, and of the webhooks. */
function restBodies(trace: Trace): { exchange: HttpExchange; body: Located; release: string }[] {
  return [
    ...everyCall(trace).flatMap((call) => {
      const { transport, exchange, request } = call;
      // A cancellation needs no body, and may have one.
      const body = request ?? (exchange.request.body ? locate(exchange, 'request') : undefined);
      return transport === 'rest' && body ? { exchange, body, release: releaseOfCall(trace, call).version } : [];
    }),
    ...webhooks(trace).map((body) => ({
      exchange: body.exchange,
      body,
      release: releaseOf(body.value)?.version ?? '',
    })),
  ];
}

const json: Check = {
  id: 'ucp/requests-are-json',
  level: 'error',
  rule: 'From 2026-08-25, the body of a request over REST or of a webhook is sent as application/json.',
  source: ucp('overview > REST Transport (Core)'),
  advice: 'Set Content-Type: application/json. Without it, fetch sends a string as text/plain.',
  judge: onEachSince(AUGUST, restBodies, ({ exchange, body }) => {
    const type = exchange.request.headers['content-type'];
    const message = `${exchange.operation} is sent with Content-Type ${quoted(type)}.`;
    return holds(/^application\/json\s*(;|$)/i.test(type ?? ''), body, message);
  }),
  faults: [
    {
      id: 'request-as-text',
      summary: 'The assistant sends its JSON as text/plain.',
      culprit: 'assistant',
      scenario: PURCHASE,
      rules: [{ on: { operation: 'create_checkout' }, request: [{ header: 'content-type', to: 'text/plain' }] }],
    },
  ],
};

/** Over MCP each retry has a JSON-RPC id of its own, so there the arguments are compared. */
function isSameRequest(one: UcpCall, other: UcpCall): boolean {
  if (one.id !== other.id) return false;
  if (one.transport === 'rest') return (one.exchange.request.body ?? '') === (other.exchange.request.body ?? '');
  return isDeepStrictEqual(one.request?.value, other.request?.value);
}

const shown = view((trace: Trace) => timelines(checkoutCalls(trace), resourceIdOf, endOf));

const shownUnready = view((trace: Trace) =>
  timelines(
    checkoutCalls(trace).filter(({ resource }) => statusOf(resource) !== 'ready_for_complete'),
    resourceIdOf,
    endOf,
  ),
);

const freshKey: Check = {
  id: 'ucp/new-request-has-new-key',
  level: 'error',
  rule: 'From 2026-08-25, a platform uses a new idempotency key for a changed body, and for a new completion of a checkout that has become ready again.',
  source: ucp('signatures > Replay Protection'),
  advice:
    'Keep a key only to repeat the very bytes of a request whose answer was lost. Otherwise you get 409, or the old answer.',
  judge: onEachSince(AUGUST, requests, (call, trace) => {
    const { exchange, operation, idempotencyKey, id } = call;
    const [earlier, place] = [earlierUses(trace).get(exchange), locate(exchange, 'request')];
    if (!idempotencyKey) return undefined;
    if (earlier && !isSameRequest(call, earlier))
      return fail(place, `${operation} has the idempotency key of an earlier request, and other contents.`, {
        whole: true,
      });
    const last = shown(trace).get(id)?.lastBefore(exchange.start);
    // Where the answer was lost, only another status since shows that the completion was processed.
    const moved = earlier && shownUnready(trace).get(id)?.firstAfter(earlier.exchange.end);
    const outcome = earlier?.resource && !earlier.exchange.network ? earlier : moved;
    const answered = outcome && last && last.exchange.end >= outcome.exchange.end;
    const anew = operation === 'complete_checkout' && answered && statusOf(last.resource) === 'ready_for_complete';
    const message = 'The last completion had failed, and the new one has its idempotency key.';
    return holds(!anew || !isOwnChoice(trace, exchange), place, message, { whole: true });
  }),
  faults: [
    {
      id: 'one-key-for-all-updates',
      summary: 'The assistant sends every update of a checkout under one idempotency key.',
      culprit: 'assistant',
      scenario: PURCHASE,
      rules: [
        {
          on: { operation: 'update_checkout' },
          request: [{ header: 'idempotency-key', to: '00000000-0000-4000-8000-000000000000' }],
        },
      ],
    },
  ],
};

/** Each get_product, with whether the same request has been told for good that its id does not resolve. */
const productRequests = view((trace: Trace) => {
  const unresolved = new Map<string, number>();
  return callsOf('get_product')(trace).map((call) => {
    const { request, answer, exchange, profileUrl, resource } = call;
    const key = `${profileUrl} ${exchange.request.headers.authorization} ${stringAt(request?.value, 'id')}`;
    const retried = (unresolved.get(key) ?? Number.POSITIVE_INFINITY) < exchange.start;
    // With filters, it may be only the variants that were not found.
    const final =
      !resource &&
      !at(request?.value, 'filters') &&
      parts(answer, 'messages').some(
        ({ value }) => textAt(value, 'code').toLowerCase() === 'not_found' && at(value, 'severity') === 'unrecoverable',
      );
    if (final && !exchange.network && !exchange.deliberate) unresolved.set(key, exchange.end);
    return { ...call, retried };
  });
});

const notRetried: Check = {
  id: 'ucp/unresolved-id-not-retried',
  level: 'error',
  rule: 'From 2026-08-25, a platform does not ask get_product again for an id that did not resolve.',
  source: ucp('catalog > Message Types'),
  advice: 'The error is unrecoverable. Search for the product, or tell the buyer.',
  judge: onEachSince(AUGUST, productRequests, ({ request, retried }) => {
    const id = request && inside(request, 'id');
    return (
      id && holds(!retried, id, `get_product has said that ${quoted(id.value)} does not exist, and is asked again.`)
    );
  }),
  faults: [
    {
      id: 'unknown-product-retried',
      summary: 'The assistant asks again for a product that does not exist.',
      culprit: 'assistant',
      scenario: 'releases/august-measures',
      rules: [{ on: { operation: 'get_product' }, request: [{ set: '$.id', to: 'no-such-tea' }] }],
    },
  ],
};

export const REQUEST_CHECKS: readonly Check[] = [json, freshKey, notRetried];
