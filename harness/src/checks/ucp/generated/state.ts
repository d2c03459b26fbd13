import { stringAt } from '@seamline/protocols/json';
import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import type { Check } from '../../../core/check/check.ts';
import { holds, OWN_RULE, quoted, ucp } from '../../../core/check/check.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { inside } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import type { BusinessCall } from '../../readings/business/calls.ts';
import { answersTo, callsWithResponse } from '../../readings/business/calls.ts';
import { basketOf, hasExpired, isClosed, statusOf, texts } from '../../readings/business/parts.ts';
import { told } from '../../readings/business/refusal.ts';

/** Each read that follows a refused write to its checkout or cart, with that write. */
const readsAfterRefusal = view((trace: Trace) => {
  const refusals = new Map<string | undefined, BusinessCall>();
  return callsWithResponse(trace).flatMap((call) => {
    const { id, resource, before, operation } = call;
    const refused = refusals.get(id);
    if (!resource) {
      if (OPERATIONS[operation].writes) refusals.set(id, call);
      return [];
    }
    refusals.delete(id);
    return refused && before && operation.startsWith('get_') ? { ...call, resource, before, refused } : [];
  });
});

const refusalChangesNothing: Check = {
  id: 'ucp/refusal-changes-nothing',
  level: 'error',
  rule: 'After a request that was refused, a checkout or cart reads as it did before.',
  source: OWN_RULE,
  advice: 'Validate the whole request before you store any part of it.',
  judge: onEachSince(EVERY_RELEASE, readsAfterRefusal, ({ resource, before, refused }) => {
    const { operation, request } = refused;
    // Any change to a closed checkout is for ucp/closed-checkout-unchanged.
    if (isClosed(before.resource)) return undefined;
    // A failed payment may leave a checkout incomplete, and one that is with the bank or the buyer moves by itself.
    const paying = [operation, before.operation].includes('complete_checkout');
    const moves = paying || /progress|escalation/.test(statusOf(before.resource) ?? '');
    if (moves && (statusOf(resource) !== 'completed' || statusOf(before.resource) !== 'ready_for_complete'))
      return undefined;
    // What the read itself changes is no doing of the refusal's, so only a change in the status, the basket or the buyer counts.
    const [was, is] = [before.resource, resource].map((one) =>
      [statusOf(one) ?? [], basketOf(one), texts(one, 'buyer', 'email')].flat().join(', '),
    );
    const sent = request ? ` was sent ${quoted(request.value)}, and` : '';
    const message = `${operation}${sent} gave ${told(refused)}. It still took effect: a read gave "${was}" before, and gives "${is}" now.`;
    return (
      !hasExpired(before.resource, resource.exchange.at) && holds(was === is, inside(resource, 'line_items'), message)
    );
  }),
  faults: [
    faultIn(
      'ucp/generated/update-inputs',
      'refused-update-stored',
      'The business stores an update, and then refuses it.',
      {
        on: { operation: 'update_checkout', has: '$.line_items[?@.quantity == 1.5]', status: 200 },
        answer: { status: 400, body: { code: 'invalid_request', content: 'A quantity is a whole number.' } },
      },
      {
        on: { operation: 'update_checkout', has: '$.line_items[?@.quantity == 1.5]' },
        request: [{ set: '$.line_items[0].quantity', to: 2 }],
      },
    ),
  ],
};

/** The answers to writes that overlapped, by what may come of them only once: a key's resource, a cart's checkout or a checkout's order. */
const races = view((trace: Trace) => {
  const answered = callsWithResponse(trace).filter(
    ({ resource, operation }) => resource && OPERATIONS[operation].writes,
  );
  const groups = grouped(answered, ({ operation, id, request, idempotencyKey, profileUrl, transport, exchange }) => {
    const once = operation === 'complete_checkout' ? id : stringAt(request?.value, 'cart_id');
    return once
      ? `${operation} ${once}`
      : `${profileUrl} ${exchange.request.headers.authorization} ${transport} ${operation} ${id} ${idempotencyKey ?? exchange.id}`;
  });
  return [...groups.values()].flatMap((calls) =>
    calls.flatMap((call) => {
      const rivals = calls.filter(
        ({ exchange }) => exchange.end < call.exchange.end && exchange.end > call.exchange.start,
      );
      return rivals.length > 0 ? { ...call, rivals } : [];
    }),
  );
});

