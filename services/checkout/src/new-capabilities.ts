import { objectAt } from '@seamline/protocols/json';
import type { Capabilities, Service } from '@seamline/protocols/ucp/model/profile';
import { CAPABILITY, NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { AUGUST_25 } from '@seamline/protocols/ucp/releases/2026-08-25/index';
import { Hono } from 'hono';
import type { Business, CheckoutOptions } from './business.ts';
import type { Extra } from './extras.ts';
import { LOCATIONS_PREFIX, locationRoutes } from './locations.ts';
import { bankRoutes } from './payment/authentication.ts';
import { COMBINATIONS } from './payment/split.ts';
import { PERMALINK_PATH, permalinkRoutes } from './permalinks.ts';

const { version, novelties } = AUGUST_25;

function entry(name: string, members?: object): Capabilities {
  return { [name]: [{ version, ...objectAt(novelties, name, 0), ...members }] };
}

/** The capabilities of 2026-08-25 that are switched on. They bear that date, so no older profile lists them. */
export function newCapabilities({ url, extras = [] }: CheckoutOptions): Capabilities {
  const byExtra: Partial<Record<Extra, Capabilities>> = {
    'payment-authentication': entry(NEW_CAPABILITY.authentication),
    'payment-terms': entry(NEW_CAPABILITY.terms),
    'split-payments': entry(NEW_CAPABILITY.split, { config: { allowed_combinations: COMBINATIONS } }),
    loyalty: entry(NEW_CAPABILITY.loyalty, { extends: [CAPABILITY.cart, CAPABILITY.checkout] }),
    permalink: entry(NEW_CAPABILITY.permalink, { config: { endpoint: url + PERMALINK_PATH } }),
    locations: { ...entry(NEW_CAPABILITY.locationSearch), ...entry(NEW_CAPABILITY.locationLookup) },
  };
  return Object.assign({}, ...extras.map((extra) => byExtra[extra]));
}

export function newServices({ url, extras }: CheckoutOptions): Record<string, Service[]> {
  const site = `https://ucp.dev/${version}`;
  const links = { spec: `${site}/specification/overview`, schema: `${site}/services/common/rest.openapi.json` };
  const rest: Service = { version, ...links, transport: 'rest', endpoint: url + LOCATIONS_PREFIX };
  return extras?.includes('locations') ? { 'dev.ucp.common': [rest] } : {};
}

export function newRoutes(business: Business): Hono {
  const byExtra: Partial<Record<Extra, (business: Business) => Hono>> = {
    'payment-authentication': bankRoutes,
    permalink: permalinkRoutes,
    locations: locationRoutes,
  };
  const routes = (business.extras ?? []).flatMap((extra) => byExtra[extra]?.(business) ?? []);
  return routes.reduce((app, one) => app.route('/', one), new Hono());
}
