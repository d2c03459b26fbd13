import { getJson, isSecureUrl, isSuccess } from '@seamline/protocols/http';
import { at, isObject, listAt, parseJson, stringAt } from '@seamline/protocols/json';
import { firstProblem } from '@seamline/protocols/shape';
import { type ProfileCache, profileCache } from '@seamline/protocols/signatures/profile-cache';
import { TransportError } from '@seamline/protocols/ucp/errors';
import { version } from '@seamline/protocols/ucp/model/primitives';
import { type BusinessProfile, platformProfile } from '@seamline/protocols/ucp/model/profile';
import { schemaIn } from '@seamline/protocols/ucp/model/schemas';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { type Intersection, negotiate } from '@seamline/protocols/ucp/negotiate';
import { trustIn } from '@seamline/protocols/ucp/profile';
import { BASE_RELEASE, SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import { nameIn, type Release } from '@seamline/protocols/ucp/releases/release';
import type { CheckoutOptions } from './business.ts';
import { mendedProfile, NAMELESS } from './lenient/profile.ts';

export interface Platform {
  profileUrl: string;
  /** Valid, and in the shape of its own release. */
  profile: unknown;
  release: Release;
  /** By their names in the base release, which is all that the operations know. */
  negotiated: Intersection;
  /** It can show several groups for one method [fulfillment > Platform Profile]. */
  takesGroups: boolean;
}

/** Validates a platform's profile by its own release, and negotiates in that release. */
function agreeWith(fetched: unknown, own: BusinessProfile, lenient?: boolean): Omit<Platform, 'profileUrl'> {
  const stated = stringAt(fetched, 'ucp', 'version');
  const release = SERVED_RELEASES.find((one) => one.version === stated);
  if (!release && version.safeParse(stated).success) {
    const served = SERVED_RELEASES.map((one) => one.version).join(' and ');
    throw new TransportError('version_unsupported', `This business speaks UCP ${served}, not ${stated}.`);
  }
  const spoken = release ?? BASE_RELEASE;
  const document = lenient && isObject(fetched) ? mendedProfile(fetched, spoken) : fetched;
  const parsed = schemaIn(spoken, platformProfile).safeParse(document);
  if (!parsed.success) {
    throw new TransportError('profile_malformed', `The platform's profile is invalid. ${firstProblem(parsed.error)}`);
  }
  const shared = negotiate(spoken.writeProfile(own), document);
  const negotiated = Object.keys(own.ucp.capabilities ?? {}).flatMap((name) => {
    const entry = shared.get(nameIn(spoken, name));
    return entry ? [[name, entry] as const] : [];
  });
  const takesGroups = listAt(document, 'ucp', 'capabilities', CAPABILITY.fulfillment).some(
    (entry) => at(entry, 'config', 'supports_multi_group') === true,
  );
  return { profile: parsed.data, release: spoken, negotiated: new Map(negotiated), takesGroups };
}

/** Fetches, validates and caches the profiles of platforms, and negotiates with each [overview > Fetching]. */
export function platformDirectory(
  { transport, clock, lenient }: CheckoutOptions,
  own: BusinessProfile,
): ProfileCache<Platform> {
  async function meet(profileUrl: string): Promise<Platform> {
    if (lenient && profileUrl.startsWith(NAMELESS)) {
      return { profileUrl, ...agreeWith({ ucp: { version: profileUrl.slice(NAMELESS.length) } }, own, lenient) };
    }
    if (!isSecureUrl(profileUrl)) {
      throw new TransportError('invalid_profile_url', 'Send UCP-Agent: profile="https://…" with your profile\'s URL.');
    }
    const response = await transport(getJson(profileUrl)).catch(() => undefined);
    if (!response || !isSuccess(response.status)) {
      const outcome = response ? `answered ${response.status}` : 'did not answer';
      throw new TransportError('profile_unreachable', `The platform's profile at ${profileUrl} ${outcome}.`);
    }
    return { profileUrl, ...agreeWith(parseJson(response.body), own, lenient) };
  }

  return profileCache(meet, ({ profile }) => trustIn(profile), clock);
}
