import { type JsonObject, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { identityCapability } from '@seamline/protocols/oauth/scopes';
import type { BusinessProfile } from '@seamline/protocols/ucp/model/profile';
import { CAPABILITY, PROFILE_PATH, SHOPPING_SERVICE, UCP_VERSION } from '@seamline/protocols/ucp/names';
import { capabilityRegistry, serviceEntry } from '@seamline/protocols/ucp/profile';
import { SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import { AGE_CHECK_CAPABILITY } from './age-check.ts';
import type { CheckoutOptions } from './business.ts';
import { POINTS_CAPABILITY } from './extras.ts';
import { FULFILLMENT_CONFIG } from './fulfillment/delivery.ts';
import { newCapabilities, newServices } from './new-capabilities.ts';
import { paymentHandlers } from './payments.ts';

export const REST_PREFIX = '/ucp';
export const MCP_PATH = '/mcp';

export function profileOf(options: CheckoutOptions): BusinessProfile {
  const { url, cardUrl, capabilities, key, linking, extras } = options;
  const services = [
    serviceEntry('rest', url + REST_PREFIX),
    serviceEntry('mcp', url + MCP_PATH),
    serviceEntry('embedded'),
    ...(cardUrl ? [serviceEntry('a2a', cardUrl)] : []),
  ];
  const registry = capabilityRegistry(capabilities);
  for (const entry of registry[CAPABILITY.fulfillment] ?? []) entry.config = FULFILLMENT_CONFIG;
  return {
    ucp: {
      version: UCP_VERSION,
      services: { [SHOPPING_SERVICE]: services, ...newServices(options) },
      capabilities: {
        ...registry,
        ...(extras?.includes('vendor-extension') && POINTS_CAPABILITY),
        ...(extras?.includes('actions') && AGE_CHECK_CAPABILITY),
        ...(linking && identityCapability(linking.gates, linking.providers)),
        ...newCapabilities(options),
      },
      payment_handlers: paymentHandlers(extras?.includes('split-payments')),
    },
    signing_keys: key.published,
  };
}

const [NEWEST, ...OLDER] = SERVED_RELEASES;

/** Where the profile of a release is served: the newest at the well-known path, the others below it. */
export function profilePath(release: Release): string {
  return release === NEWEST ? PROFILE_PATH : `${PROFILE_PATH}/${release.version}`;
}

function withNewestEntryFirst(profile: JsonObject): JsonObject {
  const entries = (from: JsonObject): unknown[] => listAt(from, 'ucp', 'services', SHOPPING_SERVICE);
  const services = { [SHOPPING_SERVICE]: [entries(NEWEST.writeProfile(profile))[0], ...entries(profile)] };
  return { ...profile, ucp: { ...objectAt(profile, 'ucp'), services } };
}

/** What came with a later release has no place in the profile of an earlier one. */
function withoutLater(profile: JsonObject, { version }: Release): JsonObject {
  const kept = (registry: string): JsonObject =>
    Object.fromEntries(
      Object.entries(objectAt(profile, 'ucp', registry)).filter(
        ([, entries]) => (stringAt(entries, 0, 'version') ?? '') <= version,
      ),
    );
  return {
    ...profile,
    ucp: { ...objectAt(profile, 'ucp'), services: kept('services'), capabilities: kept('capabilities') },
  };
}

/** The profile in a release. The newest leads to the others [overview > Protocol Version]. */
export function profileIn(release: Release, profile: BusinessProfile, { url, extras }: CheckoutOptions): JsonObject {
  const written = release.writeProfile(withoutLater(profile, release));
  if (release !== NEWEST) return extras?.includes('mixed-entries') ? withNewestEntryFirst(written) : written;
  const supported_versions = Object.fromEntries(OLDER.map((older) => [older.version, url + profilePath(older)]));
  return { ...written, ucp: { ...objectAt(written, 'ucp'), supported_versions } };
}
