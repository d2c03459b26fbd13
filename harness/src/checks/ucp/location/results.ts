import { at, listAt, numberAt, objectAt, stringAt } from '@seamline/protocols/json';
import { BATCH_LIMIT_CODE, type Criterion, criteriaMet, metresBetween } from '@seamline/protocols/ucp/locations';
import { type Check, fail, holds, type Level, PASS, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { timelines } from '../../../core/trace/lookup.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { knownLocations, type LocationCall, locationCalls } from '../../readings/business/locations.ts';
import { distinct, parts, textAt, texts } from '../../readings/business/parts.ts';
import { productsIn } from '../catalog/lookup.ts';

const PROBE = 'ucp/locations';

function missed(criterion: Criterion, location: unknown, request: unknown): string {
  if (criterion === 'hours')
    return `is closed at ${textAt(request, 'filters', 'hours', 'open_at')}, the time in filters.hours.open_at`;
  if (criterion === 'amenities') return `does not list all of ${quoted(at(request, 'filters', 'amenities'))}`;
  const metres = metresBetween(at(request, 'distance', 'center'), at(location, 'geo'));
  return `lies ${metres.toFixed(1)} m from the center, beyond the request's distance.max of ${numberAt(request, 'distance', 'max')} m`;
}

const variantsShown = view((trace: Trace) =>
  timelines(
    answersTo('catalog')(trace).flatMap(({ resource }) =>
      productsIn(resource).flatMap((one) => parts(one, 'variants')),
    ),
    ({ value }) => at(value, 'id'),
    ({ exchange }) => exchange.end,
  ),
);

/** An item of the request that cannot be had. A store may still have one that the catalog has called unavailable. */
function lackingItem({ request, exchange }: LocationCall, trace: Trace): { item: string; level: Level } | undefined {
  const items = texts(request, 'filters', 'items');
  const last = (id: string): unknown => variantsShown(trace).get(id)?.lastBefore(exchange.start)?.value;
  const known = items.find((id) => trace.notForSale?.includes(id));
  const item = known ?? items.find((id) => at(last(id), 'availability', 'available') === false);
  return item ? { item, level: known ? 'error' : 'warning' } : undefined;
}

const matchCriteria: Check = {
  id: 'ucp/locations-match-criteria',
  level: 'error',
  rule: 'Each location in an answer is within the distance, is open at open_at, lists every amenity that was asked for, and is not offered for an item that cannot be had. An item that only the catalog has called unavailable warns.',
  source: ucp('location/search > Request Grammar'),
  advice: "Apply all criteria together, whatever the query. Measure on WGS 84, and read the hours in the store's zone.",
  judge: onEach(locationCalls, (call, trace) => {
    const { request, locations, flaw } = call;
    const lacking = lackingItem(call, trace);
    return locations.map((location) => {
      const id = at(location.value, 'id');
      // An answer may leave out where a location is and when it opens, but not its amenities.
      // Its own hours are its whole schedule, since an exception may have been withdrawn.
      const own = { amenities: undefined, ...(at(location.value, 'hours') ? { exception_hours: undefined } : {}) };
      const whole = { ...knownLocations(trace).get(id), ...own, ...objectAt(location.value) };
      const verdicts = [...(flaw ? [] : criteriaMet(whole, request.value))].map(
        ([cause, met]) =>
          met !== undefined &&
          holds(met, location, `${quoted(id)} was returned, and ${missed(cause, whole, request.value)}.`, { cause }),
      );
      const unstocked = `${quoted(id)} was returned for ${quoted(lacking?.item)}, which is sold out or does not exist.`;
      return [verdicts, lacking && fail(location, unstocked, { cause: 'items', level: lacking.level })];
    });
  }),
  faults: [
    faultIn(PROBE, 'radius-rounded-up', 'The business lets a store pass that lies a metre outside the radius.', {
      on: { deliberate: false },
      request: [{ raise: '$.distance.max', by: 2 }],
    }),
    faultIn(PROBE, 'opening-hours-ignored', 'The business ignores the filter on opening hours.', {
      request: [{ remove: '$.filters.hours' }],
    }),
  ],
};

function batchMessage({ result }: LocationCall): Located | undefined {
  return result && parts(result, 'messages').find(({ value }) => at(value, 'code') === BATCH_LIMIT_CODE);
}

const WORDS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];

