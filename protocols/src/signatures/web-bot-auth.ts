import { randomBytes } from 'node:crypto';
import { type BareItem, serializeDictionary, Token } from 'structured-headers';

export const BOT_AUTH_TAG = 'web-bot-auth';
const LIFETIME_S = 300;

export interface BotAuth {
  /** The signer's profile, which is a JWK Set too. */
  profileUrl: string;
  /** Milliseconds since 1970. */
  now: number;
}

/** The `Signature-Agent` header for the signature with this label [signatures > WBA Interop]. */
export function signatureAgent(label: string, { profileUrl }: BotAuth): string {
  return serializeDictionary({ [label]: [profileUrl, new Map([['type', new Token('jwks_uri')]])] });
}

export function botAuthParameters({ now }: BotAuth): Record<string, BareItem> {
  const created = Math.floor(now / 1000);
  return { created, expires: created + LIFETIME_S, nonce: randomBytes(64).toString('base64'), tag: BOT_AUTH_TAG };
}
