import { scopeList } from '@seamline/protocols/oauth/scopes';
import { bearerChallengeIn } from '@seamline/protocols/oauth/wire';
import { type Check, holds, PASS, quoted, ucp } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { onEach } from '../../on-each.ts';
import { flawOf, gatedCalls, scopesBeyond } from './gated.ts';

export const grantHonoured: Check = {
  id: 'ucp/granted-scope-honoured',
  level: 'warning',
  rule: 'A sound token with the scopes of an operation opens it. The buyer may have withdrawn it unseen, so this only warns.',
  source: ucp('identity-linking > Scopes'),
  advice: 'Compare the issuer, audience and scope names that the API expects with those in the tokens that you issue.',
  judge: onEach(gatedCalls, (call, trace) => {
    const { exchange, token, resource, operation } = call;
    const { scopes, expiresAt = Number.POSITIVE_INFINITY } = token ?? {};
    if (!token?.personal || !scopes || exchange.deliberate || expiresAt <= exchange.at) return undefined;
    if (flawOf(trace, call, token) || scopesBeyond(call, scopes).length > 0) return undefined;
    const { error, scope } = bearerChallengeIn(exchange.response?.headers['www-authenticate']) ?? {};
    const wantsMore = scopeList(scope).some((one) => !scopes.includes(one));
    const message = `${operation} was refused with ${quoted(error)}, although the token has its scopes.`;
    if (resource) return PASS;
    return error ? holds(wantsMore, locate(exchange, 'response'), message) : undefined;
  }),
  faults: [
    {
      id: 'sound-token-refused',
      summary: 'The checkout turns away a token that its own authorization server has just issued.',
      culprit: 'checkout',
      scenario: 'conformance/ucp/identity-revocation',
      rules: [
        {
          on: { operation: 'create_checkout', deliberate: false },
          request: [{ inHeader: 'authorization', pattern: /.{8}$/, with: '' }],
        },
      ],
    },
  ],
};