/** The limits that a message may be stating: each of its numbers that makes the count of ids with another of them. */
function limitsIn({ value }: Located, count: number): number[] {
  const tokens = textAt(value, 'content')
    .toLowerCase()
    .replace(/(?<=\d)[,.](?=\d{3})/g, '')
    .split(/\W+/);
  const numbers = tokens.flatMap((one) =>
    /^\d+$/.test(one) ? Number(one) : WORDS.includes(one) ? WORDS.indexOf(one) : [],
  );
  const limits = numbers.filter(
    (limit, index) => limit > 0 && limit < count && numbers.toSpliced(index, 1).includes(count - limit),
  );
  // Either number may be the limit, unless the words before it say so.
  const marks = tokens.join(' ').matchAll(/\b(?:first|at most|(?:maximum|limit|size) (?:of|is)) (\d+)/g);
  const marked = Array.from(marks, ([, digits]) => Number(digits)).find((one) => limits.includes(one));
  return marked ? [marked] : limits;
}

const idsOf = ({ request }: LocationCall): string[] => [...new Set(texts(request, 'ids'))];

/** The locations that a search has shown, with the tick by which it had. */
const searched = view((trace: Trace): Map<unknown, number> => {
  const searches = locationCalls(trace).filter(({ isLookup }) => !isLookup);
  return new Map(
    searches
      .reverse()
      .flatMap(({ locations, exchange }) => locations.map(({ value }) => [at(value, 'id'), exchange.end])),
  );
});

/** The ids whose absence from an answer says that they do not match. */
function covered(call: LocationCall, trace: Trace): unknown[] {
  const { isLookup, request, result } = call;
  const message = batchMessage(call);
  const limits = message ? limitsIn(message, idsOf(call).length) : [Number.POSITIVE_INFINITY];
  if (isLookup) return limits.length > 0 ? idsOf(call).slice(0, Math.min(...limits)) : [];
  const whole = !at(result?.value, 'pagination', 'has_next_page') && !at(request.value, 'pagination', 'cursor');
  return whole && at(request.value, 'distance') && !at(request.value, 'query') ? [...searched(trace).keys()] : [];
}

const matchingReturned: Check = {
  id: 'ucp/matching-location-returned',
  level: 'error',
  rule: 'A lookup returns each location that a search has shown and that meets its criteria. A search by distance whose only page lacks one is a warning.',
  source: ucp('location/lookup > Supported Identifiers'),
  advice:
    'Return every location that meets the request, also by the id that a search gave. If you process only some of the ids, add the message batch_limit_applied. Refuse a radius that is too large.',
  judge: onEach(locationCalls, (call, trace) => {
    const { request, result, locations, exchange, isLookup, flaw } = call;
    const filters = Object.keys(objectAt(request.value, 'filters'));
    const decidable = !at(request.value, 'serves') && filters.every((name) => name === 'hours' || name === 'amenities');
    if (!result || flaw || !decidable) return undefined;
    const returned = new Set(locations.map(({ value }) => at(value, 'id')));
    return covered(call, trace).map((id) => {
      const shownBefore = (searched(trace).get(id) ?? Number.POSITIVE_INFINITY) < exchange.start;
      if (!shownBefore || ![...criteriaMet(knownLocations(trace).get(id), request.value).values()].every(Boolean))
        return undefined;
      const message = isLookup
        ? `The answer lacks ${quoted(id)}, which exists and meets the request, and no message says that it was left out. Ids sent: ${idsOf(call).length}. Locations returned: ${locations.length}.`
        : `A search has shown ${quoted(id)}, which meets this request, and the answer lacks it.`;
      return holds(returned.has(id), inside(result, 'locations'), message, { level: isLookup ? 'error' : 'warning' });
    });
  }),
  faults: [
    faultIn(PROBE, 'batch-cut-silently', 'The business cuts a long lookup short without a word.', {
      response: [{ remove: `$.messages[?@.code=='${BATCH_LIMIT_CODE}']` }],
    }),
  ],
};

