import { at, type JsonObject, listAt, numberAt, objectAt, stringAt } from '@seamline/protocols/json';
import { metresBetween } from '@seamline/protocols/ucp/locations';
import { NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import * as z from 'zod';
import { UNKNOWN_ITEM } from '../../testbed/sample.ts';
import { askLocations } from '../steps/locations.ts';
import { type StepKind, stepKind } from '../steps/step.ts';

const HOUR_MS = 3_600_000;
const LONG_BATCH = 120;

/** Criteria on either side of what a known location meets. */
function criteriaAround(location: unknown, now: number): JsonObject[] {
  const center = {
    latitude: (numberAt(location, 'geo', 'latitude') ?? 0) * 0.998,
    longitude: numberAt(location, 'geo', 'longitude') ?? 0,
  };
  const metres = metresBetween(center, at(location, 'geo')) || 1000;
  // Nineteen hours apart, these fall on days and on nights, at the weekend too.
  const instants = Array.from({ length: 8 }, (_, turn) => new Date(now + turn * 19 * HOUR_MS).toISOString());
  const [amenity = 'dev.ucp.amenity.parking'] = Object.keys(objectAt(location, 'amenities'));
  return [
    ...[Math.max(metres - 1, 0), metres + 1, 20_000_000].map((max) => ({ distance: { center, max } })),
    ...instants.map((open_at) => ({ filters: { hours: { open_at } } })),
    ...[[amenity], [amenity, 'example.seamline.no_such_amenity']].map((amenities) => ({ filters: { amenities } })),
    { filters: { items: [UNKNOWN_ITEM] } },
  ];
}

const UNANSWERABLE: readonly JsonObject[] = [
  { filters: { seamline_no_such_filter: true } },
  { serves: { 'example.seamline.no_such_target': 'here' } },
  { serves: {}, context: { address_country: 'US' } },
  { distance: { max: 1000 }, context: { address_country: 'US', postal_code: '62701' } },
];

export const ucpLocationCriteria: StepKind = stepKind(
  {
    'ucp.location_criteria': z
      .literal('all')
      .describe(
        'Searches and looks up locations by criteria on either side of a known one, and by some that have to be refused. The result is {sent}',
      ),
  },
  async (_, context) => {
    const { profile, release } = await context.assistant.discovery.agreement();
    let sent = 0;
    async function ask(capability: string, body: object, deliberate?: boolean): Promise<unknown> {
      const query = at(capabilitiesIn(profile), capability) ? release.queries[capability] : undefined;
      if (query) sent++;
      return query && (await askLocations(context, query, body, deliberate)).body;
    }
    const { locationSearch: search, locationLookup: lookup } = NEW_CAPABILITY;
    const found = listAt(await ask(search, {}), 'locations');
    const [first = 'no-such-location', ...others] = found.slice(0, 3).flatMap((one) => stringAt(one, 'id') ?? []);
    const criteria = criteriaAround(found[0], context.testbed.clock());
    for (const one of criteria) await ask(search, one);
    await ask(search, { ...criteria[0], query: stringAt(found[0], 'name') });
    const cursor = stringAt(await ask(search, { pagination: { limit: 1 } }), 'pagination', 'cursor');
    if (cursor) await ask(search, { pagination: { limit: 1, cursor } });
    for (const one of criteria.slice(0, 5)) await ask(lookup, { ids: [first, ...others], ...one });
    const unknown = Array.from({ length: LONG_BATCH }, (_, serial) => `no-such-location-${serial}`);
    await ask(lookup, { ids: [first, first, unknown[0]] });
    await ask(lookup, { ids: [first, ...unknown, ...others] });
    for (const one of UNANSWERABLE) await ask(search, one, true);
    await ask(lookup, { ids: [first], ...UNANSWERABLE[0] }, true);
    return { value: { sent } };
  },
);
