import { isDeepStrictEqual } from 'node:util';
import { at, objectAt, stringAt, withoutNulls } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { type Check, fail, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { extendsCall } from '../../readings/business/active.ts';
import { admittedCalls, type BusinessCall, type CallWithResource } from '../../readings/business/calls.ts';
import { pointsInto } from '../../readings/business/changes.ts';
import {
  basketOf,
  hasExpired,
  isClosed,
  isSameDetail,
  parts,
  statusOf,
  textAt,
  texts,
} from '../../readings/business/parts.ts';
import { told } from '../../readings/business/refusal.ts';
import { isAboutItem } from '../../readings/deal/basket.ts';
import { resourceIdOf } from '../../readings/ucp/calls.ts';
import { changedInFrame } from '../../readings/ucp/embedded.ts';
import { flawIn } from '../../readings/ucp/flaws.ts';

/** A checkout that was asked for by `cart_id`, with that cart and its earlier checkout as last shown. */
type Conversion = BusinessCall & { cart?: CallWithResource; earlier?: CallWithResource };

const conversions = view((trace: Trace): Conversion[] => {
  const carts = new Map<unknown, CallWithResource>();
  const checkouts = new Map<unknown, CallWithResource>();
  const cartOf = new Map<unknown, string>();
  return admittedCalls(trace).flatMap((call) => {
    const { operation, request, resource, exchange, firstUse, agreed } = call;
    if (firstUse) return [];
    const id = resourceIdOf(call);
    const converts = operation === 'create_checkout' && agreed?.capabilities.has(CAPABILITY.cart) !== false;
    const cartId = converts ? stringAt(request?.value, 'cart_id') : undefined;
    const [cart, earlier] = [carts.get(cartId), checkouts.get(cartId)];
    if (resource && cartId) cartOf.set(id, cartId);
    if (resource && operation.endsWith('_cart')) carts.set(id, { ...call, resource });
    else if (resource && cartOf.has(id)) checkouts.set(cartOf.get(id), { ...call, resource });
    // A cart may follow its checkout, and ends with its cancellation.
    if (/^(update|complete)_checkout$/.test(operation)) carts.delete(cartOf.get(id));
    if (operation === 'cancel_cart') checkouts.delete(id);
    if (!cartId) return [];
    return {
      ...call,
      earlier,
      cart: cart && !changedInFrame(trace, cartId, cart.exchange, exchange) ? cart : undefined,
    };
  });
});

/** The conversions that rightly opened a checkout, from a cart whose contents are known. */
function newCheckouts(trace: Trace): (CallWithResource & { cart: CallWithResource })[] {
  return conversions(trace).flatMap(({ resource, cart, earlier, ...call }) =>
    resource &&
    cart &&
    (!earlier || (isClosed(earlier.resource) && at(resource.value, 'id') !== at(earlier.resource.value, 'id')))
      ? { ...call, resource, cart }
      : [],
  );
}

/** A business may tidy a detail, take it from the buyer's account, or set a hint aside. It may not take the request's. */
function detailsKept({ request, resource }: CallWithResource, cart: Located, member: string): Verdict[] {
  return Object.entries(objectAt(withoutNulls(at(cart.value, member)))).flatMap(([name, held]) => {
    if (name === 'consent' || isDeepStrictEqual(held, []) || held === '') return [];
    const [asked, given] = [at(request?.value, member, name), inside(resource, member, name)];
    const detail = `${quoted(name)} of the ${member}`;
    if (asked !== undefined && !isDeepStrictEqual(asked, held) && isDeepStrictEqual(given.value, asked))
      return fail(given, `The checkout took ${detail} from the request, not from the cart.`);
    const level = member === 'buyer' && (given.value ?? '') === '' ? 'error' : 'warning';
    return holds(isSameDetail(given.value, held), given, `The checkout does not have ${detail} as the cart had it.`, {
      level,
    });
  });
}

const cartWins: Check = {
  id: 'ucp/cart-wins-over-request',
  level: 'error',
  rule: "A checkout that is made from a cart has the cart's items, buyer and context, whatever the request says. To change a detail of the buyer by itself, or to lose a hint, only warns.",
  source: ucp('cart > Cart-to-Checkout Conversion'),
  advice: 'With cart_id, ignore line_items, buyer and context in the request.',
  judge: onEach(newCheckouts, (call) => {
    const { resource, cart } = call;
    const [actual, expected] = [basketOf(resource), basketOf(cart.resource)];
    const explained = parts(resource, 'messages').some(
      (one) =>
        (pointsInto(one, 'line_items') || isAboutItem(textAt(one.value, 'code'))) &&
        at(one.value, 'presentation') !== 'disclosure',
    );
    const overruled = ['buyer', 'context'].map((member) => detailsKept(call, cart.resource, member));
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
  judge: onEach(conversions, (call, trace) => {
    const { resource, earlier, exchange, profileUrl, answer, httpStatus, code } = call;
    if (
      !earlier ||
      isClosed(earlier.resource) ||
      hasExpired(earlier.resource, exchange.at) ||
      earlier.profileUrl !== profileUrl
    )
      return undefined;
    const [actual, expected] = [resource, earlier.resource].map((one) => stringAt(one?.value, 'id'));
    // The spec's word is "incomplete", which may mean that status alone or any that is not final.
    const level = statusOf(earlier.resource) === 'incomplete' ? 'error' : 'warning';
    if (!resource) {
      // The cart may have expired, and a request is validated before the cart is looked at.
      const excused = httpStatus >= 500 || /not_found|expired/.test(code ?? '') || flawIn(trace)(call);
      const message = `A second request with the same cart_id got ${told(call)}. Expected the checkout that is open.`;
      return !excused && fail(answer, message, { level });
    }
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
  rule: 'The discount codes that were applied to a cart go with it to the checkout, or a message says why not. One that is listed and no longer applied only warns.',
  source: ucp('discount > Operations'),
  advice: "Copy the cart's codes, and judge them again for the checkout.",
  judge: onEach(newCheckouts, (call, trace) => {
    const { resource, cart } = call;
    if (extendsCall(trace, call, CAPABILITY.discount) === false) return undefined;
    const has = (code: string, ...members: string[]): boolean =>
      texts(resource, 'discounts', ...members).some((one) => one.toLowerCase() === code.toLowerCase());
    const explained = parts(resource, 'messages').some(
      (one) => pointsInto(one, 'discounts') || /discount|coupon|promo/.test(textAt(one.value, 'code')),
    );
    // A cart need not show its codes. One that is applied in the checkout was carried; of any other that is unknown.
    const arrived = texts(cart.request, 'discounts', 'codes').filter((code) => has(code, 'applied', 'code'));
    return [...texts(cart.resource, 'discounts', 'applied', 'code'), ...arrived].map((code) =>
      holds(
        explained || has(code, 'applied', 'code'),
        inside(resource, 'discounts'),
        `The code ${quoted(code)} was applied to the cart, and is not to the checkout.`,
        { level: has(code, 'codes') ? 'warning' : 'error' },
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
    newCheckouts(trace).map(({ resource, cart }) => [at(resource.value, 'id'), at(cart.resource.value, 'id')]),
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
