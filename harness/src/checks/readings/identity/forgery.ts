import { at, listAt, stringAt } from '@seamline/protocols/json';
import { jwtParts } from '@seamline/protocols/oauth/wire';
import { isAlgorithm, verifies } from '@seamline/protocols/signatures/algorithms';
import { signedIn } from '@seamline/protocols/signatures/jws';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { documentAt } from '../http/documents.ts';
import { metadataByIssuer, oauthCalls } from './oauth.ts';

/** The JWTs that a token endpoint gave out or that the assistant holds, and the payload and signature of each. */
const issued = view((trace: Trace): Set<string> => {
  const all = oauthCalls(trace, 'token').flatMap(({ answer }) => stringAt(answer, 'access_token') ?? []);
  return new Set(
    [...all, ...(trace.holders?.keys() ?? [])].filter(jwtParts).flatMap((jwt) => [jwt, ...jwt.split('.').slice(1)]),
  );
});

/** Whether the keys of a JWT's issuer are in the trace, and show its signature to be false. A kid that they lack may be new. */
export function failsUnderKeys(trace: Trace, jwt: string, tick: number): boolean {
  const { header: { alg, kid } = {}, claims } = jwtParts(jwt) ?? {};
  const uri = stringAt(metadataByIssuer(trace).get(claims?.iss), 'jwks_uri') ?? '';
  const keys = listAt(documentAt(trace, uri, tick), 'keys').filter(
    (key) => kid === undefined || at(key, 'kid') === kid,
  );
  if (keys.length === 0) return false;
  if (!isAlgorithm(alg)) {
    // A published key is no shared secret, and may say which algorithm it is for.
    const misused = /^(HS|$)/.test(stringAt(alg) ?? '') || keys.every((key) => (at(key, 'alg') ?? alg) !== alg);
    return kid !== undefined && misused;
  }
  const [header = '', payload = '', signature = ''] = jwt.split('.');
  return !keys.some((key) => verifies(signedIn({ protected: header, payload, signature }, alg), key));
}

/** Whether an access token is an altered copy of one that was issued, or fails under its issuer's keys. */
export function isForged(trace: Trace, token: string, tick: number): boolean {
  if (!jwtParts(token) || issued(trace).has(token)) return false;
  return token.split('.').some((part) => part && issued(trace).has(part)) || failsUnderKeys(trace, token, tick);
}
