import { stringAt } from '@seamline/protocols/json';
import { scopeList } from '@seamline/protocols/oauth/scopes';
import { bearerChallengeIn } from '@seamline/protocols/oauth/wire';
import { type Check, holds, ucp, type Verdict } from '../../../core/check/check.ts';
import { startOf, timeline } from '../../../core/trace/lookup.ts';
import { locate } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { type Shortfall, shortfalls } from '../../readings/deal/shortfalls.ts';
import { type Flow, flows } from '../../readings/identity/oauth.ts';
import { sameBuyer, type Token, tokenOf, tokens } from '../../readings/identity/tokens.ts';
import { callsInOrder } from '../../readings/ucp/every-call.ts';

function tokensFrom(trace: Trace, { redemptions }: Flow): Token[] {
  return redemptions.flatMap(({ answer }) => tokens(trace).get(stringAt(answer, 'access_token')) ?? []);
}

/** Why a request does not answer a challenge. OpenID Connect wants its own scopes in every request. */
function shortcoming({ asked }: Flow, missing: readonly string[], granted: readonly string[]): string | undefined {
  const scopes = scopeList(asked.scope);
  const unasked = missing.filter((scope) => !scopes.includes(scope));
  if (unasked.length > 0) return `The challenge named ${unasked.join(', ')}, and the platform did not ask for it.`;
  const again = scopes.filter((scope) => scope.includes(':') && granted.includes(scope));
  return again.length > 0 ? `The platform asks again for ${again.join(', ')}, which the buyer has granted.` : undefined;
}

/**
 * An authorization request that is the platform's next step after a challenge is taken for its answer. It may be for
 * another buyer after all, so a later request that does answer the challenge excuses it.
 */
function* nextSteps(trace: Trace): Iterable<Verdict> {
  const calls = callsInOrder(trace).filter(({ exchange }) => exchange.from === 'assistant');
  const [nextCall, nextFlow] = [timeline(calls, startOf).firstAfter, timeline(flows(trace), startOf).firstAfter];
  for (const { exchange } of calls) {
    const { deliberate, response, end } = exchange;
    const named = scopeList(bearerChallengeIn(response?.headers['www-authenticate'])?.scope);
    const flow = named.length > 0 && !deliberate && nextFlow(end);
    if (!flow || (nextCall(end)?.exchange.start ?? Number.POSITIVE_INFINITY) < flow.exchange.start) continue;
    const token = response?.status === 403 ? tokenOf(trace, exchange) : undefined;
    const granted = response?.status === 401 ? [] : token?.scopes;
    if (!granted) continue;
    if (token && tokensFrom(trace, flow).some((one) => sameBuyer(one, token) === false)) continue;
    const missing = named.filter((scope) => !granted.includes(scope));
    // With no scope missing, the token has failed a policy such as max_token_age.
    if (missing.length === 0) continue;
    let answer: Flow | undefined = flow;
    while (answer && shortcoming(answer, missing, granted)) answer = nextFlow(answer.exchange.start);
    yield holds(answer, locate(flow.exchange, 'request'), shortcoming(flow, missing, granted) ?? '');
  }
}

export const onlyMissingScopesAsked: Check = {
  id: 'ucp/only-missing-scopes-asked',
  level: 'error',
  rule: 'A platform asks for the scopes that a challenge names. After insufficient_scope it asks only for those that its token lacks.',
  source: ucp('identity-linking > Error Handling'),
  advice:
    "Take the token's scopes away from those in the challenge, so that the buyer is not asked twice for one thing.",
  *judge(trace) {
    yield* nextSteps(trace);
    const { firstAfter } = timeline(flows(trace), startOf);
    const origins = new Map(
      flows(trace).flatMap((flow) => flow.redemptions.map(({ answer }) => [stringAt(answer, 'access_token'), flow])),
    );
    const lastLacked = new Map<string, Shortfall>();
    for (const shortfall of shortfalls(trace)) {
      const { exchange: refusal, token, missing } = shortfall;
      const [earlier, origin] = [lastLacked.get(missing.join()), origins.get(token.value)];
      lastLacked.set(missing.join(), shortfall);
      // The platform has linked the same buyer again since the challenge, and has run into it once more.
      if (
        earlier &&
        origin &&
        origin.exchange.start > earlier.exchange.end &&
        sameBuyer(earlier.token, token) &&
        missing.length > 0
      ) {
        const heeded = scopeList(origin.asked.scope).some((scope) => missing.includes(scope));
        yield holds(
          heeded,
          locate(origin.exchange, 'request'),
          `The challenge named ${missing.join(', ')}, and the platform did not ask for it.`,
        );
      }
      const mends = ({ asked }: Flow): boolean =>
        asked.client_id === (token.client ?? asked.client_id) &&
        scopeList(asked.scope).some((scope) => missing.includes(scope));
      let flow = firstAfter(refusal.end);
      while (flow && !mends(flow)) flow = firstAfter(flow.exchange.start);
      // One platform links many buyers, and only the new token shows whom this request was for.
      if (!flow || !tokensFrom(trace, flow).some((one) => sameBuyer(one, token))) continue;
      const flaw = shortcoming(flow, [], token.scopes ?? []);
      yield holds(!flaw, locate(flow.exchange, 'request'), flaw ?? '');
    }
  },
  faults: [
    {
      id: 'linked-afresh',
      summary: 'The assistant answers insufficient_scope by asking for all its scopes again.',
      culprit: 'assistant',
      scenario: 'identity/more-scopes',
      skips: ['ask-for-missing-scopes'],
    },
  ],
};
