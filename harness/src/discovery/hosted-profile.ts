import { getJson, isSuccess, type Transport } from '@seamline/protocols/http';
import { at, isObject, type JsonObject, parseJson } from '@seamline/protocols/json';
import { publicKeysOf } from '@seamline/protocols/ucp/profile';
import type { Config } from '../core/config/format.ts';
import { readSigningKey } from '../core/config/keys.ts';
import { messageOf, SetupError } from '../core/errors.ts';

/** The assistant's profile as the user hosts it. Whatever keeps a business from using it is said once, here. */
export async function hostedProfile(
  { profileUrl, key }: Config['assistant'],
  send: Transport,
): Promise<JsonObject | undefined> {
  if (!profileUrl) return undefined;
  const unusable = (why: string): SetupError =>
    new SetupError(
      `assistant.profileUrl cannot be used: ${why}.\nHost there the profile that \`seamline init\` writes, and name its key in assistant.key.`,
    );
  const { status, body } = await send(getJson(profileUrl)).catch((error: unknown) => {
    throw unusable(messageOf(error));
  });
  const profile = parseJson(body);
  if (!isSuccess(status) || !isObject(profile) || !profile.ucp)
    throw unusable(`${profileUrl} answered ${status}, and no UCP profile`);
  const kid = key && readSigningKey(key).kid;
  if (!kid || !publicKeysOf(profile).some((listed) => at(listed, 'kid') === kid))
    throw unusable('it does not list the key of assistant.key');
  return profile;
}
