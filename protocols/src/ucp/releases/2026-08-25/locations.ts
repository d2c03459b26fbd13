import * as z from 'zod';
import * as catalog from '../../model/catalog.ts';
import {
  address,
  alsoMeets,
  circumstances,
  dateTime,
  distinct,
  locality,
  messages,
  reverseDomain,
  strings,
  text,
} from '../../model/primitives.ts';
import { metadata } from '../../model/profile.ts';
import type { Query } from '../release.ts';

const geo = z.object({ latitude: z.number().min(-90).max(90), longitude: z.number().min(-180).max(180) });
const time = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'Expected a time such as 09:30');
const day = z.enum(['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday']);

/** Without hours, the place is closed on those days. */
const exception = z
  .object({
    valid_from: z.iso.date(),
    valid_through: z.iso.date(),
    title: text,
    opens: time.optional(),
    closes: time.optional(),
  })
  .refine(({ opens, closes }) => !opens === !closes, 'Expected both opens and closes, or neither');

const place = z.object({
  id: z.string(),
  name: z.string(),
  address: address.optional(),
  geo: geo.optional(),
  amenities: z.record(reverseDomain, z.object({ description: z.string().min(1) })).optional(),
  hours: z.array(z.object({ day, opens: time, closes: time })).optional(),
  exception_hours: z.array(exception).optional(),
  timezone: text,
});

const zoned = alsoMeets(z.object({ timezone: z.string() }), (one) =>
  ['hours', 'exception_hours'].some((member) => member in Object(one)),
);

const area = locality.refine(
  (one) => Boolean(one.address_country || one.address_region || one.postal_code),
  'Expected a country, a region or a postal code',
);

/** One target, in a form of the spec's or under the name of an extension. */
const serves = z
  .record(z.union([z.enum(['point', 'address']), reverseDomain]), z.unknown())
  .check(alsoMeets(z.object({ point: geo.optional(), address: area.optional() })))
  .refine((forms) => Object.keys(forms).length === 1, 'Expected exactly one target');

const criteria = z.object({
  context: circumstances.context,
  signals: circumstances.signals,
  distance: z.object({ center: geo, max: z.number().min(0) }).optional(),
  serves: serves.optional(),
  filters: z
    .looseObject({
      hours: z.object({ open_at: dateTime }).optional(),
      amenities: z.array(reverseDomain).optional(),
      items: z.array(z.string().min(1)).min(1).refine(distinct, 'Expected each item once').optional(),
    })
    .optional(),
});

const answer = z.object({ ucp: metadata, messages });
const matched = place.extend({ inputs: z.array(z.object({ id: z.string() })).min(1) });
const common = { service: 'dev.ucp.common', argument: 'location' };

export const LOCATION_SEARCH: Query = {
  ...common,
  operation: 'search_locations',
  path: '/locations/search',
  request: criteria.extend({ query: text, pagination: catalog.searchRequest.shape.pagination }),
  response: answer.extend({
    locations: z.array(place.check(zoned)),
    pagination: catalog.searchResponse.shape.pagination,
  }),
};

export const LOCATION_LOOKUP: Query = {
  ...common,
  operation: 'lookup_locations',
  path: '/locations/lookup',
  request: criteria.extend({ ids: strings.min(1) }),
  response: answer.extend({ locations: z.array(matched.check(zoned)) }),
};
