import { stringAt } from '@seamline/protocols/json';
import { challengeOf } from '@seamline/protocols/oauth/wire';
import { type Check, fail, holds, quoted, ucp } from '../../../core/check/check.ts';
import type { Rule } from '../../../core/faults/fault.ts';
import { locate } from '../../../core/trace/message.ts';
import { speaksJanuary } from '../../readings/business/profiles.ts';
import {
  credentialsOf,
  type Flow,
  type FormCall,
  flows,
  MADE_UP,
  methodsOf,
  methodsOffered,
  oauthCalls,
  publicClientOf,
} from '../../readings/identity/oauth.ts';
import { revocations } from '../../readings/identity/tokens.ts';

const SOURCE = ucp('identity-linking > For Businesses');
const GRANTS_ANYWAY: Rule = {
  on: { operation: 'token', deliberate: true, status: 400 },
  answer: { copyOf: { operation: 'token', status: 200 } },
};

/** RFC 6749 §4.1.2 has a code expire shortly, and recommends ten minutes at most. */
const STALE_CODE_MS = 3_600_000;

/** Why a code may not be exchanged in this request. The January releases do not ask for PKCE. */
function objection({ asked, callback, redemptions }: Flow, call: FormCall, pkce: boolean): string | undefined {
  const { code_verifier: verifier, redirect_uri: redirect, grant_type: grant } = call.form;
  const client = publicClientOf(call);
  if (grant && grant !== 'authorization_code') return `under the grant_type ${quoted(grant)}`;
  if (pkce && asked.code_challenge_method !== 'S256') return 'that was requested without PKCE S256';
  if (pkce && (!verifier || challengeOf(verifier) !== asked.code_challenge)) return 'without the right code_verifier';
  if (redirect !== asked.redirect_uri) return 'under another redirect_uri';
  if (client !== undefined && client !== asked.client_id) return 'by another client';
  if (callback && call.exchange.at - callback.exchange.at > STALE_CODE_MS) return 'more than an hour after its issue';
  const spent = redemptions.some(({ succeeded, exchange }) => succeeded && exchange.end < call.exchange.start);
  return spent ? 'for a second time' : undefined;
}

export const codeBound: Check = {
  id: 'ucp/oauth-code-bound',
  level: 'error',
  rule: 'A code is exchanged once and soon, by its client, under its redirect URI, and with the verifier of its S256 challenge.',
  source: SOURCE,
  advice: 'Store the challenge, client and redirect URI with the code. A failure of PKCE is invalid_grant.',
  *judge(trace) {
    const clients = new Set(oauthCalls(trace, 'token').flatMap((call) => (call.succeeded ? credentialsOf(call) : [])));
    for (const flow of flows(trace)) {
      for (const call of flow.redemptions) {
        const why = objection(flow, call, !speaksJanuary(trace));
        if (!why) continue;
        const [place, error] = [locate(call.exchange, 'response'), stringAt(call.answer, 'error')];
        const stranger = error === 'invalid_client' && !clients.has(credentialsOf(call));
        const misnamed = why.includes('verifier') && error !== 'invalid_grant' && !stranger;
        if (call.succeeded) yield fail(place, `The server gave tokens for a code ${why}.`, { cause: why });
        else yield holds(!misnamed, place, `A code ${why} is refused with ${quoted(error)}, not invalid_grant.`);
      }
    }
    const issued = new Set(flows(trace).map(({ callback }) => callback?.given.code));
    for (const { exchange, form, succeeded } of oauthCalls(trace, 'token')) {
      if (exchange.deliberate && form.code && !issued.has(form.code))
        yield holds(
          !succeeded,
          locate(exchange, 'response'),
          'The server gave tokens for a code that it never issued.',
        );
    }
  },
  faults: [
    {
      id: 'pkce-unchecked',
      summary: 'The authorization server exchanges a code whatever the verifier.',
      culprit: 'identity',
      scenario: 'conformance/ucp/identity-code',
      rules: [{ ...GRANTS_ANYWAY, on: { ...GRANTS_ANYWAY.on, nth: 1 } }],
    },
  ],
};

/** RFC 6749 §4.1.2 wants a code to be short-lived, and names no least time. */
const FRESH_CODE_MS = 10_000;

