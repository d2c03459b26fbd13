import { stringAt } from '@seamline/protocols/json';
import { scopeList } from '@seamline/protocols/oauth/scopes';
import { type Check, holds, ucp } from '../../../core/check/check.ts';
import { startOf, timeline } from '../../../core/trace/lookup.ts';
import { locate } from '../../../core/trace/message.ts';
import { type Shortfall, shortfalls } from '../../readings/deal/shortfalls.ts';
import { type Flow, flows } from '../../readings/identity/oauth.ts';
import { sameBuyer, tokens } from '../../readings/identity/tokens.ts';

export const onlyMissingScopesAsked: Check = {
  id: 'ucp/only-missing-scopes-asked',
  level: 'error',
  rule: 'After insufficient_scope a platform asks for the scopes that its token lacks, and only for those.',
  source: ucp('identity-linking > Error Handling'),
  advice:
    "Take the token's scopes away from those in the challenge, so that the buyer is not asked twice for one thing.",
  *judge(trace) {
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
      const renewed = flow?.redemptions.flatMap(
        ({ answer }) => tokens(trace).get(stringAt(answer, 'access_token')) ?? [],
      );
      if (!flow || !renewed?.some((one) => sameBuyer(one, token))) continue;
      // OpenID Connect wants its own scopes in every request.
      const again = scopeList(flow.asked.scope).filter((scope) => scope.includes(':') && token.scopes?.includes(scope));
      const message = `The platform asks again for ${again.join(', ')}, which the buyer has granted.`;
      yield holds(again.length === 0, locate(flow.exchange, 'request'), message);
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
