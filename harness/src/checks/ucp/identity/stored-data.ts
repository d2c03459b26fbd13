import { at, objectAt, stringAt } from '@seamline/protocols/json';
import { type Check, fail, holds, PASS, quoted, ucp } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEachSince } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { parts, texts } from '../../readings/business/parts.ts';
import { sameBuyer, type Token, tokenOf, tokens } from '../../readings/identity/tokens.ts';

const CONTACT = ['email', 'phone_number', 'first_name', 'last_name'];

/** What a new checkout or cart says of a buyer, and its request does not. A business may tidy what it was sent. */
function unsent(request: Located, resource: Located): Located[] {
  const lacks = (...members: string[]): boolean => parts(request, ...members).length === 0;
  const claims = texts(request, 'context', 'eligibility');
  const addresses = parts(resource, 'fulfillment', 'methods', 'destinations').filter(
    ({ value }) => at(value, 'type') === 'shipping_address',
  );
  return [
    ...CONTACT.flatMap((name) =>
      lacks('buyer', name) && lacks('fulfillment', 'methods', 'destinations', name)
        ? parts(resource, 'buyer', name)
        : [],
    ),
    ...(lacks('payment', 'instruments') ? parts(resource, 'payment', 'instruments', 'display', 'last_digits') : []),
    ...(lacks('fulfillment', 'methods', 'destinations')
      ? addresses.flatMap((one) => parts(one, 'street_address'))
      : []),
    ...Object.keys(objectAt(resource.value, 'loyalty')).flatMap((key) =>
      claims.includes(key) ? [] : inside(resource, 'loyalty', key),
    ),
  ].filter(({ value }) => value);
}

const byEmail = view(
  (trace: Trace) =>
    new Map<unknown, Token>([...tokens(trace).values()].flatMap((one) => (one.email ? [[one.email, one]] : []))),
);

export const storedDataNeedsBuyer: Check = {
  id: 'ucp/stored-data-needs-buyer',
  level: 'error',
  rule: "From 2026-08-25, a new checkout or cart without a buyer's token shows no contact details, saved card, saved address or membership that its request did not bring. With a token it is not given another buyer's email.",
  source: ucp('identity-linking > Business-Populated Response Values'),
  advice: "Look stored data up by the token's subject alone. Anyone can send an email address.",
  judge: onEachSince(
    '2026-08-25',
    answersTo('create_checkout', 'create_cart'),
    ({ request, resource, exchange }, trace) => {
      if (!request || at(request.value, 'cart_id')) return undefined;
      const [token, stored] = [tokenOf(trace, exchange), unsent(request, resource)];
      if (token && token.personal !== false) {
        const email = stored.find(({ path }) => path.at(-1) === 'email');
        const owner = byEmail(trace).get(stringAt(email?.value)?.toLowerCase());
        return (
          email &&
          owner &&
          holds(sameBuyer(owner, token) !== false, email, "The business filled in another buyer's email address.")
        );
      }
      // A session of the shop's own pages authenticates a buyer too.
      if (exchange.request.headers.cookie) return undefined;
      const [first] = stored;
      const member = quoted(first?.path.slice(resource.path.length).join('.'));
      return first
        ? fail(first, `No buyer is signed in, and the answer has ${member}, which the request did not bring.`)
        : PASS;
    },
  ),
  faults: [
    faultIn(
      'ucp/identity-stored-data',
      'saved-card-shown-to-guest',
      "The business shows a buyer's saved card to anyone who knows their email.",
      {
        on: { operation: 'create_checkout', has: '$.buyer.email' },
        response: [
          {
            merge: '$',
            with: {
              payment: {
                instruments: [{ id: 'saved', handler_id: 'mockpay', type: 'card', display: { last_digits: '4242' } }],
              },
            },
          },
        ],
      },
    ),
  ],
};