export const codeExchanged: Check = {
  id: 'ucp/oauth-code-exchanged',
  level: 'error',
  rule: 'A fresh code that is presented as it was issued is exchanged for a bearer token.',
  source: SOURCE,
  advice: 'Answer {access_token, token_type: "Bearer"}. Compare the verifier as base64url of its SHA-256, unpadded.',
  *judge(trace) {
    for (const flow of flows(trace)) {
      const [call] = flow.redemptions;
      if (!call || flow.exchange.deliberate || objection(flow, call, true)) continue;
      const { exchange, answer, succeeded } = call;
      const place = locate(exchange, 'response');
      const bearer = stringAt(answer, 'access_token') && stringAt(answer, 'token_type')?.toLowerCase() === 'bearer';
      const fresh = exchange.at - (flow.callback?.exchange.at ?? 0) < FRESH_CODE_MS;
      // Any other refusal may be about the client, which the user has to register.
      if (succeeded) yield holds(bearer, place, 'The answer holds no access_token with the token_type Bearer.');
      else if (fresh && stringAt(answer, 'error') === 'invalid_grant')
        yield fail(place, 'A fresh code with the right verifier and redirect URI was refused with invalid_grant.');
    }
  },
  faults: [
    {
      id: 'sound-code-refused',
      summary: 'The authorization server refuses the right verifier.',
      culprit: 'identity',
      scenario: 'conformance/ucp/identity-redirect',
      rules: [{ on: { operation: 'token' }, answer: { status: 400, body: { error: 'invalid_grant' } } }],
    },
  ],
};

export function secretOf({ exchange, form }: FormCall): string | undefined {
  const [, pair] = /^Basic +(\S+)/i.exec(exchange.request.headers.authorization ?? '') ?? [];
  return pair ? Buffer.from(pair, 'base64').toString().split(':')[1] : form.client_secret;
}

export const clientAuthenticated: Check = {
  id: 'ucp/oauth-client-authenticated',
  level: 'error',
  rule: 'A token request that identifies no client, lacks the credential that the metadata demands, or has a wrong secret is refused with invalid_client. The refresh of a public client need name none.',
  source: SOURCE,
  advice: 'Enforce one of token_endpoint_auth_methods_supported. Even a public client has to send client_id.',
  *judge(trace) {
    // A server may ignore the secret of a client that has none.
    const confidential = oauthCalls(trace, 'token').some((call) => !call.exchange.deliberate && secretOf(call));
    for (const call of oauthCalls(trace, 'token')) {
      const { exchange, form, answer, succeeded } = call;
      if (confidential && secretOf(call) === MADE_UP.secret) {
        const named = stringAt(answer, 'error');
        const outcome = succeeded ? 'got tokens' : `is refused with ${quoted(named)}`;
        const message = `A token request with a wrong client secret ${outcome}. Expected invalid_client.`;
        yield holds(named === 'invalid_client', locate(exchange, 'response'), message);
      }
      if (form.client_assertion || exchange.request.headers.authorization) continue;
      const [methods, offered] = [methodsOf(call), methodsOffered(trace, call)];
      const bare = methods.includes('none') && offered.length > 0 && !methods.some((one) => offered.includes(one));
      // A public client need not name itself for a refresh [RFC 6749 §6].
      if ((form.client_id || form.grant_type === 'refresh_token') && !bare) continue;
      const sender = form.client_id ? `that uses none of ${offered.join(', ')}` : 'from no client';
      const error = stringAt(answer, 'error');
      // RFC 6749 §5.2 also lets a missing parameter be invalid_request.
      const refused = !succeeded && (error === 'invalid_client' || error === 'invalid_request');
      const outcome = succeeded ? 'succeeded' : `is refused with ${quoted(error)}`;
      yield holds(
        refused,
        locate(exchange, 'response'),
        `A token request ${sender} ${outcome}. Expected invalid_client.`,
      );
    }
  },
  faults: [
    {
      id: 'client-unchecked',
      summary: 'The authorization server gives tokens to a caller that names no client.',
      culprit: 'identity',
      scenario: 'conformance/ucp/identity-code',
      rules: [{ ...GRANTS_ANYWAY, on: { operation: 'token', answerHas: "$[?@ == 'invalid_client']" } }],
    },
  ],
};

export const revocationHolds: Check = {
  id: 'ucp/oauth-revocation-holds',
  level: 'error',
  rule: 'A refresh token that was revoked gives no more tokens.',
  source: SOURCE,
  advice: 'Answering 200 at the revocation endpoint is a promise. End the whole grant (RFC 7009).',
  *judge(trace) {
    for (const { exchange, form, succeeded } of oauthCalls(trace, 'token')) {
      const revokedAt = form.refresh_token ? revocations(trace).get(form.refresh_token) : undefined;
      if (revokedAt !== undefined && revokedAt < exchange.start)
        yield holds(!succeeded, locate(exchange, 'response'), 'A revoked refresh token was exchanged for new tokens.');
    }
  },
  faults: [
    {
      id: 'revocation-ignored',
      summary: 'The authorization server confirms a revocation and does nothing.',
      culprit: 'identity',
      scenario: 'conformance/ucp/identity-revocation',
      rules: [{ on: { operation: 'revoke' }, answer: { status: 200 } }],
    },
  ],
};
