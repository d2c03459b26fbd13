import { stringAt } from '@seamline/protocols/json';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { type Check, holds, OWN_RULE, untested } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { arrived } from '../../core/trace/trace.ts';
import { ownerOf } from '../readings/identity/owners.ts';
import { buyerName, sameBuyer, tokenOf } from '../readings/identity/tokens.ts';
import { resourceIdOf, ucpCalls } from '../readings/ucp/calls.ts';

export const buyersKeptApart: Check = {
  id: 'handoff/buyers-kept-apart',
  level: 'error',
  rule: "One buyer's token opens no checkout, cart or order of another, by its id or by an idempotency key.",
  source: OWN_RULE,
  advice: "Store the token's subject with each checkout and order, and answer anyone else with not_found.",
  *judge(trace) {
    for (const call of ucpCalls(trace)) {
      const { exchange, operation, resource } = call;
      // A create that is answered with another's checkout has reached it by an idempotency key or by its cart.
      const id = resourceIdOf(call);
      const [owner, token] = [ownerOf(trace, call), tokenOf(trace, exchange)];
      if (!id || !owner || !token || token.personal === false || !exchange.response || !arrived(exchange)) continue;
      const same = sameBuyer(owner, token);
      if (same === undefined) yield untested('The tokens are opaque. Name the buyers behind them in the config.');
      if (same !== false) continue;
      const message = `${operation} gave ${buyerName(token)} the ${OPERATIONS[operation].resource} of ${buyerName(owner)}.`;
      yield holds(stringAt(resource?.value, 'id') !== id, locate(exchange, 'response'), message, { cause: id });
    }
  },
  faults: [
    {
      id: 'order-open-to-any-buyer',
      summary: "The checkout shows an order to any buyer's token.",
      culprit: 'checkout',
      scenario: 'identity/other-buyers-order',
      rules: [{ on: { operation: 'get_order', deliberate: true }, answer: { copyOf: { operation: 'get_order' } } }],
    },
  ],
};

export const orderOwned: Check = {
  id: 'handoff/order-owned-by-buyer',
  // An order may take a moment to become readable.
  level: 'warning',
  rule: 'The buyer whose token placed an order can read it.',
  source: OWN_RULE,
  advice: "Attach the order to the token's subject. It may have been stored as a guest's, or as the agent's.",
  *judge(trace) {
    for (const call of ucpCalls(trace).filter(({ operation, outcome }) => operation === 'get_order' && outcome)) {
      const [owner, token] = [ownerOf(trace, call), tokenOf(trace, call.exchange)];
      if (!owner || !token || !sameBuyer(owner, token)) continue;
      const code = stringAt(call.outcome?.value, 'messages', 0, 'code');
      const message = `${buyerName(owner)} placed the order, and reading it is answered with ${code}.`;
      yield holds(
        call.resource || (code !== 'not_found' && code !== 'unauthorized'),
        locate(call.exchange, 'response'),
        message,
      );
    }
  },
  faults: [
    {
      id: 'order-under-other-account',
      summary: "The checkout files a buyer's purchase under another account.",
      alsoBreaks: ['ucp/operations-served'],
      culprit: 'checkout',
      scenario: 'identity/linked',
      rules: [
        {
          on: { from: 'checkout', operation: 'introspect', nth: [1, 2, 3, 4] },
          response: [{ set: '$.sub', to: 'buyer-2' }],
        },
      ],
    },
  ],
};
