import { at, type JsonPath, objectAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { type Check, fail, holds, OWN_RULE, quoted, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { moneyTimes } from '../../faults/stock-edits.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { isTurnedDown, lastWrite } from '../../readings/business/changes.ts';
import { distinct, isClosed, isSameDetail, parts, sameTerms, statusOf } from '../../readings/business/parts.ts';
import { told } from '../../readings/business/refusal.ts';
import { repeatedUpdates, twinsApartFrom } from '../../readings/business/twins.ts';
import { dotted } from '../../schemas/conforms.ts';

const sameResource: Check = {
  id: 'ucp/answer-is-named-resource',
  level: 'error',
  rule: 'The answer is the checkout, cart or order that the request named.',
  source: OWN_RULE,
  advice:
    'Answer with the checkout, cart or order whose id the request names. Never change an id, and count it among the parameters of an idempotency key.',
  judge: onEachSince(EVERY_RELEASE, answersTo('checkout', 'cart', 'order'), ({ id, resource, operation }) => {
    const given = inside(resource, 'id');
    return (
      id !== undefined &&
      holds(given.value === id, given, `${operation} named ${quoted(id)}, and got ${quoted(given.value)}.`)
    );
  }),
  faults: [
    faultIn('ucp/lifecycle', 'id-changes', 'The business answers a read with another id.', {
      on: { operation: 'get_checkout', nth: 2 },
      response: [{ set: '$.id', to: 'chk_other' }],
    }),
  ],
};

/** What shows that a business has kept a member which an update leaves out as a whole. */
const TRACES: readonly JsonPath[] = [
  ['fulfillment', 'methods', 0, 'destinations', 0, 'street_address'],
  ['discounts', 'codes', 0],
  ['payment', 'instruments', 0, 'id'],
];

const replaces: Check = {
  id: 'ucp/update-replaces',
  level: 'error',
  rule: 'An update replaces the checkout or cart, so a detail of the buyer that it leaves out is gone. To keep a context, attribution, address, code or instrument only warns.',
  source: ucp('checkout > Update Checkout'),
  advice:
    'Do not merge an update into what you hold. Leaving a member out is the only way for a platform to remove it.',
  judge: onEachSince(EVERY_RELEASE, answersTo('update_checkout', 'update_cart'), (call) => {
    const { request, resource, exchange } = call;
    const sent = lastWrite(call)?.request?.value;
    if (!request || !sent || /^(complete|canceled)/.test(statusOf(resource) ?? '') || isTurnedDown(call))
      return undefined;
    const details = ['buyer', 'context', 'attribution'].flatMap((holder) =>
      Object.keys(objectAt(sent, holder)).map((member): JsonPath => [holder, member]),
    );
    const members = TRACES.filter((path) => at(request.value, ...path.slice(0, 1)) === undefined);
    return [...details, ...members].map((path) => {
      const [value, kept, holder] = [at(sent, ...path), inside(resource, ...path), String(path[0])];
      // A business may fill in what it knows of a buyer who has signed in. Consent has rules of its own.
      const known = exchange.request.headers.authorization && !/attribution|discounts/.test(holder);
      if (known || path[1] === 'consent' || !value || at(request.value, ...path) !== undefined) return undefined;
      const message = `The update left out ${dotted(path)}, and it is still there.`;
      const lesser = holder === 'buyer' ? {} : ({ level: 'warning', cause: holder } as const);
      return holds(!isSameDetail(kept.value, value), kept, message, lesser);
    });
  }),
  faults: [
    faultIn('ucp/lifecycle', 'update-merged', 'The business merges an update into the buyer that it holds.', {
      on: { operation: 'update_checkout', nth: 1 },
      request: [{ merge: '$.buyer', with: { phone_number: '+12025550143' } }],
    }),
  ],
};

const sameCreates = twinsApartFrom();

const deterministic: Check = {
  id: 'ucp/checkout-deterministic',
  level: 'error',
  rule: 'The same request, made twice in a row, opens two checkouts on the same terms, and the same updates keep them so.',
  source: ucp('checkout > Guidelines'),
  advice: 'Keep experiments, chance and language models out of pricing and validation.',
  judge: onEachSince(
    EVERY_RELEASE,
    (trace) => [...sameCreates(trace), ...repeatedUpdates(trace)],
    (call) => {
      const { resource, twin, answer, operation } = call;
      if (operation === 'create_cart') return undefined;
      // The first checkout may have reserved the last of the stock.
      if (JSON.stringify(at(answer.value, 'messages') ?? '').includes('stock')) return undefined;
      if (!resource) return call.outcome && fail(answer, `The same request now got ${told(call)}.`);
      return sameTerms(resource, twin.resource, 'The same request gave another checkout.');
    },
  ),
  faults: [
    faultIn('ucp/same-basket', 'price-by-chance', 'The business prices the same basket differently the second time.', {
      on: { operation: 'create_checkout', nth: 2 },
      response: moneyTimes(2),
    }),
  ],
};

const lineIds: Check = {
  id: 'ucp/line-ids-distinct',
  level: 'warning',
  rule: 'No two line items have the same id. Updates, fulfillment and refunds refer to lines by it.',
  source: OWN_RULE,
  advice: 'Number the lines. The id of the item will not do, since an item may be on two lines.',
  judge: onEachSince(EVERY_RELEASE, answersTo('checkout', 'cart', 'order'), ({ resource }) =>
    distinct(parts(resource, 'line_items', 'id'), 'line items have the id'),
  ),
  faults: [
    faultIn('ucp/two-lines', 'line-ids-repeat', 'The business gives two lines the same id.', {
      on: { operation: 'create_checkout' },
      response: [{ set: '$.line_items[*].id', to: 'line' }],
    }),
  ],
};

const consentKept: Check = {
  id: 'ucp/refused-consent-kept',
  level: 'error',
  rule: 'A consent that the buyer refused does not come back as given.',
  source: OWN_RULE,
  advice: 'Store each choice as it was sent. Watch for a default of true that overwrites false.',
  judge: onEachSince(
    EVERY_RELEASE,
    answersTo('create_checkout', 'update_checkout'),
    ({ request, resource, agreed }) =>
      agreed?.capabilities.has(CAPABILITY.consent) &&
      !isClosed(resource) &&
      !at(request?.value, 'cart_id') &&
      Object.entries(objectAt(request?.value, 'buyer', 'consent')).map(([purpose, choice]) => {
        // From 2026-08-25 a choice is an object.
        const granted = (one: unknown): unknown => at(one, 'granted') ?? one;
        const stored = inside(resource, 'buyer', 'consent', purpose);
        return (
          granted(choice) === false &&
          holds(
            granted(stored.value) !== true,
            stored,
            `The buyer refused ${quoted(purpose)}, and the checkout has it as given.`,
          )
        );
      }),
  ),
  faults: [
    faultIn('ucp/consent', 'consent-assumed', 'The business records a consent to marketing that the buyer refused.', {
      response: [{ set: '$.buyer.consent.marketing', to: true }],
    }),
  ],
};

export const OPERATION_CHECKS: readonly Check[] = [sameResource, replaces, deterministic, lineIds, consentKept];
