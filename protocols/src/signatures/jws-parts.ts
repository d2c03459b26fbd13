import { parseJson } from '../json.ts';

/** A text as one part of a JWS. */
export function encoded(text: string): string {
  return Buffer.from(text).toString('base64url');
}

/** The JSON in one of the dot-separated parts of a JWS. */
export function partOf(jws: string, index: number): unknown {
  return parseJson(Buffer.from(jws.split('.')[index] ?? '', 'base64url').toString());
}
