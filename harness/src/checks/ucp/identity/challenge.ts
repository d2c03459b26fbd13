import { listAt, stringAt } from '@seamline/protocols/json';
import { scopeList } from '@seamline/protocols/oauth/scopes';
import { bearerChallengeIn } from '@seamline/protocols/oauth/wire';
import { isSigned } from '@seamline/protocols/signatures/http-verify';
import { type Check, fail, orPass, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { admittedCalls, callsWithResponse } from '../../readings/business/calls.ts';
import { texts } from '../../readings/business/parts.ts';
import { issuerAsked, servers } from '../../readings/identity/oauth.ts';
import { isProvider } from '../../readings/identity/providers.ts';
import { refusedForSignature } from '../../readings/ucp/signature-refusal.ts';
import { flawOf, type GatedCall, gatedCalls, scopesBeyond } from './gated.ts';

/** The status that the token of a call has earned, if the trace can tell. */
function dueStatus(trace: Trace, call: GatedCall): 401 | 403 | undefined {
  const { token } = call;
  if (!token || flawOf(trace, call, token)) return 401;
  // A platform's own token is no buyer's, and one that has just expired may be refused for that.
  if (token.personal === false || (token.expiresAt ?? Number.POSITIVE_INFINITY) <= call.exchange.at) return undefined;
  return token.scopes && scopesBeyond(call, token.scopes).length > 0 ? 403 : undefined;
}

function isServerError({ exchange }: GatedCall): boolean {
  return (exchange.response?.status ?? 0) >= 500;
}

const issuersIn = view((trace: Trace) => {
  const own = servers(trace).filter((one) => !isProvider(trace, issuerAsked(trace, one)));
  return [...new Set(own.map(({ answer }) => stringAt(answer, 'issuer')))];
});

/** A request without its token. A platform that leaves out its own signature or key may be refused for that. */
function requestOf({ exchange: { request }, profileUrl }: GatedCall): string {
  return `${profileUrl} ${isSigned(request)} ${request.headers['x-api-key']} ${request.method} ${request.url} ${request.body}`;
}

const servedRequests = view(
  (trace: Trace) =>
    new Set(
      gatedCalls(trace)
        .filter(({ resource }) => resource)
        .map(requestOf),
    ),
);

/** The calls that were not turned away for a signature, for negotiation or for load. */
const readExchanges = view((trace: Trace) => {
  const forIdentity = callsWithResponse(trace).filter(
    ({ httpStatus, code = '' }) => [200, 400, 404].includes(httpStatus) && /^(unauth|identity_)/.test(code),
  );
  return new Set([...admittedCalls(trace), ...forIdentity].map(({ exchange }) => exchange));
});

/** Whether only its token can have stood in the way of a call, since the same request was served with another. */
function isServedOtherwise(trace: Trace, call: GatedCall): boolean {
  const { exchange } = call;
  const sound = readExchanges(trace).has(exchange) && exchange.response?.status !== 409;
  return sound && servedRequests(trace).has(requestOf(call));
}

function* shortcomings(trace: Trace, call: GatedCall, status: number): Iterable<Verdict> {
  const { exchange, token } = call;
  const place = locate(exchange, 'response');
  const [code, word] =
    status === 401
      ? ['identity_required', token && token.personal !== false && 'invalid_token']
      : ['insufficient_scope', 'insufficient_scope'];
  const challenge = bearerChallengeIn(exchange.response?.headers['www-authenticate']);
  const issuers = issuersIn(trace);
  const unnamed = scopesBeyond(call, scopeList(challenge?.scope)).join(' ');
  const lacks = [
    exchange.response?.status !== status && `the status ${status}`,
    !listAt(place.value, 'messages').some((one) => stringAt(one, 'code') === code) && `a message with the code ${code}`,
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
      const { exchange, transport, error, resource, token } = call;
      const given = exchange.response?.status;
      if (up && exchange.deliberate && isServerError(call) && token && dueStatus(trace, call) === 401)
        yield fail(locate(exchange, 'response'), `A bad token was answered with HTTP ${given}. Expected 401.`);
      // The spec states these answers in HTTP's terms alone. A refusal under another code is about the platform.
      if (transport !== 'rest' || resource || isServerError(call) || refusedForSignature(call)) continue;
      const codes = [stringAt(error?.value, 'code'), ...texts(locate(exchange, 'response'), 'messages', 'code')];
      const code = codes.find((one) => one === 'identity_required' || one === 'insufficient_scope');
      const due = dueStatus(trace, call);
      const known = given === 401 || given === 403 ? admitted.has(call.profileUrl) : isServedOtherwise(trace, call);
      // A business that serves guests has turned this one away for something else, such as a mandate.
      if (code || (due && known && (token || !servesGuests))) {
        const meant = given === 401 || given === 403 ? given : code === 'insufficient_scope' ? 403 : 401;
        yield* orPass([...shortcomings(trace, call, due ?? meant)]);
      }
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
    {
      id: 'guest-gets-bad-request',
      summary: 'The checkout answers a missing token with HTTP 400.',
      culprit: 'checkout',
      scenario: 'identity/token-missing',
      rules: [{ on: { to: 'checkout', status: 401 }, response: [{ status: 400 }] }],
    },
  ],
};
