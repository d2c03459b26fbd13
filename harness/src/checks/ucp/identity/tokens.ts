import { type Check, fail, holds, OWN_RULE, PASS, ucp, untested } from '../../../core/check/check.ts';
import type { Fault, Rule } from '../../../core/faults/fault.ts';
import { locate, type Place } from '../../../core/trace/message.ts';
import { outerExchange } from '../../../core/trace/nesting.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { AUGUST, onEach, onEachSince } from '../../on-each.ts';
import { everyResponse } from '../../readings/business/calls.ts';
import { oauthCalls } from '../../readings/identity/oauth.ts';
import { revocations, tokenOf } from '../../readings/identity/tokens.ts';
import { ucpCalls } from '../../readings/ucp/calls.ts';
import { flawOf, gatedCalls, scopesBeyond } from './gated.ts';

const OBLIGING: Rule = {
  on: { to: 'checkout', deliberate: true, status: [401, 403] },
  answer: { copyOf: { operation: 'get_checkout', status: 200 } },
};

function accepts(id: string, what: string, scenario: string, nth?: number): Fault {
  const rules = [{ ...OBLIGING, on: { ...OBLIGING.on, operation: nth ? 'get_checkout' : undefined, nth } }];
  return { id, summary: `The checkout accepts ${what}.`, culprit: 'checkout', scenario, rules };
}

/** The answers that show whether the authorization server itself kept to the revocation at a tick. */
function refreshesAfter(trace: Trace, revokedAt?: number): Place[] {
  return oauthCalls(trace, 'token')
    .filter(({ form }) => form.refresh_token && revocations(trace).get(form.refresh_token) === revokedAt)
    .map(({ exchange }) => locate(exchange, 'response'));
}

const whereGated = onEach(gatedCalls, (call, trace) => {
  const { exchange, token, resource, operation } = call;
  const flaw = token && flawOf(trace, call, token);
  if (!flaw) return undefined;
  const message = `${operation} succeeded with a token that ${flaw.words}. Expected 401 identity_required.`;
  const grounds = flaw.kind === 'revoked' && resource ? refreshesAfter(trace, token.revokedAt) : [];
  return holds(!resource, locate(exchange, 'response'), message, { cause: flaw.kind, grounds });
});

const gatedExchanges = view((trace: Trace) => new Set(gatedCalls(trace).map(({ exchange }) => exchange)));

/** Where no scope is needed, a business may have left the token unread [overview > Identity Binding]. */
const whereOpen = onEachSince(AUGUST, everyResponse, (call, trace) => {
  const { exchange, resource, operation } = call;
  const token = resource && exchange.to === 'checkout' && tokenOf(trace, exchange);
  const flaw = token && !gatedExchanges(trace).has(exchange) ? flawOf(trace, call, token) : undefined;
  if (flaw?.kind !== 'platform') return undefined;
  const message = `${operation} succeeded with a token that ${flaw.words}. Expected a refusal.`;
  return fail(locate(exchange, 'response'), message, { cause: 'platform, not gated', level: 'warning' });
});

export const tokenValidated: Check = {
  id: 'ucp/token-validated',
  level: 'error',
  rule: "A gated operation is refused if the buyer's token is unsigned, falsely signed, expired, revoked, from another issuer, or for another shop or platform. From 2026-08-25 it warns if any other is served with another platform's token.",
  source: ucp('identity-linking > For Businesses'),
  advice: 'On every request check the signature, iss, aud, exp and revocation, and hold client_id against the caller.',
  judge: (trace) => [...whereGated(trace), ...whereOpen(trace)],
  faults: [
    accepts('expired-token-accepted', 'a token after its expiry', 'identity/token-expired'),
    accepts('revoked-token-accepted', 'an access token whose refresh token was revoked', 'identity/token-revoked'),
    accepts('token-signature-ignored', 'a token with a false signature', 'conformance/ucp/identity-forgery', 1),
    accepts('token-issuer-ignored', 'a token that names another issuer', 'conformance/ucp/identity-forgery', 2),
    accepts('audience-ignored', 'a token that is meant for another shop', 'identity/token-other-audience'),
    accepts('token-client-ignored', 'a token that was issued to another platform', 'identity/token-other-platform'),
  ],
};

export const scopesEnforced: Check = {
  id: 'ucp/scopes-enforced',
  level: 'error',
  rule: "An operation under a scope of the profile's config.scopes succeeds only with a token that has that scope.",
  source: ucp('identity-linking > Error Handling'),
  advice: 'Answer 401 without a token and 403 without the scope, or take the scope out of config.scopes.',
  judge: onEach(gatedCalls, (call) => {
    const { exchange, token, resource, operation, scopes } = call;
    const place = locate(exchange, 'response');
    const start = `The profile gates ${scopes.join(' and ')}, and ${operation} succeeded`;
    if (!resource || scopesBeyond(call, token?.scopes ?? []).length === 0) return PASS;
    if (!token || token.personal === false) return fail(place, `${start} without a buyer's token.`, { cause: 'guest' });
    if (token.scopes) return fail(place, `${start} with a token that lacks it.`, { cause: 'scope' });
    return untested('The token does not show its scopes, and the trace does not hold its issue.');
  }),
  faults: [
    accepts('gate-open', 'a gated operation without a token', 'identity/token-missing'),
    accepts('scope-ignored', 'a token that lacks the scope', 'identity/token-narrow'),
  ],
};

export const tokenFits: Check = {
  id: 'ucp/token-fits-call',
  level: 'error',
  rule: 'A platform presents only tokens that were issued to it, for this business, and that it has not revoked.',
  source: OWN_RULE,
  advice:
    'Store tokens by business and by client, and drop them on unlinking. A shop can replay a token meant for another.',
  *judge(trace) {
    for (const call of ucpCalls(trace)) {
      const { exchange } = call;
      const token = tokenOf(trace, exchange);
      if (!token || exchange.to !== 'checkout') continue;
      const flaw = flawOf(trace, call, token);
      // Sending a token until it is refused as expired is an ordinary way to learn that.
      // A token from elsewhere may be the platform's own, and only the business can tell a false signature.
      if (!flaw || /expired|issuer|forged/.test(flaw.kind)) yield PASS;
      else {
        const outer = outerExchange(trace, exchange);
        const source = outer?.kind === 'http' && tokenOf(trace, outer) === token ? outer : exchange;
        yield fail(locate(source, 'request'), `The request carries a token that ${flaw.words}.`, { cause: flaw.kind });
      }
    }
  },
  faults: [
    {
      id: 'token-of-other-shop-sent',
      summary: 'The assistant presents a token that is meant for another shop.',
      culprit: 'assistant',
      scenario: 'identity/linked',
      rules: [
        { on: { operation: 'token' }, request: [{ replace: /$/, with: '&resource=https://other-shop.example' }] },
      ],
    },
  ],
};
