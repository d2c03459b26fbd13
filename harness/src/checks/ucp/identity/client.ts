import { at } from '@seamline/protocols/json';
import { JWT_BEARER } from '@seamline/protocols/oauth/names';
import { capabilityOfScope, derivedScopes, scopeList } from '@seamline/protocols/oauth/scopes';
import { intersect } from '@seamline/protocols/ucp/negotiate';
import { type Check, fail, holds, ucp, untested } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { onEach } from '../../on-each.ts';
import { speaksJanuary } from '../../readings/business/profiles.ts';
import { businessProfiles, currentAt, documentAt, platformProfiles } from '../../readings/http/documents.ts';
import { flows, issuerCalled, oauthCalls } from '../../readings/identity/oauth.ts';
import { isProvider, providers } from '../../readings/identity/providers.ts';
import { namesIssuer } from './authorization-endpoint.ts';

export const requestProtected: Check = {
  id: 'ucp/oauth-request-protected',
  level: 'error',
  rule: 'A platform asks for an authorization code with a PKCE S256 challenge and, as it should, a state.',
  source: ucp('identity-linking > For Platforms'),
  advice: 'Send response_type=code, code_challenge, code_challenge_method=S256 and a new random state each time.',
  *judge(trace) {
    const states = new Map<string | undefined, string | undefined>();
    for (const { exchange, asked } of flows(trace)) {
      const { response_type, code_challenge, code_challenge_method, state } = asked;
      const place = locate(exchange, 'request');
      // The January releases do not ask for PKCE.
      const pkce = speaksJanuary(trace) || (code_challenge && code_challenge_method === 'S256');
      yield holds(
        response_type === 'code' && pkce,
        place,
        'The authorization request is not for a code with PKCE S256.',
      );
      // A reload of the page repeats the state together with its challenge.
      const fresh = state && (states.get(state) ?? code_challenge) === code_challenge;
      yield holds(fresh, place, 'The authorization request has no state of its own.', { level: 'warning' });
      states.set(state, code_challenge);
    }
    for (const call of oauthCalls(trace, 'token'))
      if (call.form.grant_type === 'password' && !isProvider(trace, issuerCalled(trace, call)))
        yield fail(
          locate(call.exchange, 'request'),
          "The platform links with the buyer's password, and not by a code.",
        );
  },
  faults: [
    {
      id: 'link-without-pkce',
      summary: 'The assistant links an account without PKCE.',
      culprit: 'assistant',
      scenario: 'identity/linked',
      skips: ['use-pkce'],
    },
  ],
};

export const responseChecked: Check = {
  id: 'ucp/oauth-response-checked',
  level: 'error',
  rule: 'A platform discards an authorization response whose state or iss is not the one that it expects.',
  source: ucp('identity-linking > Account Linking Flow'),
  advice:
    "Compare iss and state with what you expect before you redeem the code. Otherwise one server can obtain another's code, or link a stranger's account.",
  judge: onEach(flows, (flow, trace) => {
    const { asked, callback, redemptions } = flow;
    const { code, state } = callback?.given ?? {};
    const wrong = (state !== asked.state && 'state') || (!namesIssuer(trace, flow) && 'iss');
    if (!callback || !code || !wrong) return undefined;
    const [first] = redemptions;
    const message = `The authorization response had a missing or wrong ${wrong}, and its code was redeemed.`;
    return holds(!first, locate(first?.exchange ?? callback.exchange, 'request'), message, { cause: wrong });
  }),
  faults: [
    {
      id: 'iss-unchecked',
      summary: 'The assistant redeems a code from another issuer.',
      culprit: 'assistant',
      scenario: 'identity/other-issuer',
      skips: ['check-callback'],
    },
    {
      id: 'state-unchecked',
      summary: 'The assistant redeems a code that came with a foreign state.',
      culprit: 'assistant',
      scenario: 'identity/other-state',
      skips: ['check-callback'],
    },
  ],
};

export const scopesMinimal: Check = {
  id: 'ucp/scopes-minimal',
  level: 'error',
  rule: 'A platform asks only for scopes that the business gates, of capabilities that the two share.',
  source: ucp('identity-linking > Scope Derivation'),
  advice: 'Start from config.scopes, not from scopes_supported, and keep those of the operations that you will call.',
  *judge(trace) {
    const platforms = new Set(platformProfiles(trace).map(({ exchange }) => exchange.request.url));
    const [sole = ''] = platforms.size === 1 ? platforms : [];
    const grants = oauthCalls(trace, 'token').filter(({ form }) => form.grant_type === JWT_BEARER && form.scope);
    const chained = providers(trace).size > 0 ? grants.map(({ exchange, form }) => ({ exchange, asked: form })) : [];
    for (const { exchange, asked } of [...flows(trace), ...chained]) {
      const business = currentAt(businessProfiles(trace), exchange.start)?.value;
      if (!business) {
        yield untested("The trace does not hold the business's profile.");
        continue;
      }
      const offered = at(business, 'ucp', 'capabilities');
      const own = URL.canParse(asked.client_id ?? '') ? asked.client_id : sole;
      const platform = at(documentAt(trace, own ?? '', exchange.start), 'ucp', 'capabilities');
      const shared = intersect(offered, platform ?? offered);
      const derived = derivedScopes(business, shared);
      const extra = scopeList(asked.scope).filter((scope) => scope.includes(':') && !derived.includes(scope));
      // The spec forbids a superset, and also describes ungated scopes as an optional layer that a platform may use.
      const level = extra.some((scope) => !shared.has(capabilityOfScope(scope))) ? 'error' : 'warning';
      const message = `The platform asks for ${extra.join(', ')}, which it does not need here.`;
      yield holds(extra.length === 0, locate(exchange, 'request'), message, { level });
    }
  },
  faults: [
    {
      id: 'every-scope-requested',
      summary: 'The assistant asks for every scope that the server knows.',
      culprit: 'assistant',
      scenario: 'identity/linked',
      skips: ['limit-scopes'],
    },
  ],
};
