import { unescape as decodePercent } from 'node:querystring';
import { isSecureUrl } from '@seamline/protocols/http';
import { CALLBACK_PATH } from '@seamline/protocols/oauth/names';
import { challengeOf, isSameRedirect } from '@seamline/protocols/oauth/wire';
import { OAuthError } from './errors.ts';
import type { IdentityOptions } from './options.ts';

/** A platform needs no registration: its client id is the URL of its UCP profile, and it is called back at that origin. */
export function mayRedirect(clientId: string, redirectUri: string): boolean {
  return isSecureUrl(clientId) && isSameRedirect(new URL(CALLBACK_PATH, clientId).href, redirectUri);
}

/** The client behind a request to the token, revocation or introspection endpoint [RFC 6749 §2.3]. */
export function authenticate({ secrets }: IdentityOptions, authorization?: string, named = ''): string {
  if (authorization === undefined) {
    if (isSecureUrl(named) && !secrets.has(named)) return named;
    throw new OAuthError('invalid_client', "Send the URL of your platform's profile as client_id.");
  }
  const pair = Buffer.from(/^Basic +(\S+)$/i.exec(authorization)?.[1] ?? '', 'base64').toString();
  const [id = '', secret = ''] = pair.split(':').map((part) => decodePercent(part.replaceAll('+', ' ')));
  const known = secrets.get(id);
  // Digests are compared, so that the time taken says nothing about the secret.
  if (known !== undefined && challengeOf(known) === challengeOf(secret)) return id;
  throw new OAuthError('invalid_client', 'The client id or secret is wrong.');
}
