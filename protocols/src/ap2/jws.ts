import { at, stringAt } from '../json.ts';
import { signerOf } from '../signatures/jws.ts';
import { partOf } from '../signatures/jws-parts.ts';

const ALGORITHMS = ['ES256', 'ES384', 'ES512'] as const;

/** The keys that a JWS may have been made with: those that bear its kid, or all if it names none. */
export function keysFor(jws: string, keys: readonly unknown[]): readonly unknown[] {
  const kid = stringAt(partOf(jws, 0), 'kid');
  return kid === undefined ? keys : keys.filter((key) => stringAt(key, 'kid') === kid);
}

/** AP2 allows ECDSA alone, because a deterministic signature would let a checkout be guessed from its hash. */
export function algorithmOf(jws: string): (typeof ALGORITHMS)[number] | undefined {
  const alg = at(partOf(jws, 0), 'alg');
  return ALGORITHMS.find((one) => one === alg);
}

/** `text` is the header and the payload, as they are signed. */
export async function isSignedBy(text: string, signature: string, keys: readonly unknown[]): Promise<boolean> {
  const [header = '', payload = ''] = text.split('.');
  const alg = algorithmOf(text);
  return !!alg && !!(await signerOf({ protected: header, payload, signature }, alg, keys));
}
