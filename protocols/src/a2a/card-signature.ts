import { isObject, type JsonObject, listAt, stringAt } from '../json.ts';
import { signJws } from '../signatures/jws.ts';
import { encoded, partOf } from '../signatures/jws-parts.ts';
import type { SigningKey } from '../signatures/keys.ts';
import { type CardForm, canonicalCard } from './card-forms.ts';

export interface CardSigning {
  form?: CardForm;
  /** Members to set in the protected header. `undefined` leaves one out. */
  header?: JsonObject;
}

export async function signCard(
  card: JsonObject,
  key: SigningKey,
  jku: string,
  { form = 'spec', header }: CardSigning = {},
): Promise<JsonObject> {
  const stated = { alg: key.alg, typ: 'JOSE', kid: key.kid, jku, ...header };
  // `jose` signs no header with a false `alg` or an unknown `crit`, so a fault's is put in afterwards.
  const { signature } = await signJws(canonicalCard(card, form), { ...stated, alg: key.alg, crit: undefined }, key);
  return { ...card, signatures: [{ protected: encoded(JSON.stringify(stated)), signature }] };
}

/** The protected header of one entry of `signatures`. */
export function headerOf(entry: unknown): JsonObject | undefined {
  const header = partOf(stringAt(entry, 'protected') ?? '', 0);
  return isObject(header) ? header : undefined;
}

/** The signer picks `jku`, so anyone can make a card that verifies with keys from elsewhere. */
export function isOwnOrigin(jku: string, cardUrl: string): boolean {
  const { origin } = new URL(cardUrl);
  return origin !== 'null' && URL.parse(jku)?.origin === origin;
}

/** No more of a card's signatures than this are read. */
export const MOST_SIGNATURES = 32;

/** The key sets that may vouch for a card when none is pinned. */
export function trustedKeyUrls(card: unknown, cardUrl: string): string[] {
  const entries = listAt(card, 'signatures').slice(0, MOST_SIGNATURES);
  const urls = entries.flatMap((entry) => stringAt(headerOf(entry), 'jku') ?? []);
  return [...new Set(urls)].filter((url) => isOwnOrigin(url, cardUrl));
}
