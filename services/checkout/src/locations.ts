import type { HttpRequest } from '@seamline/protocols/http';
import { at, listAt, numberAt, objectAt, parseJson, stringAt } from '@seamline/protocols/json';
import { firstProblem } from '@seamline/protocols/shape';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { TransportError } from '@seamline/protocols/ucp/errors';
import {
  BATCH_LIMIT_CODE,
  criteriaMet,
  metresBetween,
  STANDARD_FILTERS,
  STANDARD_TARGETS,
} from '@seamline/protocols/ucp/locations';
import { schemaIn } from '@seamline/protocols/ucp/model/schemas';
import { NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { AUGUST_25 } from '@seamline/protocols/ucp/releases/2026-08-25/index';
import type { Query } from '@seamline/protocols/ucp/releases/release';
import { Hono } from 'hono';
import { jsonReply, type Reply } from './bindings/binding.ts';
import type { Business } from './business.ts';
import { callerDirectory } from './callers.ts';
import { failureOf } from './failures.ts';
import { problem } from './outcomes.ts';
import type { Shop } from './shop.ts';

export const LOCATIONS_PREFIX = '/common';

const PAGE_SIZE = 10;
const BATCH_SIZE = 20;
const SERVED_METRES = 25_000;
const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday'];

/** The stores lie a kilometre apart. Every other one has parking, and stays open past midnight. */
function locationsOf({ stores }: Shop): (Shop['stores'][number] & { geo: object })[] {
  return stores.map((store, index) => ({
    ...store,
    geo: { latitude: 39.8 + index * 0.009, longitude: -89.65 },
    timezone: 'America/Chicago',
    hours: WEEKDAYS.map((day) => ({ day, opens: '09:00', closes: index % 2 ? '01:00' : '18:00' })),
    amenities: {
      'dev.ucp.amenity.shopping.in_store_pickup': { description: 'Pickup at the counter' },
      ...(index % 2 === 1 && { 'dev.ucp.amenity.parking': { description: 'Parking' } }),
    },
  }));
}

/** The stores that meet every criterion of a request. All stores share one stock. */
function matching({ shop, inventory }: Business, request: unknown): ReturnType<typeof locationsOf> {
  const stocked = listAt(request, 'filters', 'items').every((id) => (inventory.get(String(id))?.stock ?? 0) > 0);
  const point = at(request, 'serves', 'point');
  const area = Object.entries(objectAt(request, 'serves', 'address'));
  return locationsOf(shop).filter(
    (one) =>
      stocked &&
      [...criteriaMet(one, request).values()].every(Boolean) &&
      (!point || metresBetween(point, one.geo) <= SERVED_METRES) &&
      area.every(([member, value]) => !value || at(one.address, member) === value),
  );
}

function search(business: Business, request: unknown): object {
  const words = (stringAt(request, 'query') ?? '').toLowerCase().split(/\s+/);
  const found = matching(business, request).filter(({ name, address }) =>
    words.every((word) => `store ${name} ${Object.values(address).join(' ')}`.toLowerCase().includes(word)),
  );
  const start = Number.parseInt(stringAt(request, 'pagination', 'cursor') ?? '', 10) || 0;
  const end = start + (numberAt(request, 'pagination', 'limit') ?? PAGE_SIZE);
  const has_next_page = end < found.length;
  return {
    locations: found.slice(start, end),
    pagination: { has_next_page, cursor: has_next_page ? String(end) : undefined },
  };
}

function lookup(business: Business, request: unknown): object {
  const ids = [...new Set(listAt(request, 'ids'))];
  const taken = ids.slice(0, BATCH_SIZE);
  const content = `The first ${BATCH_SIZE} ids were processed, and ${ids.length - BATCH_SIZE} were not.`;
  return {
    locations: matching(business, request).flatMap((one) =>
      taken.includes(one.id) ? { ...one, inputs: [{ id: one.id }] } : [],
    ),
    messages: ids.length > BATCH_SIZE ? [{ type: 'info', code: BATCH_LIMIT_CODE, content }] : undefined,
  };
}

/** To ignore a criterion would broaden the results [location/search > Serves, Search Filters]. */
function parsed({ request: schema }: Query, body: string | undefined): unknown {
  const { data, error } = schemaIn(AUGUST_25, schema).safeParse(parseJson(body));
  if (error) throw new TransportError('invalid_request', firstProblem(error));
  const unknown = [
    ...Object.keys(objectAt(data, 'filters')).filter((name) => !STANDARD_FILTERS.includes(name)),
    ...Object.keys(objectAt(data, 'serves')).filter((name) => !STANDARD_TARGETS.includes(name)),
  ];
  if (unknown.length > 0)
    throw new TransportError('invalid_request', `This shop cannot select by ${unknown.join(', ')}.`);
  return data;
}

/** The search and the lookup of stores, over REST. */
export function locationRoutes(business: Business): Hono {
  const callerOf = callerDirectory(business);
  const { version, queries } = AUGUST_25;

  async function answer(capability: string, query: Query, http: HttpRequest): Promise<Reply> {
    // The stores are as public as the catalog.
    const profileUrl = profileUrlIn(http.headers['ucp-agent']);
    const { negotiated } = await callerOf({ http, profileUrl, operation: 'search_catalog', parameters: '' });
    if (!negotiated.has(capability)) {
      const refusal = problem(
        'capabilities_incompatible',
        `We do not share ${capability}.`,
        undefined,
        'unrecoverable',
      );
      return jsonReply(200, { ucp: { version, status: 'error' }, messages: [refusal] });
    }
    const result = (capability === NEW_CAPABILITY.locationSearch ? search : lookup)(business, parsed(query, http.body));
    return jsonReply(200, { ucp: { version, capabilities: { [capability]: [{ version }] } }, ...result });
  }

  const app = new Hono();
  for (const [capability, query] of Object.entries(queries))
    app.post(LOCATIONS_PREFIX + query.path, async (c) => {
      const http = { method: 'POST', url: c.req.url, headers: c.req.header(), body: await c.req.text() };
      const reply = await answer(capability, query, http).catch((error: unknown) => {
        const { status, body, headers } = failureOf(error);
        return jsonReply(status, body, headers);
      });
      return new Response(reply.body, reply);
    });
  return app;
}
