import { at, type JsonObject, type JsonPath, listAt, objectAt, stringAt } from '../json.ts';
import type { Capabilities, Service } from './model/profile.ts';
import { CAPABILITY, type CapabilityName, SHOPPING_SERVICE, UCP_VERSION } from './names.ts';
import { edit } from './releases/edit.ts';
import { BASE_RELEASE, DIALECTS, RELEASES, releaseOf } from './releases/index.ts';
import type { Release } from './releases/release.ts';

const TRANSPORTS: readonly string[] = ['rest', 'mcp', 'a2a', 'embedded'];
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
  CAPABILITY.consent,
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
      services: { [SHOPPING_SERVICE]: [serviceEntry('rest'), serviceEntry('mcp'), serviceEntry('a2a')] },
      capabilities: capabilityRegistry(capabilities),
      payment_handlers: {},
    },
    signing_keys: keys,
  };
}

/** Meets the hosting rules for profiles [overview > Hosting]. */
export const PROFILE_HEADERS = { 'content-type': 'application/json', 'cache-control': 'public, max-age=300' };

export interface ServiceOffer {
  transport: string;
  version?: string;
  endpoint?: string;
  /** Its place in the profile. */
  path: JsonPath;
}

/** The entries of a profile's service, by default shopping. In 2026-01-11 that is one object, with a member for each transport. */
export function serviceOffers(profile: unknown, name: string = SHOPPING_SERVICE): ServiceOffer[] {
  const path = ['ucp', 'services', name];
  const service = at(profile, ...path);
  const keys = Array.isArray(service) ? [...service.keys()] : TRANSPORTS.filter((transport) => at(service, transport));
  return keys.map((key) => ({
    transport: stringAt(service, key, 'transport') ?? String(key),
    version: stringAt(service, key, 'version') ?? stringAt(service, 'version'),
    endpoint: stringAt(service, key, 'endpoint'),
    path: [...path, key],
  }));
}

/** A business's endpoint for a transport, preferring an entry at the profile's own version. */
export function endpointOf(profile: unknown, transport: Service['transport'], service?: string): string | undefined {
  const offers = serviceOffers(profile, service).filter((offer) => offer.transport === transport);
  const version = stringAt(profile, 'ucp', 'version');
  return (offers.find((offer) => offer.version === version) ?? offers[0])?.endpoint;
}

/** A profile's public keys, unparsed: from the member that its release reads, or failing that from another release's. */
export function publicKeysOf(profile: unknown): unknown[] {
  const members = [releaseOf(profile), ...RELEASES].flatMap((release) => release?.keysMember ?? []);
  return members.map((member) => listAt(profile, member)).find((keys) => keys.length > 0) ?? [];
}

/** What a signature by the owner of a profile is verified with. */
export function trustIn(profile: unknown): { keys: unknown[]; strict: boolean } {
  return { keys: publicKeysOf(profile), strict: releaseOf(profile)?.strictSignatures ?? false };
}

/** Where a platform keeps its profile for a release. Each has a URL of its own, because businesses cache by URL. */
export function platformProfilePath(release: Release): string {
  return release === BASE_RELEASE ? '/profile.json' : `/profile-${release.name}.json`;
}

/** A platform's profile in each release, by path. With `novel`, each also offers the capabilities new in its release. */
export function platformProfiles(profile: object, novel = false): Map<string, JsonObject> {
  return new Map(
    DIALECTS.map((release) => {
      const written = release.writeProfile(objectAt(profile));
      const offering = edit(written, ['ucp', 'capabilities'], (own) => ({ ...own, ...(novel && release.novelties) }));
      return [platformProfilePath(release), objectAt(offering)];
    }),
  );
}
