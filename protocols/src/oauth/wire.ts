import { createHash } from 'node:crypto';
import type { HttpHeaders, HttpRequest } from '../http.ts';
import { isObject, type JsonObject, stringAt } from '../json.ts';
import { partOf } from '../signatures/jws-parts.ts';
import { FORM_TYPE } from './names.ts';

export type Parameters = Partial<Record<string, string>>;

export function parametersIn(form: string | undefined): Parameters {
  return Object.fromEntries(new URLSearchParams(form));
}

export function postForm(url: string, fields: Record<string, string>, headers: HttpHeaders = {}): HttpRequest {
  const body = new URLSearchParams(fields).toString();
  return { method: 'POST', url, headers: { 'content-type': FORM_TYPE, ...headers }, body };
}

/** RFC 6750 §2.1. */
export function bearerIn(authorization: string | undefined): string | undefined {
  return /^Bearer +(\S+) *$/i.exec(authorization ?? '')?.[1];
}

/** The S256 challenge of a PKCE verifier [RFC 7636 §4.2]. */
export function challengeOf(verifier: string): string {
  return createHash('sha256').update(verifier).digest('base64url');
}

/** The header and claims of a token that is a signed JWT. Nothing is verified. */
export function jwtParts(token: string): { header: JsonObject; claims: JsonObject } | undefined {
  const [header, claims] = [partOf(token, 0), partOf(token, 1)];
  return token.split('.').length === 3 && isObject(header) && isObject(claims) ? { header, claims } : undefined;
}

/** Whether a token is a JWT without a signature. Libraries have been fooled by `None`. */
export function isUnsignedJwt(token: string): boolean {
  const header = jwtParts(token)?.header;
  return !!header && (stringAt(header, 'alg')?.toLowerCase() === 'none' || token.endsWith('.'));
}

export function bearerChallenge(parameters: Parameters): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  return `Bearer ${given.map(([name, value]) => `${name}=${JSON.stringify(value)}`).join(', ')}`;
}

/** The parameters of the Bearer challenge among those of a `WWW-Authenticate` header [RFC 9110 §11.6.1]. */
export function bearerChallengeIn(header: string | undefined): Parameters | undefined {
  let bearer: Parameters | undefined;
  let current: Parameters = {};
  const items = (header ?? '').matchAll(/([\w-]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?/g);
  for (const [, name = '', quoted, bare] of items) {
    const value = quoted?.replace(/\\(.)/g, '$1') ?? bare;
    if (value !== undefined) current[name.toLowerCase()] = value;
    else current = {};
    if (value === undefined && name.toLowerCase() === 'bearer') bearer ??= current;
  }
  return bearer;
}

/** A URL in its normal form, without its query and fragment. */
export function endpointOf(url = ''): string {
  return (URL.parse(url)?.href ?? url).replace(/[?#].*/s, '');
}

/** Redirect URIs match letter for letter, but for the port of a loopback address [RFC 8252 §7.3]. */
export function isSameRedirect(one: string, other: string): boolean {
  const portless = (uri: string): string => uri.replace(/^(https?:\/\/(?:127\.0\.0\.1|\[::1\])):\d+(?=[/?]|$)/, '$1');
  return portless(one) === portless(other);
}
