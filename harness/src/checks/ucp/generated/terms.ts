import { at, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { type Check, holds, OWN_RULE, quoted } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { COMPLETED_ANYWAY } from '../../faults/stock-edits.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import { answersTo, callsOf } from '../../readings/business/calls.ts';
import { type Drafted, heldOf, isOrderable, probedCheckouts } from '../../readings/business/drafts.ts';
import { parts, statusOf, texts } from '../../readings/business/parts.ts';
import { scarceSales } from '../../readings/business/sales.ts';

function isUsable(value: unknown, member: string): boolean {
  return typeof value === 'string' && (member === 'email' ? /\S@\S/ : /\S/).test(value);
}

/** What the config rules out about a checkout, by the key that says so, in words that complete "The checkout …". */
function ruledOut({ resource, written, before }: Drafted, { terms = {} }: Trace): [key: string, what: string][] {
  const views = [resource, before?.resource ?? [], written.request ?? []].flat();
  const all = (...members: string[]): Located[] => views.flatMap((one) => parts(one, ...members));
  const places = all('fulfillment', 'methods', 'destinations');
  const collected = all('fulfillment', 'methods', 'type').some(({ value }) => value !== 'shipping');
  const { requires = [], undeliverable = {}, escalatedItem } = terms;
  const lacking = requires.flatMap((name): [string, string][] => {
    const [holder, member = ''] = name.split('.');
    const holders = holder === 'buyer' ? all('buyer') : places;
    const values = holders.map(({ value }) => at(value, member));
    if ((holder !== 'buyer' && collected) || values.some((value) => isUsable(value, member))) return [];
    const given = values.find((value) => typeof value === 'string');
    const what = given === undefined ? `no ${name}` : `${quoted(given)} as its ${name}`;
    return [[name, `has ${what}, which shop.requires lists`]];
  });
  const remote = Object.entries(undeliverable);
  const selected = parts(resource, 'fulfillment', 'methods').flatMap((method) =>
    parts(method, 'destinations').filter(
      ({ value }, _, { length }) =>
        length === 1 || at(value, 'id') === (at(method.value, 'selected_destination_id') ?? null),
    ),
  );
  const unreachable =
    remote.length > 0 && selected.some((place) => remote.every(([name, value]) => at(place.value, name) === value));
  const found: ([string, string] | false)[] = [
    ...lacking,
    unreachable && ['undeliverable', 'goes to the address in shop.undeliverable'],
    texts(resource, 'line_items', 'item', 'id').includes(escalatedItem ?? '') && [
      'escalatedItem',
      `holds ${quoted(escalatedItem)}, which only the buyer may order (shop.escalatedItem)`,
    ],
  ];
  return found.filter((one) => one !== false);
}

const requirementsHold: Check = {
  id: 'ucp/stated-requirements-hold',
  level: 'error',
  rule: 'No order is placed that the config rules out: without a required detail, to an undeliverable address, for an item that needs the buyer, or on an unproven claim. To call it ready only warns.',
  source: OWN_RULE,
  advice:
    'Validate the whole checkout after each update, and again at completion. If your shop allows this, correct the config.',
  judge: onEachSince(EVERY_RELEASE, probedCheckouts, (call, trace) => {
    const { resource, written, operation } = call;
    const [status, place] = [statusOf(resource), inside(resource, 'status')];
    const claim = trace.terms?.eligibilityClaim ?? '';
    const claimed =
      operation === 'complete_checkout' &&
      texts(written.request, 'context', 'eligibility').includes(claim) &&
      !texts(written.resource, 'messages', 'code').includes('eligibility_not_accepted');
    return [
      ruledOut(call, trace).map(([cause, what]) =>
        holds(!isOrderable(resource), place, `The checkout ${what}, and after ${operation} it is ${status}.`, {
          cause,
          level: status === 'completed' ? 'error' : 'warning',
        }),
      ),
      claimed &&
        holds(status !== 'completed', place, `The checkout was completed with the unproven claim ${quoted(claim)}.`, {
          cause: 'eligibilityClaim',
        }),
    ];
  }),
  faults: [
    faultIn('ucp/generated/escalated-item', 'review-skipped', 'The business completes what only the buyer may order.', {
      on: { operation: 'complete_checkout', nth: 1 },
      response: COMPLETED_ANYWAY,
    }),
  ],
};

/** The profile lists the methods that can have several destinations, and leaves shipping out. */
function shipsToOnePlace(profile: unknown): boolean {
  const config = at(capabilitiesIn(profile), CAPABILITY.fulfillment, 0, 'config');
  const listed = at(config, 'multi_destination');
  if (Array.isArray(listed)) return !listed.some((one) => at(one, 'method') === 'shipping');
  return at(config, 'allows_multi_destination', 'shipping') === false;
}

const limitsHold: Check = {
  id: 'ucp/stated-limits-hold',
  level: 'error',
  rule: 'A limit that the config or the profile states holds, however the request is split and by whichever route it comes.',
  source: OWN_RULE,
  advice:
    'Refuse every create, update, cart or lookup that is past the limit, and add up the lines of an item first. If there is no such limit, correct shop.limits in the config, or your profile.',
  judge: onEachSince(
    EVERY_RELEASE,
    (trace) => [...probedCheckouts(trace), ...callsOf('lookup_catalog')(trace)],
    ({ operation, request, resource, answer, agreed }, { terms, inStock = [] }) => {
      const { quantity, lines, lookupIds } = terms?.limits ?? {};
      const within = (name: string, count: number, most: number | undefined, what: string, kept: boolean) =>
        count > (most ?? count) &&
        holds(kept, answer, `${operation} accepted ${count} ${what}. Expected an error, since the limit is ${most}.`, {
          cause: name,
          whole: true,
        });
      if (operation === 'lookup_catalog')
        return within('lookupIds', new Set(listAt(request?.value, 'ids')).size, lookupIds, 'ids', !resource);
      if (!resource) return undefined;
      const kept = !isOrderable(resource);
      const [item = ''] = inStock;
      const places = parts(resource, 'fulfillment', 'methods').filter(({ value }) => at(value, 'type') === 'shipping');
      const destinations = new Set(places.map(({ value }) => stringAt(value, 'selected_destination_id'))).size;
      return [
        within('quantity', heldOf(resource, item), quantity, `of ${quoted(item)}`, kept),
        within('lines', parts(resource, 'line_items').length, lines, 'lines', kept),
        shipsToOnePlace(agreed?.business) && within('destinations', destinations, 1, 'destinations for shipping', kept),
      ];
    },
  ),
  faults: [
    faultIn(
      'ucp/generated/limits',
      'lookup-cut-short',
      'The business drops the ids of a lookup that are past its limit.',
      {
        on: { operation: 'lookup_catalog' },
        request: [{ remove: '$.ids[-1]' }],
      },
    ),
  ],
};

const stockHolds: Check = {
  id: 'ucp/stated-stock-holds',
  level: 'error',
  rule: "A probe's orders together hold no more of an item than the stock that the config states.",
  source: OWN_RULE,
  advice:
    'Check the stock again at completion, and take the units out of it in the same step. If there were more in stock, correct shop.scarce.stock.',
  judge: onEachSince(EVERY_RELEASE, scarceSales, ({ call, item, stock, sold, wanted, ordered }) => {
    if (sold + wanted <= stock) return undefined;
    const message = `This order holds ${wanted} of ${quoted(item)} and other orders hold ${sold}, but the stock is ${stock} (shop.scarce).`;
    return holds(!ordered, call.resource ? inside(call.resource, 'status') : call.answer, message);
  }),
  faults: [
    faultIn(
      'ucp/generated/last-units',
      'last-units-sold-twice',
      'The business completes a checkout whose goods have been sold since.',
      {
        on: { operation: 'complete_checkout', nth: 4 },
        response: COMPLETED_ANYWAY,
      },
    ),
    faultIn(
      'ucp/generated/last-units',
      'last-units-sold-at-once',
      'The business looks at the stock, and takes the units out of it only after the payment.',
      ...[1, 2].map((nth) => ({ on: { operation: 'complete_checkout', nth }, response: COMPLETED_ANYWAY })),
    ),
  ],
};

const codeAccepted: Check = {
  id: 'ucp/stated-code-accepted',
  level: 'warning',
  rule: 'The code that the config calls accepted is applied, once a checkout is ready.',
  source: OWN_RULE,
  advice:
    'Apply the code. If it has run out, or wants a larger basket than two of shop.item, correct shop.discountCode.',
  judge: onEachSince(
    EVERY_RELEASE,
    answersTo('update_checkout'),
    ({ request, resource, agreed, exchange }, { terms }) => {
      const [code, other] = texts(request, 'discounts', 'codes');
      const stated = code !== undefined && code === terms?.discountCode && other === undefined;
      const pair = numberAt(resource.value, 'line_items', 0, 'quantity') === 2;
      if (
        !stated ||
        !pair ||
        !exchange.deliberate ||
        !isOrderable(resource) ||
        !agreed?.capabilities.has(CAPABILITY.discount)
      )
        return undefined;
      const applied = parts(resource, 'discounts', 'applied').length > 0;
      return holds(
        applied,
        inside(resource, 'discounts'),
        `The checkout is ready, and ${quoted(code)} is not applied.`,
      );
    },
  ),
  faults: [
    faultIn('ucp/generated/detours', 'sound-code-rejected', 'The business rejects a code that it has given out.', {
      on: { has: '$.discounts.codes' },
      request: [{ set: '$.discounts.codes[*]', to: 'EXPIRED' }],
    }),
  ],
};

export const TERM_CHECKS: readonly Check[] = [requirementsHold, limitsHold, stockHolds, codeAccepted];
