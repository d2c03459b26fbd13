import { at, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { type Check, fail, holds, PASS, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { answersTo, type BusinessCall, callsOf } from '../../readings/business/calls.ts';
import { changedMember, isRecoverable, newErrors, pointsInto } from '../../readings/business/changes.ts';
import { basketOf, messagesOf, parts, statusOf, textAt, texts } from '../../readings/business/parts.ts';
import { toldWithWords } from '../../readings/business/refusal.ts';
import { flawIn } from '../../readings/ucp/flaws.ts';
import { productsIn } from '../catalog/lookup.ts';

const SELECTED = 'selected_destination_id';
const writes = callsOf('create_checkout', 'update_checkout');

function methodsOf(holder: Located | undefined): Located[] {
  return holder ? parts(holder, 'fulfillment', 'methods') : [];
}

function destinationsIn(methods: readonly Located[], id: string): Located[] {
  return methods.flatMap((method) => parts(method, 'destinations')).filter(({ value }) => at(value, 'id') === id);
}

/** The method of an answer that stands for one of the request: by its id, or else by its place among those of its type. */
function counterpart(asked: Located, request: readonly Located[], answer: readonly Located[]): Located | undefined {
  const [id, type] = [at(asked.value, 'id'), at(asked.value, 'type')];
  const alike = ({ value }: Located): boolean => type === undefined || at(value, 'type') === type;
  const named = answer.find((one) => id !== undefined && at(one.value, 'id') === id && alike(one));
  return named ?? answer.filter(alike)[request.filter(alike).indexOf(asked)];
}

/** A business may tidy an address, or write a country's name as its code, and that makes it no other place. */
function isElsewhere(given: Located, known: Located): boolean {
  const read = ({ value }: Located, member: string): string =>
    (stringAt(value, member) ?? stringAt(value, 'address', member) ?? '')
      .normalize('NFKD')
      .replace(/[^\p{L}\p{N}]/gu, '')
      .toLowerCase();
  const numbers = [given, known].map(({ value }) =>
    (stringAt(value, 'street_address') ?? stringAt(value, 'address', 'street_address'))?.match(/\d+/g),
  );
  if (numbers[0] && numbers[1] && !numbers[0].some((number) => numbers[1]?.includes(number))) return true;
  return ['name', 'postal_code', 'address_country'].some((member) => {
    const [one, other] = [read(given, member), read(known, member)];
    // A name may come in another script.
    if (member !== 'postal_code' && /[a-z]/.test(one) !== /[a-z]/.test(other)) return false;
    if (member === 'address_country' && one.length !== other.length) return false;
    return !one.startsWith(other) && !other.startsWith(one);
  });
}

/** Each location at which the catalog has advertised pickup, with the id of the variant. */
const pickups = view((trace: Trace): Set<string> => {
  const variants = answersTo('catalog')(trace).flatMap(({ resource }) =>
    productsIn(resource).flatMap((one) => parts(one, 'variants')),
  );
  return new Set(
    variants.flatMap((variant) =>
      methodsOf(variant).flatMap(({ value }) =>
        at(value, 'type') === 'pickup' && at(value, 'availability', 'available') !== false
          ? `${textAt(value, 'location')} ${textAt(variant.value, 'id')}`
          : [],
      ),
    ),
  );
});

function accepted(method: Located, id: string, known: Located | undefined): Verdict {
  const [given, ...others] = destinationsIn([method], id);
  if (!given || others.length > 0) {
    const message = `${quoted(id)} is selected, and ${given ? 'several destinations have' : 'no destination has'} that id.`;
    return fail(inside(method, 'destinations'), message);
  }
  return holds(!known || !isElsewhere(given, known), given, `The destination ${quoted(id)} is now another place.`);
}

/** Fails if a refusal calls a location unknown that the catalog has advertised for every item of the request. */
function disowned({ request }: BusinessCall, refusal: Located, id: string, trace: Trace): Verdict | false {
  const items = texts(request, 'line_items', 'item', 'id');
  return (
    /unknown|not_found|invalid|unrecogni/i.test(textAt(refusal.value, 'code')) &&
    items.length > 0 &&
    items.every((item) => pickups(trace).has(`${id} ${item}`)) &&
    fail(refusal, `The catalog offers pickup at ${quoted(id)}, and the checkout does not know that location.`)
  );
}

function rejected(
  { operation, request, before }: BusinessCall,
  resource: Located,
  error: Located,
  id: string,
): Verdict {
  if (operation === 'create_checkout') return PASS;
  const changed = before && changedMember(resource, before.resource, request);
  if (changed)
    return fail(inside(resource, changed), `The update was refused for ${quoted(id)}, and still changed ${changed}.`);
  return holds(isRecoverable(error), inside(error, 'severity'), `The refusal of ${quoted(id)} is not recoverable.`);
}

function judgeSelection(
  call: BusinessCall,
  trace: Trace,
  asked: Located,
  all: readonly Located[],
): Verdict | undefined {
  const { resource, before, answer, operation } = call;
  const id = stringAt(asked.value, SELECTED);
  if (!id) return undefined;
  const [[supplied], [listed]] = [destinationsIn([asked], id), destinationsIn(methodsOf(before?.resource), id)];
  const refusals = [answer, ...messagesOf(answer, 'error')].filter(
    ({ value }) =>
      /destination|location|store/i.test(textAt(value, 'code')) || textAt(value, 'path').includes(SELECTED),
  );
  const [refusal] = refusals;
  const unknown = all.length === 1 && refusals.map((one) => disowned(call, one, id, trace)).find(Boolean);
  if (unknown) return unknown;
  if (!resource) {
    const message = `An update that selects ${refusal ? '' : 'the unknown '}${quoted(id)} got ${toldWithWords(call)}. Expected the checkout, with a recoverable error.`;
    const refused = refusal ? operation === 'update_checkout' : before && !supplied && !listed;
    return refused && !flawIn(trace)(call) ? fail(answer, message) : undefined;
  }
  const errors = messagesOf(resource, 'error').filter((one) => pointsInto(one, 'fulfillment'));
  const error = errors.find(({ value }) =>
    new RegExp(`\\[${all.indexOf(asked)}\\]\\W+${SELECTED}|\\?.*${SELECTED}`).test(textAt(value, 'path')),
  );
  const method = counterpart(asked, all, methodsOf(resource));
  const selected = stringAt(method?.value, SELECTED);
  const kept = methodsOf(before?.resource).some(({ value }) => at(value, SELECTED) === selected);
  if (
    method &&
    selected &&
    selected !== id &&
    !(kept && newErrors(resource, before?.resource).length > 0) &&
    (before || operation === 'create_checkout' || !error)
  )
    return fail(
      inside(method, SELECTED),
      `The request selected ${quoted(id)}, and the checkout has ${quoted(selected)}.`,
    );
  if (error) return disowned(call, error, id, trace) || rejected(call, resource, error, id);
  if (method && selected === id) return accepted(method, id, supplied ?? listed);
  // An address that the request brings may be faulted itself, and an update may be refused for something else.
  const unchanged = before && !changedMember(resource, before.resource);
  const otherwise = newErrors(resource, before?.resource).some((one) => !pointsInto(one, 'fulfillment'));
  if ((errors.length > 0 && (supplied || !before)) || (unchanged && otherwise)) return undefined;
  // Goods that need no delivery have no method.
  const delivered = before && methodsOf(before.resource).length > 0 && basketOf(resource) === basketOf(before.resource);
  if (errors.length === 0 && methodsOf(resource).length === 0 && !delivered) return undefined;
  return fail(inside(resource, 'messages'), `${quoted(id)} was not selected, and no error at ${SELECTED} says why.`);
}

function judgeListing({ request, resource }: BusinessCall): Verdict[] {
  const [named, hinted] = [
    stringAt(request?.value, 'filters', 'fulfills_to', 'location'),
    stringAt(request?.value, 'context', 'location'),
  ];
  if (!resource || !named || !hinted || named === hinted) return [];
  const places = productsIn(resource).flatMap((one) => parts(one, 'variants', 'fulfillment', 'methods', 'location'));
  const message = `The filter names ${quoted(named)}, and the answer goes by ${quoted(hinted)} of the context.`;
  return places.map((place) => holds(place.value !== hinted, place, message));
}

/** A schema cannot tell a store from an address, and a pickup method has only stores. */
function storesTyped(resource: Located | undefined): Verdict[] {
  return methodsOf(resource)
    .filter(({ value }) => at(value, 'type') === 'pickup')
    .flatMap((method) => parts(method, 'destinations', 'type'))
    .filter(({ value }) => value === 'shipping_address')
    .map((type) => fail(type, 'A store has the type "shipping_address". Expected "business_location".'));
}

const namedKept: Check = {
  id: 'ucp/named-destination-kept',
  level: 'error',
  rule: 'From 2026-08-25, a business goes by the destination that a request names, and puts no other in its place. An update whose selection it cannot accept changes nothing, and gets a recoverable error there.',
  source: ucp('fulfillment > Selection and Location Identity'),
  advice:
    'Echo selected_destination_id with exactly one destination of that id. Otherwise keep the checkout as it was, and add an error at that member.',
  judge: onEachSince(
    AUGUST,
    (trace) => [...callsOf('checkout')(trace), ...answersTo('catalog')(trace)],
    (call, trace) => {
      const { operation, request, resource, before, agreed, firstUse } = call;
      const closed = [before?.resource, resource].some(
        (one) => one && /^(complete|canceled)/.test(statusOf(one) ?? ''),
      );
      if (firstUse || agreed?.capabilities.has(CAPABILITY.fulfillment) === false) return undefined;
      const methods = closed || operation === 'complete_checkout' ? [] : methodsOf(request);
      return [
        judgeListing(call),
        storesTyped(resource),
        methods.map((asked) => judgeSelection(call, trace, asked, methods)),
      ];
    },
  ),
  faults: [
    faultIn('ucp/destinations', 'refused-selection-stored', 'The business drops the address when it refuses a store.', {
      on: { operation: 'update_checkout', has: "$..[?@ == 'no-such-store']" },
      response: [{ remove: '$.fulfillment.methods' }],
    }),
  ],
};

const noStoreWritten: Check = {
  id: 'ucp/request-writes-no-store',
  level: 'error',
  rule: 'From 2026-08-25, a platform writes no store into destinations.',
  source: ucp('fulfillment > Business Location Destination'),
  advice:
    "Stores are the business's to list. Send the id of one as selected_destination_id, and leave destinations out.",
  judge: onEachSince(AUGUST, writes, ({ request }) =>
    methodsOf(request).map((method) => {
      const store = parts(method, 'destinations').find(
        ({ value }) =>
          at(method.value, 'type') === 'pickup' ||
          (at(value, 'type') ??
            (at(method.value, 'type') !== 'shipping' && at(value, 'name') && 'business_location')) ===
            'business_location',
      );
      return holds(!store, store ?? method, 'The request writes a store into destinations.');
    }),
  ),
  faults: [
    {
      id: 'store-written',
      summary: 'The assistant sends back the store that it selects.',
      culprit: 'assistant',
      scenario: 'releases/august-pickup',
      rules: [
        {
          on: { operation: 'update_checkout' },
          request: [
            {
              merge: '$.fulfillment.methods[0]',
              with: { destinations: [{ type: 'business_location', id: 'x', name: 'X' }] },
            },
          ],
        },
      ],
    },
  ],
};

export const DESTINATION_CHECKS: readonly Check[] = [namedKept, noStoreWritten];
