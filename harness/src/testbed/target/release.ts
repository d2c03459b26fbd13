import { getJson, type Transport } from '@seamline/protocols/http';
import { type JsonObject, objectAt, parseJson, stringAt } from '@seamline/protocols/json';
import { enveloped } from '@seamline/protocols/ucp/bare-profile';
import { agree } from '@seamline/protocols/ucp/releases/choose';
import { releaseDated, releaseOf } from '@seamline/protocols/ucp/releases/index';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import { SetupError } from '../../core/errors.ts';
import type { Target } from './target.ts';

/** The release that the user chose, by name or with the profile that they host. */
export function chosenRelease({ config, hosted }: Target): Release | undefined {
  return releaseDated(config.assistant.release) ?? releaseOf(hosted);
}

/** The dates of the releases that a profile serves, its own first. */
export function releasesIn(profile: unknown): string[] {
  const own = stringAt(profile, 'ucp', 'version');
  return [...(own ? [own] : []), ...Object.keys(objectAt(profile, 'ucp', 'supported_versions'))];
}

/** The business's profile for the release in which it will be met. Each release may offer other things. */
export async function agreedProfile(target: Target, send: Transport): Promise<JsonObject> {
  const root = objectAt(target.checkout?.document);
  const { release } = target.config.assistant;
  if (release && !releasesIn(root).includes(release))
    throw new SetupError(
      `The business does not serve ${release}. It serves: ${releasesIn(root).join(', ') || 'none'}.`,
    );
  const hosted = stringAt(target.hosted, 'ucp', 'version');
  if (release && hosted && hosted !== release)
    throw new SetupError(
      `The profile at assistant.profileUrl is for ${hosted}. Host the one of \`seamline init --release ${release}\`.`,
    );
  const fetchProfile = async (url: string): Promise<JsonObject> => {
    const profile = enveloped(parseJson((await send(getJson(url))).body));
    return releaseOf(profile) ? objectAt(profile) : root;
  };
  // A profile that cannot be had is for the probes to report.
  return (await agree(root, (url) => fetchProfile(url).catch(() => root), { preferred: chosenRelease(target) }))
    .profile;
}
