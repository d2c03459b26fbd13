import { isSecureUrl } from '@seamline/protocols/http';
import { type Check, fail, holds, OWN_RULE, PASS, quoted, ucp } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { speaksJanuary } from '../../readings/business/profiles.ts';
import { callsAt, type Flow, flows, MADE_UP, oauthExchanges } from '../../readings/identity/oauth.ts';

/** Why an authorization request may get no code [RFC 6749 §3.1.1, RFC 7636 §4.4.1, RFC 9700 §2.6]. */
function flawIn({ asked, exchange }: Flow, pkce: boolean): string | undefined {
  const { response_type: type, redirect_uri: redirect = '', code_challenge_method: method } = asked;
  if (!type?.split(' ').includes('code')) return `whose response_type is ${quoted(type)}`;
  if (pkce && method && !asked.code_challenge) return 'that has a code_challenge_method and no code_challenge';
  // Outside a probe, the server may have been told to allow it for a test.
  const cleartext = exchange.deliberate && URL.parse(redirect)?.protocol === 'http:' && !isSecureUrl(redirect);
  return cleartext ? `whose redirect_uri, ${redirect}, is not HTTPS` : undefined;
}

export const badRequestRefused: Check = {
  id: 'ucp/oauth-bad-request-refused',
  level: 'error',
  rule: 'An authorization request that OAuth forbids gets no code, a revocation without a token is refused, and no bad request gets a server error.',
  source: ucp('identity-linking > For Businesses'),
  advice: 'Validate each parameter before you use it, and answer with an error of RFC 6749 §4.1.2.1 or §5.2.',
  *judge(trace) {
    for (const flow of flows(trace)) {
      const flaw = flawIn(flow, !speaksJanuary(trace));
      if (!flaw) continue;
      const { callback } = flow;
      const message = `The server gave a code for a request ${flaw}.`;
      yield callback?.given.code ? fail(locate(callback.exchange, 'response'), message, { cause: flaw }) : PASS;
    }
    for (const { exchange, form, succeeded } of callsAt(trace, 'revocation_endpoint')) {
      // Only a token that is invalid counts as revoked [RFC 7009 §2.1, §2.2].
      const message =
        'A revocation that names no token succeeded, so its sender takes a token for dead that is not. Expected invalid_request.';
      if (form.token === undefined)
        yield holds(!succeeded, locate(exchange, 'response'), message, { cause: 'no token', level: 'warning' });
    }
    for (const exchange of oauthExchanges(trace)) {
      const { deliberate, operation, response } = exchange;
      if (!deliberate || response?.status !== 500) continue;
      const message = `A bad request (${operation}) was answered with HTTP 500. Expected a refusal that names the cause.`;
      yield fail(locate(exchange, 'response'), message, { cause: operation, level: 'warning' });
    }
  },
  faults: [
    {
      id: 'response-type-unchecked',
      summary: 'The authorization server gives a code whatever the response type.',
      culprit: 'identity',
      scenario: 'conformance/ucp/identity-requests',
      rules: [
        {
          on: { operation: 'authorize', status: 303 },
          response: [{ inHeader: 'location', pattern: /error=unsupported_response_type/, with: 'code=granted' }],
        },
      ],
    },
  ],
};

/** Only a value counts, since a hidden field may well be named `cancel_url`. */
const DENIAL = /^(deny|decline|cancel|reject)$/i;

function withheld({ forms }: Flow): string | undefined {
  const values = forms.flatMap((form) => Object.values(form));
  if (values.includes(MADE_UP.password)) return 'gave a wrong password';
  if (values.includes(MADE_UP.username)) return 'named an account that does not exist';
  return Object.values(forms.at(-1) ?? {}).some((value = '') => DENIAL.test(value)) ? 'denied consent' : undefined;
}

export const buyerConsents: Check = {
  id: 'ucp/oauth-buyer-consents',
  level: 'error',
  rule: 'A code is given only for a buyer who has signed in and has not denied consent.',
  source: OWN_RULE,
  advice: 'Verify the password before the consent page, and answer a denial with access_denied (RFC 6749 §4.1).',
  *judge(trace) {
    for (const flow of flows(trace)) {
      const why = flow.exchange.deliberate && withheld(flow);
      if (!why) continue;
      const place = locate(flow.callback?.exchange ?? flow.exchange, 'response');
      yield holds(!flow.callback?.given.code, place, `The server gave a code although the buyer ${why}.`, {
        cause: why,
      });
    }
  },
  faults: [
    {
      id: 'denial-ignored',
      summary: 'The authorization server gives a code to a buyer who denies consent.',
      culprit: 'identity',
      scenario: 'conformance/ucp/identity-sign-in',
      rules: [{ on: { operation: 'POST /consent' }, request: [{ replace: /decision=deny/, with: 'decision=allow' }] }],
    },
  ],
};
