import { type JsonObject, stringAt } from '../../json.ts';
import { BASE_RELEASE, RELEASES, releaseOf } from './index.ts';
import type { Release } from './release.ts';

/** The release in which a platform will speak, and the business's profile for it. */
export interface Agreement {
  release: Release;
  profile: JsonObject;
}

export interface Preference {
  /** Spoken whether or not the business serves it. */
  pinned?: Release;
  /** Spoken if the business serves it. */
  preferred?: Release;
}

/**
 * Goes from the profile at the well-known path to the one for a release that both sides have [overview > Protocol
 * Version]: the business's own, or else the newest of its `supported_versions`. With none in common the platform
 * speaks the base release, and the business can answer `version_unsupported`.
 */
export async function agree(
  root: JsonObject,
  fetchProfile: (url: string) => Promise<JsonObject>,
  { pinned, preferred }: Preference = {},
): Promise<Agreement> {
  const own = releaseOf(root);
  const urlOf = ({ version }: Release): string | undefined => stringAt(root, 'ucp', 'supported_versions', version);
  const served = [preferred, own, ...RELEASES].find((one) => one && (one.version === own?.version || urlOf(one)));
  const release = pinned ?? served ?? BASE_RELEASE;
  if (own?.version === release.version) return { release: own, profile: root };
  const url = urlOf(release);
  if (!url) return { release, profile: root };
  const profile = await fetchProfile(url);
  const stated = releaseOf(profile);
  return { release: stated?.version === release.version ? stated : release, profile };
}
