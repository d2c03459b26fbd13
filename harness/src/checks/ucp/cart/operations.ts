import { at } from '@seamline/protocols/json';
import { type Check, holds, ucp } from '../../../core/check/check.ts';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { endOf, timelines } from '../../../core/trace/lookup.ts';
import { inside } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { answersTo, type CallWithResource, callsOf } from '../../readings/business/calls.ts';
import { changedMember } from '../../readings/business/changes.ts';
import { basketOf, termsOf } from '../../readings/business/parts.ts';
import { told } from '../../readings/business/refusal.ts';
import { resourceIdOf, ucpCalls } from '../../readings/ucp/calls.ts';

const UNKNOWN_CART = Symbol('unknown cart');

/** The changes to checkouts, by the cart that each was made from. One that was not opened in the trace may have any. */
const checkoutChanges = view((trace: Trace) => {
  const calls = ucpCalls(trace);
  const cartOf = new Map<unknown, unknown>();
  for (const call of calls.filter(({ operation }) => operation === 'create_checkout')) {
    const id = resourceIdOf(call);
    if (id !== undefined) cartOf.set(id, cartOf.get(id) ?? at(call.request?.value, 'cart_id'));
  }
  const changes = calls.filter(({ operation }) => /^(update|complete)_checkout$/.test(operation));
  const keyOf = (call: UcpCall): unknown => {
    const id = resourceIdOf(call);
    return cartOf.has(id) ? cartOf.get(id) : UNKNOWN_CART;
  };
  return timelines(changes, keyOf, endOf);
});

const cancelShowsCart: Check = {
  id: 'ucp/cancel-returns-cart',
  level: 'error',
  rule: 'Cancelling a cart returns the cart as it last was.',
  source: ucp('cart > Cancel Cart'),
  advice: 'Read the cart before you delete it, and send that.',
  judge: onEach(answersTo('cancel_cart'), ({ id, resource, before, exchange }, trace) => {
    if (!before || before.operation === 'cancel_cart') return undefined;
    // A checkout that was made from the cart may have changed it since.
    const changes = [id, UNKNOWN_CART].map((cart) =>
      checkoutChanges(trace).get(cart)?.firstAfter(before.exchange.start),
    );
    if (changes.some((change) => change && change.exchange.start < exchange.end)) return undefined;
    const [actual, expected] = [termsOf(resource), termsOf(before.resource)];
    const changed = changedMember(resource, before.resource);
    // Prices and offers move on.
    const aged = exchange.at - before.exchange.at > 60_000 && basketOf(resource) === basketOf(before.resource);
    return holds(
      !changed,
      inside(resource, changed ?? 'id'),
      `The canceled cart is not the cart as it was: ${changed} differs.`,
      {
        ...(actual !== expected && { expected, actual }),
        level: aged ? 'warning' : 'error',
      },
    );
  }),
  faults: [
    faultIn('ucp/cart', 'canceled-cart-emptied', 'The business empties a cart before it answers the cancellation.', {
      on: { operation: 'cancel_cart' },
      response: [
        { set: '$.line_items', to: [] },
        { set: '$.totals[*].amount', to: 0 },
      ],
    }),
  ],
};

const cancellations = view(
  (trace: Trace) =>
    new Map<unknown, CallWithResource>(
      answersTo('cancel_cart')(trace)
        .map((call) => [call.id, call] as const)
        .reverse(),
    ),
);

const canceledGone: Check = {
  id: 'ucp/canceled-cart-gone',
  level: 'warning',
  rule: 'After its cancellation a cart is not found, and makes no checkout.',
  source: ucp('cart > Cancel Cart'),
  advice: 'Answer not_found for a canceled cart. A cart has no status, so that is the only way to say that it is gone.',
  judge: onEach(callsOf('cart', 'create_checkout'), (call, trace) => {
    const canceled = cancellations(trace).get(call.id ?? at(call.request?.value, 'cart_id'));
    return (
      canceled &&
      canceled.exchange.end < call.exchange.start &&
      !call.firstUse &&
      holds(
        !call.resource || (call.id === undefined && basketOf(call.resource) !== basketOf(canceled.resource)),
        call.answer,
        `After the cart's cancellation, ${call.operation} got ${told(call)}. Expected the error not_found.`,
      )
    );
  }),
  faults: [
    faultIn('ucp/cart', 'canceled-cart-lives-on', 'The business still shows a cart that was canceled.', {
      on: { operation: 'get_cart', nth: 2 },
      answer: { copyOf: { operation: 'cancel_cart' } },
    }),
  ],
};

const handover: Check = {
  id: 'ucp/cart-has-continue-url',
  level: 'warning',
  rule: 'A cart has a continue_url.',
  source: ucp('cart > Guidelines'),
  advice: 'Add continue_url. It lets the buyer open the cart on your site, share it or come back to it.',
  judge: onEach(answersTo('create_cart', 'get_cart', 'update_cart'), ({ resource }) => {
    const url = inside(resource, 'continue_url');
    return holds(url.value, url, 'The cart has no continue_url.');
  }),
  faults: [
    faultIn('ucp/cart', 'cart-without-url', 'The business gives a cart no continue_url.', {
      response: [{ remove: '$.continue_url' }],
    }),
  ],
};

export const CART_OPERATION_CHECKS: readonly Check[] = [cancelShowsCart, canceledGone, handover];
