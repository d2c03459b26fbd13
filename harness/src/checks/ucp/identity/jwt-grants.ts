import { at, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { JWT_BEARER, JWT_TYPE, TOKEN_EXCHANGE } from '@seamline/protocols/oauth/names';
import { scopeList } from '@seamline/protocols/oauth/scopes';
import { isUnsignedJwt, jwtParts } from '@seamline/protocols/oauth/wire';
import { type Check, fail, holds, quoted, ucp } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { failsUnderKeys } from '../../readings/identity/forgery.ts';
import {
  businessesNamed,
  type FormCall,
  issuerCalled,
  metadataByIssuer,
  oauthCalls,
  publicClientOf,
} from '../../readings/identity/oauth.ts';
import { isOwnIssuer, isProvider, ownIssuers, providers } from '../../readings/identity/providers.ts';
import { tokens } from '../../readings/identity/tokens.ts';
import { chainFault } from './providers.ts';

/** Two clocks may differ by this much. */
const LEEWAY_S = 300;

/** What is wrong with a grant by itself, completing "a grant that …" [RFC 7523 §3]. */
function flawIn(grant: string, audiences: readonly unknown[]): string | undefined {
  const claims = jwtParts(grant)?.claims;
  if (!claims) return 'is no JWT';
  if (isUnsignedJwt(grant)) return 'has no signature';
  const missing = ['iss', 'sub', 'aud', 'exp', 'jti'].filter((name) => !claims[name]);
  if (missing.length > 0) return `lacks ${missing.join(' and ')}`;
  if (typeof claims.exp !== 'number') return 'has no number as exp';
  return audiences.includes(claims.aud)
    ? undefined
    : `has ${quoted(claims.aud)} as aud, where ${quoted(audiences[0])} alone is due`;
}

function objectionTo(trace: Trace, call: FormCall, used: Set<string>): string | undefined {
  const grant = call.form.assertion ?? '';
  const issuer = issuerCalled(trace, call);
  const flaw = flawIn(grant, issuer ? [issuer] : ownIssuers(trace));
  const { iss, jti, exp, ...claims } = jwtParts(grant)?.claims ?? {};
  const provider = providers(trace).get(iss);
  if (flaw || !provider) return flaw ?? `comes from ${quoted(iss)}, which config.providers does not list`;
  if (Number(exp) + LEEWAY_S < call.exchange.at / 1000) return 'had expired';
  if (Number(claims.nbf) - LEEWAY_S > call.exchange.at / 1000) return 'is not valid yet';
  if (used.has(`${iss} ${jti}`)) return 'was used before';
  const lacking = listAt(provider.value, 'required_claims').find(
    (name) => at({ iss, jti, exp, ...claims }, String(stringAt(name))) === undefined,
  );
  if (lacking) return `lacks the required claim ${quoted(lacking)}`;
  return failsUnderKeys(trace, grant, call.exchange.start) ? 'is not signed by its provider' : undefined;
}

export const grantValidated: Check = {
  id: 'ucp/jwt-grant-validated',
  level: 'error',
  rule: 'A business with identity providers takes the jwt-bearer grant. It answers invalid_grant unless the grant is signed by a listed provider, is for its own issuer alone, has the required claims, and is fresh and unused. If it offers none of the scopes, it answers invalid_scope. A refresh token is a warning.',
  source: ucp('identity-linking > Business Token Issuance'),
  advice:
    "Verify with the provider's jwks_uri, compare iss and aud as whole strings, and remember each jti until it expires.",
  *judge(trace) {
    const used = new Set<string>();
    for (const call of providers(trace).size > 0 ? oauthCalls(trace, 'token') : []) {
      const { exchange, form, succeeded, answer } = call;
      const [issuer, error, place] = [issuerCalled(trace, call), at(answer, 'error'), locate(exchange, 'response')];
      if (
        form.grant_type !== JWT_BEARER ||
        !form.assertion ||
        isProvider(trace, issuer) ||
        /_client$/.test(String(stringAt(error)))
      )
        continue;
      const objection = objectionTo(trace, call, used);
      const [asked, offered] = [scopeList(form.scope), listAt(metadataByIssuer(trace).get(issuer), 'scopes_supported')];
      const unoffered = asked.length > 0 && offered.length > 0 && !asked.some((scope) => offered.includes(scope));
      const due = [objection && 'invalid_grant', unoffered && 'invalid_scope'].filter(Boolean);
      const what = objection ? `A grant that ${objection}` : 'A grant for no scope that the server offers';
      const outcome = succeeded ? 'was exchanged for a token' : `is refused with ${quoted(error)}`;
      const { iss, jti } = jwtParts(form.assertion)?.claims ?? {};
      if (succeeded) used.add(`${iss} ${jti}`);
      if (error === 'unsupported_grant_type')
        yield fail(place, 'The business lists identity providers, and does not take the jwt-bearer grant.');
      else if (due.length > 0)
        yield holds(
          due.some((code) => code === error),
          place,
          `${what} ${outcome}. Expected ${due[0]}.`,
          { cause: succeeded ? what : 'code' },
        );
      else
        yield holds(
          !at(answer, 'refresh_token'),
          place,
          'The answer has a refresh token, which would outlive the session at the provider.',
          { level: 'warning', cause: 'refresh' },
        );
    }
  },
  faults: [
    chainFault('identity', 'grant-replayed', 'The authorization server takes the same grant twice.', {
      on: { operation: 'token', answerHas: "$[?@ == 'This grant was used before.']" },
      answer: { copyOf: { operation: 'token', status: 200 } },
    }),
  ],
};

/** Why a provider may give no grant, completing "for a request that …". */
function unauthorized(trace: Trace, call: FormCall): string | undefined {
  const { exchange, form } = call;
  if (businessesNamed(call).length !== 1) return 'names no business, or two';
  if (!(form.client_id || form.client_assertion || exchange.request.headers.authorization)) return 'names no client';
  const [client, holder] = [publicClientOf(call), tokens(trace).get(form.subject_token)?.client];
  return client && holder && client !== holder ? 'presents the token of another client' : undefined;
}

export const grantWellFormed: Check = {
  id: 'ucp/jwt-grant-well-formed',
  level: 'error',
  rule: 'A provider gives a grant only to the client that holds the token, for one business. It is marked as a JWT, is signed, and has iss, sub, exp, a jti of its own and that business as its single aud. A life of more than a minute is a warning, and of more than an hour an error.',
  source: ucp('identity-linking > IdP Requirements'),
  advice:
    'Copy resource or audience into aud as a string, add a random jti, and let the grant expire after 60 seconds.',
  *judge(trace) {
    const ids = new Set<unknown>();
    for (const call of oauthCalls(trace, 'token')) {
      const { exchange, form, succeeded, answer } = call;
      const issuer = issuerCalled(trace, call);
      if (
        form.grant_type !== TOKEN_EXCHANGE ||
        form.requested_token_type !== JWT_TYPE ||
        !providers(trace).has(issuer) ||
        isOwnIssuer(trace, issuer)
      )
        continue;
      const [place, why] = [locate(exchange, 'response'), unauthorized(trace, call)];
      if (why) yield holds(!succeeded, place, `The provider gave a grant for a request that ${why}.`, { cause: why });
      if (why || !succeeded) continue;
      const grant = stringAt(answer, 'access_token') ?? '';
      const claims = jwtParts(grant)?.claims;
      const life = Math.round((numberAt(claims, 'exp') ?? 0) - (numberAt(claims, 'iat') ?? exchange.at / 1000));
      const flaw =
        flawIn(grant, businessesNamed(call)) ??
        ((at(answer, 'issued_token_type') !== JWT_TYPE && `is not marked as ${JWT_TYPE} in issued_token_type`) ||
          (claims?.iss !== issuer && `has ${quoted(claims?.iss)} as iss, where ${quoted(issuer)} is due`) ||
          (failsUnderKeys(trace, grant, exchange.end) && 'fails under its own keys') ||
          (ids.has(claims?.jti) && 'has the jti of an earlier one'));
      ids.add(claims?.jti);
      if (flaw) yield fail(place, `The provider gave a grant that ${flaw}.`);
      else
        yield holds(life <= 60, place, `The grant lasts ${life} seconds. Expected 60 at most.`, {
          level: life > 3600 ? 'error' : 'warning',
        });
    }
  },
  faults: [
    chainFault('identity', 'grant-called-access-token', 'The provider calls its grant an access token.', {
      on: { operation: 'token' },
      response: [{ set: '$.issued_token_type', to: 'urn:ietf:params:oauth:token-type:access_token' }],
    }),
  ],
};
