import { at, type JsonObject, objectAt } from '@seamline/protocols/json';
import { platformProfile as platformSchema } from '@seamline/protocols/ucp/model/profile';
import { schemaIn } from '@seamline/protocols/ucp/model/schemas';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { DEFAULT_CAPABILITIES, platformProfile, publicKeysOf } from '@seamline/protocols/ucp/profile';
import { nameIn, type Release } from '@seamline/protocols/ucp/releases/release';
import { askForWebhooks, webhookUrlOf } from '@seamline/protocols/ucp/webhook';

/** With a release after it, stands for the profile URL of a platform that names only its release. */
export const NAMELESS = 'release:';

/**
 * For a profile that is invalid or does not even list checkout, a valid one with the usual capabilities. It keeps the
 * keys, the webhook and a wish for AP2.
 */
export function mendedProfile(document: JsonObject, release: Release): unknown {
  const lists = (name: string): boolean => at(document, 'ucp', 'capabilities', nameIn(release, name)) !== undefined;
  if (lists(CAPABILITY.checkout) && schemaIn(release, platformSchema).safeParse(document).success) return document;

  const keys = publicKeysOf(document).flatMap((key) => (at(key, 'kid') && at(key, 'kty') ? [objectAt(key)] : []));
  const profile = platformProfile([...DEFAULT_CAPABILITIES, ...[CAPABILITY.ap2].filter(lists)], keys);
  const webhookUrl = webhookUrlOf(document);
  if (webhookUrl !== undefined) askForWebhooks(profile, webhookUrl);
  return release.writeProfile(objectAt(profile));
}
