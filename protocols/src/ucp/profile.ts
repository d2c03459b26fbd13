import { listAt, stringAt } from '../json.ts';
import type { Capabilities, Service } from './model/profile.ts';
import { CAPABILITY, type CapabilityName, SHOPPING_SERVICE, UCP_VERSION } from './names.ts';

const BASE = `https://ucp.dev/${UCP_VERSION}`;

const DEFINITIONS: Record<CapabilityName, { page: string; schema: string; extends?: string | string[] }> = {
  [CAPABILITY.checkout]: { page: 'checkout', schema: 'checkout' },
  [CAPABILITY.cart]: { page: 'cart', schema: 'cart' },
  [CAPABILITY.order]: { page: 'order', schema: 'order' },
  [CAPABILITY.search]: { page: 'catalog/search', schema: 'catalog_search' },
  [CAPABILITY.lookup]: { page: 'catalog/lookup', schema: 'catalog_lookup' },
  [CAPABILITY.fulfillment]: { page: 'fulfillment', schema: 'fulfillment', extends: CAPABILITY.checkout },
  [CAPABILITY.discount]: { page: 'discount', schema: 'discount', extends: [CAPABILITY.checkout, CAPABILITY.cart] },
  [CAPABILITY.consent]: { page: 'buyer-consent', schema: 'buyer_consent', extends: CAPABILITY.checkout },
  [CAPABILITY.ap2]: { page: 'ap2-mandates', schema: 'ap2_mandate', extends: CAPABILITY.checkout },
};

/** What our parties speak unless told otherwise. */
export const DEFAULT_CAPABILITIES: readonly CapabilityName[] = [
  CAPABILITY.checkout,
  CAPABILITY.cart,
  CAPABILITY.order,
  CAPABILITY.search,
  CAPABILITY.lookup,
  CAPABILITY.fulfillment,
  CAPABILITY.discount,
];

export function capabilityRegistry(names: readonly CapabilityName[]): Capabilities {
  return Object.fromEntries(
    names.map((name) => {
      const { page, schema, ...parents } = DEFINITIONS[name];
      const links = { spec: `${BASE}/specification/${page}`, schema: `${BASE}/schemas/shopping/${schema}.json` };
      return [name, [{ version: UCP_VERSION, ...links, ...parents }]];
    }),
  );
}

const SERVICE_SCHEMAS = { rest: 'rest.openapi.json', mcp: 'mcp.openrpc.json', embedded: 'embedded.openrpc.json' };

export function serviceEntry(transport: Service['transport'], endpoint?: string): Service {
  const schema = transport === 'a2a' ? undefined : `${BASE}/services/shopping/${SERVICE_SCHEMAS[transport]}`;
  return { version: UCP_VERSION, spec: `${BASE}/specification/overview`, transport, schema, endpoint };
}

export function platformProfile(capabilities: readonly CapabilityName[], keys: readonly object[] = []): object {
  return {
    ucp: {
      version: UCP_VERSION,
      services: { [SHOPPING_SERVICE]: [serviceEntry('rest'), serviceEntry('a2a')] },
      capabilities: capabilityRegistry(capabilities),
      payment_handlers: {},
    },
    signing_keys: keys,
  };
}

/** Meets the hosting rules for profiles [overview > Hosting]. */
export const PROFILE_HEADERS = { 'content-type': 'application/json', 'cache-control': 'public, max-age=300' };

/** A business's endpoint for a transport, preferring an entry at the profile's own version. */
export function endpointOf(profile: unknown, transport: Service['transport']): string | undefined {
  const entries = listAt(profile, 'ucp', 'services', SHOPPING_SERVICE).filter(
    (entry) => stringAt(entry, 'transport') === transport,
  );
  const version = stringAt(profile, 'ucp', 'version');
  return stringAt(entries.find((entry) => stringAt(entry, 'version') === version) ?? entries[0], 'endpoint');
}