/** What may be an id in a message: each word of its content, and the id that its path points at. */
function namedIn(message: unknown, { request }: LocationCall): string[] {
  const index = /^\$\.ids\[(\d+)\]$/.exec(textAt(message, 'path'))?.[1];
  const words = textAt(message, 'content').split(/[\s"'`“”‘’,;()[\]]+|[.:!?](?:[\s)]|$)/);
  return index ? [...words, textAt(request.value, 'ids', Number(index))] : words;
}

function batchApplied(call: LocationCall, message: Located, result: Located): Verdict {
  const ids = idsOf(call);
  const limits = limitsIn(message, ids.length);
  if (at(message.value, 'type') !== 'info') return fail(inside(message, 'type'), `${BATCH_LIMIT_CODE} is no info.`);
  if (limits.length === 0)
    return fail(
      inside(message, 'content'),
      `${BATCH_LIMIT_CODE} does not say how many of the ${ids.length} distinct ids were processed, and how many not.`,
    );
  const rest = new Set(ids.slice(Math.max(...limits)));
  const resolved = parts(result, 'locations', 'inputs', 'id').find(({ value }) => rest.has(textAt(value)));
  if (resolved) return fail(resolved, `${quoted(resolved.value)} lies beyond the limit, and was resolved.`);
  const reported = parts(result, 'messages').find(
    ({ value }) => at(value, 'code') === 'not_found' && namedIn(value, call).some((id) => rest.has(id)),
  );
  return reported ? fail(reported, 'An id beyond the limit is reported as not found.') : PASS;
}

const lookupCorrelated: Check = {
  id: 'ucp/location-lookup-correlated',
  level: 'error',
  rule: 'A lookup returns each location once, with the ids of the request that found it as its inputs, each once. One that is cut short says how many ids it took and left, and leaves those alone.',
  source: ucp('location/lookup > Batch Size'),
  advice:
    'Drop repeated ids, take the first ones up to your limit, and copy each id into the inputs of what it finds. In batch_limit_applied, state how many ids you processed and how many you left.',
  judge: onEach(locationCalls, (call) => {
    const { isLookup, result, locations, request } = call;
    if (!isLookup || !result) return undefined;
    const [asked, message] = [new Set(listAt(request.value, 'ids')), batchMessage(call)];
    return [
      distinct(parts(result, 'locations', 'id'), 'locations have the id'),
      locations.map((location) => distinct(parts(location, 'inputs', 'id'), 'inputs of a location have the id')),
      parts(result, 'locations', 'inputs', 'id').map((input) =>
        holds(asked.has(stringAt(input.value)), input, `The input ${quoted(input.value)} is no id of the request.`),
      ),
      // Beyond a limit, a location's own id may be left out while an alias finds it.
      message
        ? batchApplied(call, message, result)
        : locations.map((location) => {
            const [id, inputs] = [textAt(location.value, 'id'), texts(location, 'inputs', 'id')];
            // To have none is for the schema to report.
            const listed = inputs.length === 0 || !asked.has(id) || inputs.includes(id);
            return holds(
              listed,
              inside(location, 'inputs'),
              `${quoted(id)} was asked for, and is not in its own inputs.`,
            );
          }),
    ];
  }),
  faults: [
    faultIn(PROBE, 'batch-limit-unstated', 'The business cuts a long lookup short, and does not say where.', {
      response: [{ set: `$.messages[?@.code=='${BATCH_LIMIT_CODE}'].content`, to: 'Too many ids.' }],
    }),
  ],
};

export const RESULT_CHECKS: readonly Check[] = [matchCriteria, matchingReturned, lookupCorrelated];
