import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@seamline/protocols/json';
import type { SigningKey } from '@seamline/protocols/signatures/keys';
import { ucpExtensionIn } from '@seamline/protocols/ucp/a2a-binding';
import {
  DEFAULT_CAPABILITIES,
  platformProfile,
  platformProfilePath,
  platformProfiles,
} from '@seamline/protocols/ucp/profile';
import type { Preference } from '@seamline/protocols/ucp/releases/choose';
import { BASE_RELEASE, releaseDated } from '@seamline/protocols/ucp/releases/index';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import { askForWebhooks } from '@seamline/protocols/ucp/webhook';
import type { TestbedOptions } from '../options.ts';
import { chosenRelease } from '../target/release.ts';
import { WEBHOOK_PATH } from './inbox.ts';
import { otherKey, type ProfileVariant, variantUrl } from './profile-variant.ts';

/** How the assistant presents itself to a business. */
export interface Presentation {
  /** What its own listener serves, by path. */
  served: Map<string, JsonObject>;
  /** The same by URL, or the profile that the user hosts. */
  published: Map<string, JsonObject>;
  url: string;
  preference: Preference;
  variantUrl(variant: ProfileVariant, release: Release): string;
}

/** Another's business outlives this testbed and caches by URL, so a port that is used again must not repeat a URL. */
function queryFor(...content: unknown[]): string {
  return `?v=${createHash('sha256').update(JSON.stringify(content)).digest('hex').slice(0, 8)}`;
}

export function presentAssistant(origin: string, key: SigningKey, options: TestbedOptions): Presentation {
  const { target, release, assistantCapabilities = DEFAULT_CAPABILITIES } = options;
  const profile = platformProfile(assistantCapabilities, key.published);
  askForWebhooks(profile, origin + WEBHOOK_PATH);
  const served = platformProfiles(profile, true);
  const usual = isDeepStrictEqual(assistantCapabilities, DEFAULT_CAPABILITIES);
  const { profileUrl, key: keyFile } = target?.config.assistant ?? {};
  // Another's business is met in its own release, unless the user has chosen one.
  const preferred = (target && chosenRelease(target)) ?? (target?.checkout ? undefined : BASE_RELEASE);
  // A variant may list keys that last only as long as this process.
  const urlOf: Presentation['variantUrl'] = (variant, spoken) =>
    variantUrl(origin, variant, spoken) + (target?.checkout ? queryFor(profile, variant.keys && otherKey().kid) : '');
  if (profileUrl && target?.hosted && usual && !release) {
    const published = new Map([[profileUrl, target.hosted]]);
    return { served, published, url: profileUrl, preference: { preferred }, variantUrl: urlOf };
  }

  const mayChange = target?.checkout && !(keyFile && usual);
  const query = mayChange ? queryFor(profile) : '';
  const cardRelease = target?.checkout
    ? undefined
    : ucpExtensionIn(target?.agent?.document, (preferred ?? BASE_RELEASE).version)?.version;
  // An agent alone is met in the release of its card, from the first request on.
  const pinned = releaseDated(release ?? cardRelease);
  return {
    served,
    published: new Map([...served].map(([path, one]) => [origin + path + query, one])),
    url: origin + platformProfilePath((cardRelease && pinned) || BASE_RELEASE) + query,
    preference: { pinned, preferred },
    variantUrl: urlOf,
  };
}
