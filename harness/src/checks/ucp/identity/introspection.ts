import { at } from '@seamline/protocols/json';
import { type Check, holds, OWN_RULE, quoted } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { onEach } from '../../on-each.ts';
import { callsAt, MADE_UP } from '../../readings/identity/oauth.ts';
import { secretOf } from './token-endpoint.ts';

export const introspectionProtected: Check = {
  id: 'ucp/oauth-introspection-protected',
  level: 'error',
  rule: 'What a token stands for is told to no caller that has not proven who it is.',
  source: OWN_RULE,
  advice:
    'Demand a client secret or a key at the introspection endpoint (RFC 7662 §2.1). Anyone can state a client_id.',
  judge: onEach(
    (trace) => callsAt(trace, 'introspection_endpoint'),
    (call) => {
      const { exchange, form, answer } = call;
      const wrong = secretOf(call) === MADE_UP.secret;
      if (!exchange.deliberate || !(wrong || (!exchange.request.headers.authorization && !secretOf(call))))
        return undefined;
      const caller = wrong
        ? 'a wrong secret'
        : form.client_id
          ? `only the client_id ${quoted(form.client_id)}`
          : 'no credential';
      const message = `The introspection endpoint described a buyer's token to a caller with ${caller}. Expected HTTP 401.`;
      return holds(at(answer, 'active') !== true, locate(exchange, 'response'), message);
    },
  ),
  faults: [
    {
      id: 'introspection-open',
      summary: 'The authorization server describes a token to anyone.',
      culprit: 'identity',
      scenario: 'conformance/ucp/identity-introspection',
      rules: [{ on: { operation: 'introspect', deliberate: true }, answer: { status: 200, body: { active: true } } }],
    },
  ],
};
