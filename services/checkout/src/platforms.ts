import { getJson, isSecureUrl, isSuccess } from '@seamline/protocols/http';
import { parseJson } from '@seamline/protocols/json';
import { records } from '@seamline/protocols/records';
import { firstProblem } from '@seamline/protocols/shape';
import { TransportError } from '@seamline/protocols/ucp/errors';
import { type BusinessProfile, type PlatformProfile, platformProfile } from '@seamline/protocols/ucp/model/profile';
import { type Intersection, intersect } from '@seamline/protocols/ucp/negotiate';
import type { CheckoutOptions } from './business.ts';

export interface Platform {
  profileUrl: string;
  profile: PlatformProfile;
  negotiated: Intersection;
}

const PROFILE_LIFETIME_MS = 60_000;

/** Fetches, validates and caches the profiles of platforms, and negotiates with each [overview > Fetching]. */
export function platformDirectory(
  { transport, clock }: CheckoutOptions,
  own: BusinessProfile,
): (profileUrl: string | undefined) => Promise<Platform> {
  const cache = records<{ fetchedAt: number; platform: Promise<Platform> }>();

  async function meet(profileUrl: string): Promise<Platform> {
    const response = await transport(getJson(profileUrl)).catch(() => undefined);
    if (!response || !isSuccess(response.status)) {
      const outcome = response ? `answered ${response.status}` : 'did not answer';
      throw new TransportError('profile_unreachable', `The platform's profile at ${profileUrl} ${outcome}.`);
    }
    const parsed = platformProfile.safeParse(parseJson(response.body));
    if (!parsed.success) {
      throw new TransportError('profile_malformed', `The platform's profile is invalid. ${firstProblem(parsed.error)}`);
    }
    const { version, capabilities } = parsed.data.ucp;
    if (version !== own.ucp.version) {
      throw new TransportError('version_unsupported', `This business speaks UCP ${own.ucp.version}, not ${version}.`);
    }
    return { profileUrl, profile: parsed.data, negotiated: intersect(own.ucp.capabilities, capabilities) };
  }

  return (profileUrl) => {
    if (profileUrl === undefined || !isSecureUrl(profileUrl)) {
      throw new TransportError('invalid_profile_url', 'Send UCP-Agent: profile="https://…" with your profile\'s URL.');
    }
    const known = cache.get(profileUrl);
    if (known && clock() - known.fetchedAt < PROFILE_LIFETIME_MS) return known.platform;
    const platform = meet(profileUrl);
    cache.set(profileUrl, { fetchedAt: clock(), platform });
    platform.catch(() => cache.delete(profileUrl));
    return platform;
  };
}
