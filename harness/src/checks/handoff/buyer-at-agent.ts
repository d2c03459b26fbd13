import { stringAt } from '@seamline/protocols/json';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { type Check, fail, holds, OWN_RULE, PASS, untested } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { innerExchanges, isAmbiguous, outerExchange } from '../../core/trace/nesting.ts';
import { a2aCalls } from '../readings/a2a/calls.ts';
import { ownerOf } from '../readings/identity/owners.ts';
import { buyerName, sameBuyer, type Token, tokenOf } from '../readings/identity/tokens.ts';
import { ucpCallOf, ucpCalls } from '../readings/ucp/calls.ts';

export const buyerReachesBusiness: Check = {
  id: 'handoff/buyer-reaches-business',
  level: 'error',
  rule: "An agent that is called with a buyer's token calls the business for that same buyer.",
  source: OWN_RULE,
  advice:
    "Pass the buyer's token on, or exchange it for one with the same subject. The agent's own key goes beside it.",
  *judge(trace) {
    for (const { exchange, operation } of ucpCalls(trace)) {
      if (exchange.from !== 'agent' || OPERATIONS[operation].resource === 'catalog' || isAmbiguous(trace, exchange))
        continue;
      const outer = outerExchange(trace, exchange);
      const [received, sent] = [outer?.kind === 'http' ? tokenOf(trace, outer) : undefined, tokenOf(trace, exchange)];
      if (!received || received.personal === false) continue;
      // Without a token the buyer is lost, if the one that came in is known to stand for a buyer.
      const same = sent ? sameBuyer(received, sent) : received.personal ? false : undefined;
      if (same === undefined) {
        yield untested('The token is opaque, so the trace does not show whom the agent acts for.');
        continue;
      }
      const seen = sent?.personal ? buyerName(sent) : 'the agent';
      const facts = [
        { party: 'agent' as const, value: buyerName(received) },
        { party: 'checkout' as const, value: sent ? buyerName(sent) : 'no buyer' },
      ];
      yield holds(
        same,
        locate(exchange, 'request'),
        `The agent was acting for ${buyerName(received)}, and its request to the business identifies ${seen}.`,
        {
          facts,
        },
      );
    }
  },
  faults: [
    {
      id: 'buyer-lost-at-agent',
      summary: "The agent calls the business as itself, without the buyer's token.",
      culprit: 'agent',
      scenario: 'identity/linked',
      rules: [{ on: { from: 'agent', to: 'checkout' }, request: [{ header: 'authorization' }] }],
    },
  ],
};

export const contextNoIdentity: Check = {
  id: 'handoff/buyer-from-credential',
  level: 'error',
  rule: "An agent takes the buyer from the credential: a caller who names another's contextId does not become them.",
  source: OWN_RULE,
  advice:
    'Key conversations by the authenticated caller together with contextId. A client chooses the id, and may guess it.',
  *judge(trace) {
    const starters = new Map<string | undefined, Token | undefined>();
    for (const { exchange, params, results } of a2aCalls(trace)) {
      if (!exchange.response) continue;
      const result = results[0]?.read;
      const token = tokenOf(trace, exchange);
      const named = stringAt(params, 'message', 'contextId');
      const given = ['message', 'task'].map((kind) => stringAt(result, kind, 'contextId'));
      const starter = starters.get(named);
      for (const id of [named, ...given]) if (id && !starters.has(id)) starters.set(id, token);
      if (!starter?.personal) continue;
      const same = token ? sameBuyer(starter, token) : false;
      if (same === undefined)
        yield untested('The tokens are opaque, so the trace does not show whether two buyers met.');
      if (same !== false) continue;

      const call = ucpCallOf(exchange);
      const shown = call?.resource && ownerOf(trace, { ...call, id: undefined });
      const used = innerExchanges(trace, exchange).map((inner) => inner.kind === 'http' && tokenOf(trace, inner));
      // A caller without a token may be the platform itself, which may see the checkouts that it opened.
      const taken = [token && shown, ...used].some((one) => one && sameBuyer(one, starter));
      const message = `${buyerName(token)} named the context of ${buyerName(starter)}, and was served as them. Identity comes from the credential.`;
      yield taken ? fail(locate(exchange, 'response'), message, { whole: true }) : PASS;
    }
  },
  faults: [
    {
      id: 'context-taken-for-user',
      summary: 'The agent serves whoever names a context as the buyer who began it.',
      culprit: 'agent',
      scenario: 'identity/other-buyers-context',
      alsoBreaks: ['a2a/task-isolated'],
      rules: [
        { on: { to: 'agent', deliberate: true }, answer: { copyOf: { to: 'agent', operation: 'get_checkout' } } },
      ],
    },
  ],
};
