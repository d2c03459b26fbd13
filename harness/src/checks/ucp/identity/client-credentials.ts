import { stringAt } from '@seamline/protocols/json';
import { challengeOf } from '@seamline/protocols/oauth/wire';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { onEach } from '../../on-each.ts';
import { credentialsOf, flows, oauthCalls } from '../../readings/identity/oauth.ts';

export const verifierMatches: Check = {
  id: 'ucp/oauth-verifier-matches',
  level: 'error',
  rule: 'A platform redeems a code with the verifier of the challenge that it sent.',
  source: ucp('identity-linking > Account Linking Flow'),
  advice: 'Keep each verifier with its state until the buyer comes back.',
  judge: onEach(flows, ({ asked, redemptions, exchange: start }) =>
    redemptions.map(({ exchange, form }) => {
      if (asked.code_challenge_method !== 'S256' || start.deliberate) return undefined;
      const matches = challengeOf(form.code_verifier ?? '') === asked.code_challenge;
      return holds(
        matches,
        locate(exchange, 'request'),
        'The code_verifier is missing, or is not that of the code_challenge.',
      );
    }),
  ),
  faults: [
    {
      id: 'verifier-mixed-up',
      summary: 'The assistant redeems a code with the verifier of another request.',
      culprit: 'assistant',
      scenario: 'identity/linked',
      rules: [{ on: { operation: 'token' }, request: [{ replace: /code_verifier=/, with: '$&other' }] }],
    },
  ],
};

export const revocationServed: Check = {
  id: 'ucp/oauth-revocation-served',
  level: 'error',
  rule: 'A client can revoke its token with the credentials that it got the token with.',
  source: ucp('identity-linking > For Businesses'),
  advice: 'Authenticate clients at the revocation endpoint as at the token endpoint, and answer 200 (RFC 7009).',
  *judge(trace) {
    const issuedTo = new Map(
      oauthCalls(trace, 'token').flatMap((call) =>
        ['access_token', 'refresh_token'].map((name) => [stringAt(call.answer, name), credentialsOf(call)]),
      ),
    );
    for (const call of oauthCalls(trace, 'revoke')) {
      const { exchange, form, succeeded, answer } = call;
      const error = stringAt(answer, 'error');
      // A server need not revoke access tokens [RFC 7009 §2.2.1].
      if (issuedTo.get(form.token) !== credentialsOf(call) || error === 'unsupported_token_type') continue;
      const message = `The client asked to revoke its own token, and got HTTP ${exchange.response?.status}${error ? ` (error ${quoted(error)})` : ''}. Expected HTTP 200.`;
      yield holds(succeeded, locate(exchange, 'response'), message);
    }
  },
  faults: [
    {
      id: 'public-client-cannot-revoke',
      summary: 'The authorization server wants a secret for a revocation, from a client that has none.',
      culprit: 'identity',
      scenario: 'conformance/ucp/identity-revocation',
      rules: [{ on: { operation: 'revoke' }, answer: { status: 400, body: { error: 'invalid_client' } } }],
    },
  ],
};
