import { listAt, stringAt } from '@seamline/protocols/json';
import { scopeList } from '@seamline/protocols/oauth/scopes';
import { bearerChallengeIn } from '@seamline/protocols/oauth/wire';
import { type Check, fail, orPass, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { bodyOf, locate } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { refusedForSignature } from '../../readings/http/signatures.ts';
import { servers } from '../../readings/identity/oauth.ts';
import { flawOf, type GatedCall, gatedCalls, scopesBeyond } from './gated.ts';

/** The status that the token of a call has earned, if the trace can tell. */
function dueStatus(trace: Trace, call: GatedCall): 401 | 403 | undefined {
  const { token } = call;
  if (!token || flawOf(trace, call, token)) return 401;
  return token.scopes && scopesBeyond(call, token.scopes).length > 0 ? 403 : undefined;
}

function isServerError({ exchange }: GatedCall): boolean {
  return (exchange.response?.status ?? 0) >= 500;
}

const issuersIn = view((trace: Trace) => [...new Set(servers(trace).map(({ answer }) => stringAt(answer, 'issuer')))]);

function* shortcomings(trace: Trace, call: GatedCall, status: number): Iterable<Verdict> {
  const { exchange, token, error } = call;
  const place = locate(exchange, 'response');
  const [code, word] =
    status === 401 ? ['identity_required', token && 'invalid_token'] : ['insufficient_scope', 'insufficient_scope'];
  const challenge = bearerChallengeIn(exchange.response?.headers['www-authenticate']);
  const issuers = issuersIn(trace);
  const unnamed = scopesBeyond(call, scopeList(challenge?.scope)).join(' ');
  const lacks = [
    exchange.response?.status !== status && `the status ${status}`,
    !listAt(error?.value, 'messages').some((one) => stringAt(one, 'code') === code) &&
      `a message with the code ${code}`,
    !challenge && 'WWW-Authenticate: Bearer',
    challenge && !challenge.realm && 'a realm',
    challenge?.realm &&
      issuers.length > 0 &&
      !issuers.includes(challenge.realm) &&
      `the issuer ${quoted(issuers.at(-1))} as its realm`,
    challenge && word && challenge.error !== word && `error="${word}"`,
    challenge && status === 403 && unnamed && `${unnamed} in its scope`,
  ].filter(Boolean);
  if (lacks.length > 0) yield fail(place, `The refusal of ${call.operation} lacks ${lacks.join(', and ')}.`);
  else if (!challenge?.resource_metadata)
    yield fail(place, 'The challenge does not point to resource_metadata.', { level: 'warning' });
}

export const identityChallenge: Check = {
  id: 'ucp/identity-challenge',
  level: 'error',
  rule: 'A missing or bad token gets 401 identity_required, too few scopes 403 insufficient_scope, each with a Bearer challenge.',
  source: ucp('identity-linking > Error Handling'),
  advice:
    'Send WWW-Authenticate: Bearer with the refusal, with your issuer as realm. A platform decides from it whether to link, to refresh or to ask for more.',
  *judge(trace) {
    const admitted = new Set(gatedCalls(trace).flatMap(({ resource, profileUrl }) => (resource ? [profileUrl] : [])));
    const servesGuests = gatedCalls(trace).some(({ resource, token }) => resource && !token);
    const up = !gatedCalls(trace).every(isServerError);
    for (const call of gatedCalls(trace)) {
      const { exchange, transport, error } = call;
      const given = exchange.response?.status;
      if (up && exchange.deliberate && isServerError(call) && call.token && dueStatus(trace, call) === 401)
        yield fail(locate(exchange, 'response'), `A bad token was answered with HTTP ${given}. Expected 401.`);
      // The spec states these answers in HTTP's terms alone. A refusal under another code is about the platform.
      if (transport !== 'rest' || (given !== 401 && given !== 403) || refusedForSignature(call)) continue;
      const code = stringAt(error?.value, 'code') ?? stringAt(bodyOf(exchange, 'response'), 'messages', 0, 'code');
      const aboutBuyer = code === 'identity_required' || code === 'insufficient_scope';
      const due = dueStatus(trace, call);
      // A business that serves guests has turned this one away for something else, such as a mandate.
      if (aboutBuyer || (due && admitted.has(call.profileUrl) && (call.token || !servesGuests)))
        yield* orPass([...shortcomings(trace, call, due ?? given)]);
    }
  },
  faults: [
    {
      id: 'challenge-missing',
      summary: 'The checkout answers 401 without WWW-Authenticate.',
      culprit: 'checkout',
      scenario: 'identity/token-missing',
      rules: [{ on: { to: 'checkout', status: 401 }, response: [{ header: 'www-authenticate' }] }],
    },
  ],
};
