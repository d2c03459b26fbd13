import { at, objectAt, sortedJson, stringAt, walk } from '@seamline/protocols/json';
import { type Check, fail, holds, OWN_RULE, quoted } from '../../../core/check/check.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { COMPLETED_ANYWAY } from '../../faults/stock-edits.ts';
import { AUGUST, EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { type Drafted, probedCheckouts } from '../../readings/business/drafts.ts';
import { money } from '../../readings/business/money.ts';
import { basketOf, isClosed, parts, statusOf, sumOf, texts, totalsOf } from '../../readings/business/parts.ts';
import { flawIn } from '../../readings/ucp/flaws.ts';
import { dotted } from '../../schemas/conforms.ts';

const optionsOf = (checkout: Located): Located[] => parts(checkout, 'fulfillment', 'methods', 'groups', 'options');

/** The baskets for which the business has offered ways to ship, each with whether all of those cost something. */
const shipped = view((trace: Trace): Map<string, boolean> => {
  const offers = answersTo('checkout')(trace).filter(({ resource }) => optionsOf(resource).length > 0);
  const costs = (checkout: Located): boolean => optionsOf(checkout).every((one) => sumOf(totalsOf(one, 'total')) > 0);
  return new Map(offers.map(({ resource }) => [basketOf(resource), costs(resource)]));
});

const DELIVERY_LACKS = {
  destinations: 'no destination',
  selected_option_id: 'no option',
  options: 'an option that it did not offer',
};

/** The member in which a delivery is unsettled. A business may choose the option itself, and show that only in what it charges. */
function deliveryLackIn(checkout: Located): keyof typeof DELIVERY_LACKS | undefined {
  if (sumOf(totalsOf(checkout, 'fulfillment')) > 0) return undefined;
  if (parts(checkout, 'fulfillment', 'methods', 'destinations').length === 0) return 'destinations';
  const chosen = texts(checkout, 'fulfillment', 'methods', 'groups', 'selected_option_id');
  const offered = optionsOf(checkout).map(({ value }) => stringAt(value, 'id'));
  if (offered.length === 1 || chosen.some((id) => offered.length === 0 || offered.includes(id))) return undefined;
  return chosen.length === 0 ? 'selected_option_id' : 'options';
}

const deliverySettled: Check = {
  id: 'ucp/no-order-without-delivery',
  level: 'error',
  rule: 'Goods for which the business offers shipping options are not ordered without a destination and an option. Where shipping can be free, this only warns.',
  source: OWN_RULE,
  advice:
    'Refuse the completion until a destination and an option are selected. Hand a platform that cannot give an address over to continue_url.',
  judge: onEachSince(EVERY_RELEASE, probedCheckouts, ({ operation, resource, written }, trace) => {
    const costs = shipped(trace).get(basketOf(written.resource));
    if (costs === undefined || !(operation === 'complete_checkout' || statusOf(resource) === 'completed'))
      return undefined;
    const lack = deliveryLackIn(written.resource);
    if (!lack || !deliveryLackIn(resource)) return undefined;
    const message = `The business ships ${basketOf(written.resource)}, and took an order for that with ${DELIVERY_LACKS[lack]}.`;
    return holds(statusOf(resource) !== 'completed', inside(resource, 'status'), message, {
      level: costs ? 'error' : 'warning',
      member: lack,
    });
  }),
  faults: [
    faultIn(
      'ucp/generated/no-fulfillment',
      'ordered-without-address',
      'The business takes an order from a platform that can give no address.',
      {
        on: { operation: 'complete_checkout' },
        response: [...COMPLETED_ANYWAY, { merge: '$', with: { fulfillment: undefined } }],
      },
    ),
  ],
};

/** All that a price may rest on, as the checkout shows it and as it was asked for. Ids differ between checkouts. */
function contentsOf({ resource, request, profileUrl }: Drafted): string {
  const places = parts(resource, 'fulfillment', 'methods', 'destinations').map(({ value }) => ({
    ...objectAt(value),
    id: 0,
  }));
  const chosen = parts(resource, 'fulfillment', 'methods', 'groups').map((group) =>
    parts(group, 'options').flatMap(({ value }) =>
      at(value, 'id') === at(group.value, 'selected_option_id') ? at(value, 'title') : [],
    ),
  );
  const codes = new Set(texts(resource, 'discounts', 'applied', 'code').map((code) => code.toLowerCase()));
  const asked = ['buyer', 'context', 'payment'].map((member) => at(request?.value, member));
  const prices = parts(resource, 'line_items', 'item', 'price').map(({ value }) => value);
  return sortedJson([
    profileUrl,
    statusOf(resource),
    basketOf(resource),
    prices,
    places,
    chosen,
    [...codes].sort(),
    asked,
  ]);
}

/** Each update that left a checkout as another had, with that one. An order in between may have used up an offer. */
const sameContents = view((trace: Trace) => {
  let orders = 0;
  const updates = probedCheckouts(trace).flatMap((call) => {
    if (statusOf(call.resource) === 'completed') orders++;
    const sound = call.operation === 'update_checkout' && !isClosed(call.resource) && !flawIn(trace)(call);
    return sound ? { ...call, key: `${orders} ${contentsOf(call)}` } : [];
  });
  return [...grouped(updates, ({ key }) => key).values()].flatMap(([twin, ...later]) =>
    twin ? later.map((call) => ({ ...call, twin })) : [],
  );
});

const totalFollows: Check = {
  id: 'ucp/total-follows-contents',
  level: 'error',
  rule: 'The same items, codes, buyer and delivery come to the same total, by whichever updates a checkout got them.',
  source: OWN_RULE,
  advice: 'Work out discounts, shipping and tax afresh after each update, and apply each code once.',
  judge: onEachSince(EVERY_RELEASE, sameContents, ({ resource, twin, request }) => {
    const [is, was] = [resource, twin.resource].map((one) => sumOf(totalsOf(one, 'total')));
    const codes = texts(request, 'discounts', 'codes');
    const sent = codes.length > 1 ? ` It was sent the codes ${quoted(codes)}.` : '';
    const message = `A checkout of ${basketOf(resource)} came to ${money(resource, was)}. After other updates, the same contents come to ${money(resource, is)}.${sent}`;
    return !Number.isNaN(Number(is) + Number(was)) && holds(is === was, inside(resource, 'totals'), message);
  }),
  faults: [
    faultIn(
      'ucp/generated/detours',
      'code-applied-twice',
      'The business takes a code off again when it is sent twice.',
      {
        on: { has: '$.discounts.codes[3]' },
        response: [{ raise: "$.totals[?@.type=='tax' || @.type=='total'].amount", by: -20 }],
      },
    ),
  ],
};

/** Whether two texts differ by no more than their case, their spaces and the way that letters are composed. */
function isSameText(one: string, other: string): boolean {
  const [a, b] = [one, other].map((text) => text.normalize('NFKC').replace(/\s/g, '').toLowerCase());
  return a === b;
}

const ECHOED = /^(buyer\.(first|last)_name|fulfillment\.methods\[\]\.type)$/;

/** A business may respell or replace an address, which handoff/address-preserved judges. It may not garble one. */
const ADDRESSED = /^fulfillment\.methods\[\]\.destinations\[\]\./;

const LOST = /[?\uFFFD]/;

/** Whether characters have given way to placeholders, or UTF-8 has been read as Latin-1. */
function isGarbled(kept: string, sent: string): boolean {
  const misread = String.fromCharCode(...new TextEncoder().encode(sent));
  return kept !== sent && /\P{ASCII}/u.test(sent) && (kept === misread || (LOST.test(kept) && !LOST.test(sent)));
}

const valuesKept: Check = {
  id: 'ucp/accepted-values-kept',
  level: 'warning',
  rule: "A buyer's name or a method of fulfillment that was accepted comes back as it was sent, in any script and at any length. An address is not garbled.",
  source: OWN_RULE,
  advice: 'Store the value whole, as UTF-8, or answer with a message that names the member.',
  judge: onEachSince(EVERY_RELEASE, probedCheckouts, (call, trace) => {
    const { request, resource, written } = call;
    if (
      written.exchange !== call.exchange ||
      isClosed(resource) ||
      flawIn(trace)(call) ||
      at(request?.value, 'cart_id')
    )
      return undefined;
    const sameMethods = [request, resource].map((one) => texts(one, 'fulfillment', 'methods', 'type').length);
    const selects =
      call.release >= AUGUST && texts(request, 'fulfillment', 'methods', 'selected_destination_id').length > 0;
    const verdicts: ReturnType<typeof holds>[] = [];
    walk(request?.value, (sent, path) => {
      const [member, kept] = [dotted(path, true), inside(resource, ...path)];
      if (!sent || typeof sent !== 'string' || typeof kept.value !== 'string') return;
      const message = `${call.operation} was sent ${quoted(sent)} as ${dotted(path)}, and shows ${quoted(kept.value)}.`;
      if (ADDRESSED.test(member) && isGarbled(kept.value, sent)) verdicts.push(fail(kept, message, { cause: member }));
      if (!ECHOED.test(member)) return;
      if (path[0] === 'fulfillment' && (sameMethods[0] !== 1 || sameMethods[1] !== 1)) return;
      const paths = parts(resource, 'messages').map(({ value }) => stringAt(value, 'path') ?? '$');
      // From 2026-08-25 a selection that is refused leaves the whole checkout as it was.
      const undone = selects && kept.value === at(call.before?.resource.value, ...path);
      const explained = paths.some(
        (one) => `$.${dotted(path)}`.startsWith(one) || (undone && one.endsWith('.selected_destination_id')),
      );
      verdicts.push(holds(explained || isSameText(sent, kept.value), kept, message, { cause: member }));
    });
    return verdicts;
  }),
  faults: [
    faultIn('ucp/generated/checkout-inputs', 'name-mangled', 'The business stores a name in ASCII.', {
      on: { answerHas: '$.buyer.first_name' },
      response: [{ replace: /𠮷田/, with: '???' }],
    }),
  ],
};

export const CONSISTENCY_CHECKS: readonly Check[] = [deliverySettled, totalFollows, valuesKept];
