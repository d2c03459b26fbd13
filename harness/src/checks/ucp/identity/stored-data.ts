import { at, objectAt, stringAt } from '@seamline/protocols/json';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { type Check, fail, holds, PASS, quoted, ucp } from '../../../core/check/check.ts';
import { extended } from '../../../core/extended.ts';
import type { Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEachSince } from '../../on-each.ts';
import { answersTo, type CallWithResource } from '../../readings/business/calls.ts';
import { parts, statusOf, texts } from '../../readings/business/parts.ts';
import { sameBuyer, type Token, tokenOf, tokens } from '../../readings/identity/tokens.ts';
import { resourceIdOf } from '../../readings/ucp/calls.ts';
import { flawOf } from './gated.ts';

const CONTACT = ['email', 'phone_number', 'first_name', 'last_name'];
const DESTINATIONS = ['fulfillment', 'methods', 'destinations'];

interface History {
  /** How many values of each kind are accounted for in a checkout or cart. */
  counts: Map<string, number>;
  /** What the business has filled in, and no request has repeated. */
  filled: string[];
  /** Whether its last answer had a continue_url. */
  hasPage?: boolean;
}

function broughtBy(request: Located): [kind: string, count: number][] {
  const [addresses, instruments] = [parts(request, ...DESTINATIONS), parts(request, 'payment', 'instruments')];
  const holders = [
    ...parts(request, 'buyer'),
    ...addresses,
    ...instruments.flatMap((one) => parts(one, 'billing_address')),
  ];
  // A wallet's credential may hold the buyer's details.
  const wallet = instruments.some(({ value }) => at(value, 'credential')) ? 1 : 0;
  return [
    ...CONTACT.map((name): [string, number] => [name, wallet + holders.filter(({ value }) => at(value, name)).length]),
    ['card', instruments.length],
    ['address', wallet + addresses.length],
    ...texts(request, 'context', 'eligibility').map((claim): [string, number] => [`loyalty ${claim}`, 1]),
  ];
}

/** The different values of each kind that an answer shows of a buyer. */
function shownBy(resource: Located): [kind: string, places: Located[]][] {
  const addresses = parts(resource, ...DESTINATIONS).filter(({ value }) => at(value, 'type') === 'shipping_address');
  const kinds: [string, Located[]][] = [
    ...CONTACT.map((name): [string, Located[]] => [name, parts(resource, 'buyer', name)]),
    ['card', parts(resource, 'payment', 'instruments', 'display', 'last_digits')],
    ['address', addresses.flatMap((one) => parts(one, 'street_address'))],
    ...Object.keys(objectAt(resource.value, 'loyalty')).map((key): [string, Located[]] => [
      `loyalty ${key}`,
      parts(resource, 'loyalty', key),
    ]),
  ];
  return kinds.map(([kind, all]) => [
    kind,
    [...new Map(all.filter(({ value }) => value).map((one) => [one.value, one])).values()],
  ]);
}

/** Whether the buyer may have typed something into the business's own pages since the last answer. */
function mayHaveTyped({ before, operation }: CallWithResource): boolean {
  if (!before || statusOf(before.resource) === 'requires_escalation') return true;
  return Boolean(at(before.resource.value, 'continue_url')) && !operation.startsWith('update_');
}

/**
 * The answers on a checkout or cart whose every request is in the trace, each with what it shows of a buyer
 * beyond them. Values are counted and not compared, since a business may tidy what it was sent.
 */
function disclosures(trace: Trace): (CallWithResource & { stored: Located[] })[] {
  const histories = new Map<string, History>();
  return answersTo(
    'cart',
    'checkout',
  )(trace).flatMap((call) => {
    const { operation, request, resource, transport } = call;
    const key = `${OPERATIONS[operation].resource} ${resourceIdOf(call)}`;
    const cartId = stringAt(request?.value, 'cart_id');
    const start: History | undefined = cartId ? histories.get(`cart ${cartId}`) : { counts: new Map(), filled: [] };
    // A cart's checkout may exist already, and the buyer may have typed into the cart's own page.
    const opens = operation.startsWith('create_') && start && !start.hasPage && !(cartId && call.before);
    const history: History | undefined = opens ? { ...start, counts: new Map(start.counts) } : histories.get(key);
    const unread = !request && (OPERATIONS[operation].hasBody || transport === 'a2a');
    if (unread || !history) {
      histories.delete(key);
      return [];
    }
    const { counts } = history;
    for (const [kind, count] of request ? broughtBy(request) : []) counts.set(kind, count + (counts.get(kind) ?? 0));
    const [shown, sent] = [shownBy(resource), call.exchange.request.body ?? ''];
    const beyond = shown.filter(([kind, { length }]) => length > (counts.get(kind) ?? 0));
    for (const [kind, { length }] of beyond) counts.set(kind, length);
    const gained = !opens && mayHaveTyped(call) ? [] : beyond.flatMap(([, places]) => places.slice(-1));
    const filled = history.filled.filter((text) => !sent.includes(text));
    const kept = shown.flatMap(([, places]) => places).filter(({ value }) => filled.includes(JSON.stringify(value)));
    histories.set(key, {
      counts,
      filled: [...filled, ...gained.map(({ value }) => JSON.stringify(value))],
      hasPage: Boolean(at(resource.value, 'continue_url')),
    });
    return extended(call, { stored: [...gained, ...kept] });
  });
}

const byEmail = view(
  (trace: Trace) =>
    new Map<unknown, Token>([...tokens(trace).values()].flatMap((one) => (one.email ? [[one.email, one]] : []))),
);

export const storedDataNeedsBuyer: Check = {
  id: 'ucp/stored-data-needs-buyer',
  level: 'error',
  rule: "From 2026-08-25, a checkout or cart shows no contact details, saved card, saved address or membership that no request has brought, unless the call has a buyer's sound token. With a token it is not given another buyer's email.",
  source: ucp('identity-linking > Business-Populated Response Values'),
  advice: "Look stored data up by the token's subject alone. Anyone can send an email address.",
  judge: onEachSince('2026-08-25', disclosures, (call, trace) => {
    const { resource, exchange, stored } = call;
    const token = tokenOf(trace, exchange);
    if (token && token.personal !== false && !(token.personal && flawOf(trace, call, token))) {
      const email = stored.find(({ path }) => path.at(-1) === 'email');
      const owner = byEmail(trace).get(stringAt(email?.value)?.toLowerCase());
      const message = "The business filled in another buyer's email address.";
      return email && owner && holds(sameBuyer(owner, token) !== false, email, message);
    }
    // A session of the shop's own pages authenticates a buyer too.
    if (exchange.request.headers.cookie) return undefined;
    const [first] = stored;
    const member = quoted(first?.path.slice(resource.path.length).join('.'));
    return first
      ? fail(first, `No buyer is signed in, and the answer has ${member}, which no request has brought.`)
      : PASS;
  }),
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
