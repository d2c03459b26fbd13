import { at, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { platformProfile as platformSchema } from '@seamline/protocols/ucp/model/profile';
import { schemaIn } from '@seamline/protocols/ucp/model/schemas';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { DEFAULT_CAPABILITIES, platformProfile, publicKeysOf } from '@seamline/protocols/ucp/profile';
import { nameIn, type Release } from '@seamline/protocols/ucp/releases/release';
import { askForWebhooks, webhookUrlOf } from '@seamline/protocols/ucp/webhook';

/**
 * A valid profile for what a flawed one seems to mean: its keys, its webhook and the capabilities that it names. One
 * that does not even name checkout gets all the usual ones.
 */
export function mendedProfile(document: unknown, release: Release): unknown {
  const listed = listAt(document, 'ucp', 'capabilities').map((entry) => stringAt(entry, 'name'));
  const named = new Set([...listed, ...Object.keys(objectAt(document, 'ucp', 'capabilities'))]);
  if (named.has(CAPABILITY.checkout) && schemaIn(release, platformSchema).safeParse(document).success) return document;
  const capabilities = named.has(CAPABILITY.checkout)
    ? Object.values(CAPABILITY).filter((name) => named.has(nameIn(release, name)))
    : DEFAULT_CAPABILITIES;
  const keys = publicKeysOf(document).flatMap((key) => (at(key, 'kid') && at(key, 'kty') ? [objectAt(key)] : []));
  const profile = platformProfile(capabilities, keys);
  const webhookUrl = webhookUrlOf(document);
  if (webhookUrl !== undefined) askForWebhooks(profile, webhookUrl);
  return release.writeProfile(objectAt(profile));
}