const actsOnce: Check = {
  id: 'ucp/racing-requests-act-once',
  level: 'error',
  rule: 'Simultaneous requests with one idempotency key make one checkout or cart, conversions of one cart one checkout, and completions one order.',
  source: ucp('checkout-rest > Specific Header Requirements'),
  advice: 'Claim the idempotency key, and lock the checkout, before the first await or database call.',
  judge: onEachSince(EVERY_RELEASE, races, ({ operation, answer, rivals }) => {
    const path = operation === 'complete_checkout' ? ['order', 'id'] : ['id'];
    const made = inside(answer, ...path);
    const other = rivals.map((one) => stringAt(one.answer.value, ...path)).find((id) => id && id !== made.value);
    const message = `Several ${operation} requests with one idempotency key, cart or checkout were sent at once, and made both ${quoted(other)} and ${quoted(made.value)}. Expected only one.`;
    return holds(made.value === undefined || other === undefined, made, message, { cause: operation, whole: true });
  }),
  faults: [
    faultIn(
      'ucp/generated/races',
      'key-claimed-too-late',
      'The business stores an idempotency key only after it has acted.',
      {
        on: { operation: 'create_checkout', deliberate: true, nth: 2 },
        request: [{ header: 'idempotency-key', to: '00000000-0000-4000-8000-000000000000' }],
      },
    ),
  ],
};

/** Each probe's completion that placed an order, with the other answers about its checkout that came while it ran. */
const overlappedOrders = view((trace: Trace) =>
  [...grouped(answersTo('checkout')(trace), ({ id }) => id).values()].flatMap((calls) =>
    calls.flatMap((call) => {
      const { operation, exchange, resource } = call;
      if (operation !== 'complete_checkout' || !exchange.deliberate || statusOf(resource) !== 'completed') return [];
      const during = calls.filter((one) => one.exchange.start < exchange.end && one.exchange.end > exchange.start);
      const updates = during.filter((one) => one.operation === 'update_checkout');
      return updates.length > 0 ? { ...call, during, updates } : [];
    }),
  ),
);

const takesTurns: Check = {
  id: 'ucp/racing-update-takes-turns',
  level: 'error',
  rule: 'An update that races with a completion comes wholly before it, or changes nothing. The order holds the items that were being paid for.',
  source: OWN_RULE,
  advice: 'Lock the checkout from the start of a completion until its order is stored, and refuse updates meanwhile.',
  judge: onEachSince(EVERY_RELEASE, overlappedOrders, ({ resource, during, updates }) =>
    during.map(({ operation, resource: shown }) => {
      const paying = statusOf(shown) === IN_PROGRESS;
      // Of several updates, nobody knows which came last.
      const taken = operation === 'update_checkout' && updates.length === 1 && statusOf(shown) === 'ready_for_complete';
      const [was, is] = [basketOf(shown), basketOf(resource)];
      const message = `An update raced with a completion. ${operation} showed ${was} as ${statusOf(shown)}, and the order holds ${is}.`;
      return (paying || taken) && holds(was === is, inside(shown, 'line_items'), message);
    }),
  ),
  faults: [
    faultIn(
      'ucp/generated/closing-races',
      'update-lost-to-completion',
      'The business confirms an update during a payment, and orders what the checkout held before.',
      {
        on: { operation: 'update_checkout', deliberate: true, nth: 1 },
        request: [{ set: '$.line_items[0].quantity', to: 1 }],
      },
      {
        on: { operation: 'update_checkout', deliberate: true, status: 200, nth: 1 },
        answer: {
          copyOf: { operation: 'update_checkout', deliberate: false, answerHas: "$[?@=='ready_for_complete']" },
        },
        response: [
          { set: '$.line_items[0].quantity', to: 2 },
          { scale: '$..totals[*].amount', by: 2 },
        ],
      },
    ),
  ],
};

export const STATE_CHECKS: readonly Check[] = [refusalChangesNothing, actsOnce, takesTurns];
