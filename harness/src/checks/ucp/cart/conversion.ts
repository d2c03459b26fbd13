import { at, objectAt, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { admittedCalls, type CallWithResource } from '../../readings/business/calls.ts';
import {
  basketOf,
  hasExpired,
  isClosed,
  messagesOf,
  parts,
  statusOf,
  textAt,
  texts,
} from '../../readings/business/parts.ts';
import { changedInFrame } from '../../readings/ucp/embedded.ts';

/** A checkout that was asked for by `cart_id`, with that cart and its earlier checkout as last shown. */
type Conversion = CallWithResource & { cart: CallWithResource; earlier?: CallWithResource };

const conversions = view((trace: Trace): Conversion[] => {
  const latest = new Map<string | undefined, CallWithResource>();
  const checkoutOf = new Map<string, string>();
  return admittedCalls(trace).flatMap(({ resource, ...call }) => {
    if (!resource || call.firstUse) return [];
    const kind = call.operation.endsWith('_cart') ? 'cart' : 'other';
    const key = `${kind} ${stringAt(resource.value, 'id')}`;
    const cartKey = `cart ${stringAt(call.request?.value, 'cart_id')}`;
    const cart =
      call.operation === 'create_checkout' &&
      call.agreed?.capabilities.has(CAPABILITY.cart) !== false &&
      latest.get(cartKey);
    const earlier = latest.get(checkoutOf.get(cartKey));
    latest.set(key, { ...call, resource });
    if (!cart || changedInFrame(trace, at(cart.resource.value, 'id'), cart.exchange, call.exchange)) return [];
    checkoutOf.set(cartKey, key);
    return { ...call, resource, cart, earlier };
  });
});

const cartWins: Check = {
  id: 'ucp/cart-wins-over-request',
  level: 'error',
  rule: "A checkout that is made from a cart has the cart's items, buyer and context, whatever the request says.",
  source: ucp('cart > Cart-to-Checkout Conversion'),
  advice: 'With cart_id, ignore line_items, buyer and context in the request.',
  judge: onEach(conversions, ({ resource, cart, earlier, request }) => {
    if (earlier) return undefined;
    const [actual, expected] = [basketOf(resource), basketOf(cart.resource)];
    const explained = parts(resource, 'messages', 'path').some(({ value }) => textAt(value).startsWith('$.line_items'));
    const overruled = ['buyer', 'context'].flatMap((member) =>
      Object.entries(objectAt(cart.resource.value, member)).map(([name, held]) => {
        const [asked, given] = [at(request?.value, member, name), inside(resource, member, name)];
        const lost = typeof asked === 'string' && asked !== held && given.value === asked;
        return holds(
          !lost,
          given,
          `The checkout took ${quoted(name)} of the ${member} from the request, not from the cart.`,
        );
      }),
    );
    return [
      !explained &&
        holds(actual === expected, inside(resource, 'line_items'), "The checkout does not hold the cart's items.", {
          expected,
          actual,
        }),
      overruled,
    ];
  }),
  faults: [
    faultIn(
      'ucp/cart-to-checkout',
      'cart-ignored',
      'The business builds a checkout from the request and not from the cart that it names.',
      { on: { operation: 'create_checkout', nth: 1 }, response: [{ set: '$.buyer.first_name', to: 'Request' }] },
    ),
  ],
};

const oneCheckout: Check = {
  id: 'ucp/one-checkout-per-cart',
  level: 'error',
  rule: 'While a cart has an incomplete checkout, converting it again returns that checkout.',
  source: ucp('cart > Cart-to-Checkout Conversion'),
  advice: "Store the checkout's id with the cart. Two open checkouts for one cart can both be paid.",
  judge: onEach(conversions, ({ resource, earlier, exchange, profileUrl }) => {
    if (
      !earlier ||
      isClosed(earlier.resource) ||
      hasExpired(earlier.resource, exchange.at) ||
      earlier.profileUrl !== profileUrl
    )
      return undefined;
    const [actual, expected] = [resource, earlier.resource].map(({ value }) => stringAt(value, 'id'));
    // The spec's word is "incomplete", which may mean that status alone or any that is not final.
    const level = statusOf(earlier.resource) === 'incomplete' ? 'error' : 'warning';
    return holds(
      actual === expected,
      inside(resource, 'id'),
      'A second request with the same cart_id opened another checkout. Expected the one that is open.',
      {
        expected,
        actual,
        level,
      },
    );
  }),
  faults: [
    faultIn(
      'ucp/cart-to-checkout',
      'second-checkout-for-cart',
      'The business opens a new checkout each time that a cart is converted.',
      { on: { operation: 'create_checkout', nth: 2 }, request: [{ remove: '$.cart_id' }] },
    ),
  ],
};

const codesCarried: Check = {
  id: 'ucp/cart-codes-carried',
  level: 'error',
  rule: 'The discount codes that were applied to a cart go with it to the checkout, or a message says why not.',
  source: ucp('discount > Operations'),
  advice: "Copy the cart's codes, and judge them again for the checkout.",
  judge: onEach(conversions, ({ resource, cart, earlier, agreed }) => {
    if (earlier || !agreed?.capabilities.get(CAPABILITY.discount)?.parents.includes(CAPABILITY.checkout))
      return undefined;
    const kept = [...texts(resource, 'discounts', 'applied', 'code'), ...texts(resource, 'discounts', 'codes')].map(
      (code) => code.toLowerCase(),
    );
    const explained = messagesOf(resource, 'warning').length > 0;
    // A cart need not show its codes. One that turns up in the checkout was applied; of any other that is unknown.
    const arrived = texts(cart.request, 'discounts', 'codes').filter((code) => kept.includes(code.toLowerCase()));
    return [...texts(cart.resource, 'discounts', 'applied', 'code'), ...arrived].map((code) =>
      holds(
        explained || kept.includes(code.toLowerCase()),
        inside(resource, 'discounts'),
        `The cart had the code ${quoted(code)}, and the checkout does not.`,
      ),
    );
  }),
  faults: [
    faultIn('ucp/cart-discount', 'cart-code-lost', "The business drops a cart's discount code at checkout.", {
      on: { operation: 'create_checkout' },
      request: [{ remove: '$.cart_id' }],
    }),
  ],
};

/** The first read of a cart after its checkout was updated, with that checkout. */
const readsAfterUpdate = view((trace: Trace): (CallWithResource & { checkout: CallWithResource })[] => {
  const cartOf = new Map(
    conversions(trace).map(({ resource, cart }) => [at(resource.value, 'id'), at(cart.resource.value, 'id')]),
  );
  const updated = new Map<unknown, CallWithResource>();
  return (cartOf.size > 0 ? admittedCalls(trace) : []).flatMap(({ resource, ...call }) => {
    if (!resource || call.firstUse) return [];
    if (call.operation === 'update_checkout') updated.set(cartOf.get(call.id), { ...call, resource });
    if (call.operation === 'complete_checkout' || call.operation === 'cancel_checkout')
      updated.delete(cartOf.get(call.id));
    const checkout = call.operation === 'get_cart' && updated.get(call.id);
    if (call.operation.endsWith('_cart')) updated.delete(call.id);
    return checkout ? { ...call, resource, checkout } : [];
  });
});

const writtenBack: Check = {
  id: 'ucp/cart-follows-checkout',
  level: 'warning',
  rule: "A change to a checkout's items shows in the cart that it was made from.",
  source: ucp('cart > Cart-to-Checkout Conversion'),
  advice: 'Write quantities and removals back, so that a buyer who returns to the shop finds the same basket.',
  judge: onEach(readsAfterUpdate, ({ resource, checkout }) => {
    const [actual, expected] = [basketOf(resource), basketOf(checkout.resource)];
    return holds(
      actual === expected,
      inside(resource, 'line_items'),
      'The checkout was changed, and its cart was not.',
      { expected, actual },
    );
  }),
  faults: [
    faultIn(
      'ucp/cart-to-checkout',
      'cart-left-behind',
      'The business leaves a cart as it was when its checkout changes.',
      { on: { operation: 'get_cart' }, answer: { copyOf: { operation: 'create_cart' } }, response: [{ status: 200 }] },
    ),
  ],
};

export const CONVERSION_CHECKS: readonly Check[] = [cartWins, oneCheckout, codesCarried, writtenBack];
