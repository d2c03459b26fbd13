import { isSameRedirect } from '@seamline/protocols/oauth/wire';
import { type Check, fail, holds, PASS, quoted, ucp } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { speaksJanuary } from '../../readings/business/profiles.ts';
import { type Flow, flows } from '../../readings/identity/oauth.ts';

const SOURCE = ucp('identity-linking > For Businesses');

/** Whether the redirect of a flow names the issuer that was asked. The January releases do not ask for iss. */
export function namesIssuer(trace: Trace, { issuer, callback }: Flow): boolean {
  const iss = callback?.given.iss;
  return iss ? iss === (issuer ?? iss) : speaksJanuary(trace);
}

export const authorizationResponse: Check = {
  id: 'ucp/oauth-response-identified',
  level: 'error',
  rule: 'An authorization response names its issuer in iss, and repeats the state of the request.',
  source: SOURCE,
  advice:
    "Put your issuer as iss, and the request's state, into every redirect, refusals too (RFC 9207). A platform discards a response without them.",
  *judge(trace) {
    for (const flow of flows(trace)) {
      const { asked, issuer, callback } = flow;
      if (!callback) continue;
      const { iss, state } = callback.given;
      const place = locate(callback.exchange, 'response');
      yield holds(
        namesIssuer(trace, flow),
        place,
        `The redirect has ${quoted(iss)} as iss, and the issuer is ${issuer ?? 'required'}.`,
        {
          cause: 'iss',
        },
      );
      yield holds(state === (asked.state ?? state), place, "The redirect does not repeat the request's state.", {
        cause: 'state',
      });
    }
  },
  faults: [
    {
      id: 'other-issuer-in-redirect',
      summary: 'The authorization response names another issuer.',
      culprit: 'identity',
      scenario: 'identity/linked',
      rules: [
        {
          on: { to: 'identity', status: 303 },
          response: [{ inHeader: 'location', pattern: /iss=[^&]*/, with: 'iss=https://other.example' }],
        },
      ],
    },
    {
      id: 'other-state-in-redirect',
      summary: 'The authorization response has the state of another request.',
      culprit: 'identity',
      scenario: 'identity/linked',
      rules: [
        {
          on: { to: 'identity', status: 303 },
          response: [{ inHeader: 'location', pattern: /state=[^&]*/, with: 'state=other' }],
        },
      ],
    },
  ],
};

export const redirectExact: Check = {
  id: 'ucp/oauth-redirect-exact',
  level: 'error',
  rule: "The buyer is sent back only to a redirect URI that matches the client's letter for letter. On loopback any port will do.",
  source: SOURCE,
  advice: 'Compare whole strings, not prefixes. Only the port of 127.0.0.1 and [::1] is free.',
  *judge(trace) {
    // What a client has registered is known only from the requests that it meant.
    const meant = new Map(
      flows(trace).flatMap(({ exchange, asked }) =>
        exchange.deliberate ? [] : [[asked.client_id, asked.redirect_uri]],
      ),
    );
    const served = new Map(
      flows(trace).flatMap(({ asked, callback }) => (callback ? [[asked.client_id, asked.redirect_uri]] : [])),
    );
    for (const { exchange, asked, callback } of flows(trace)) {
      const own = (exchange.deliberate ? meant : served).get(asked.client_id);
      if (!own || !asked.redirect_uri || own === asked.redirect_uri) continue;
      // Only a probe is known to be sound in all else, and to name a URI that is not registered.
      const blamed = exchange.response?.status === 400 && /redirect.?ur[il]/i.test(exchange.response.body);
      if (
        !exchange.deliberate &&
        !(blamed && URL.canParse(asked.redirect_uri) && isSameRedirect(own, asked.redirect_uri))
      )
        continue;
      if (isSameRedirect(own, asked.redirect_uri)) {
        if (speaksJanuary(trace)) continue;
        const refusal = `The client's redirect URI is ${own}, and the server refused ${asked.redirect_uri}. On loopback, any port must be accepted.`;
        yield holds(exchange.response?.status !== 400, locate(exchange, 'response'), refusal, { cause: 'port' });
        continue;
      }
      const message = `The client's redirect URI is ${own}, and the server redirected to ${asked.redirect_uri}. Expected a refusal.`;
      yield callback ? fail(locate(callback.exchange, 'response'), message) : PASS;
    }
  },
  faults: [
    {
      id: 'redirect-unchecked',
      summary: 'The authorization server redirects to any URI.',
      culprit: 'identity',
      scenario: 'conformance/ucp/identity-redirect',
      rules: [
        {
          on: { operation: 'authorize', status: 400 },
          answer: { status: 303, headers: { location: 'https://elsewhere.invalid/callback?error=access_denied' } },
        },
      ],
    },
    {
      id: 'loopback-port-compared',
      summary: 'The authorization server holds a client on loopback to one port.',
      culprit: 'identity',
      scenario: 'conformance/ucp/identity-redirect',
      rules: [{ on: { operation: 'authorize', deliberate: true }, answer: { status: 400 } }],
    },
  ],
};
