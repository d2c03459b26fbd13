import { at } from '@seamline/protocols/json';
import { type Check, holds, OWN_RULE, untested, type Verdict } from '../../core/check/check.ts';
import { statements } from '../../core/trace/facts.ts';
import { inside, type Located, locate, senderOf } from '../../core/trace/message.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { emailAt } from '../readings/deal/buyer.ts';
import { FACTS } from '../readings/deal/table.ts';
import { buyerName, tokenOf, tokens } from '../readings/identity/tokens.ts';
import { preserved } from './preserved.ts';

/** The members under which a page's tool may say who is signed in. */
export const ACCOUNT_MEMBERS = ['signed_in', 'account', 'customer', 'user'];

const emailPlace = (statement: Located): Located => inside(statement, 'buyer', 'email');

/** The buyer who filled a cart on the page is the one whose token opens the checkout. */
function* pageToToken(trace: Trace): Iterable<Verdict> {
  let page: { email: string; id: unknown } | undefined;
  for (const { exchange, value, side, call } of statements(trace)) {
    if (exchange.kind === 'tool') {
      const member = ACCOUNT_MEMBERS.find((name) => emailAt(value, name)) ?? '';
      const email = emailAt(value, member);
      page = email === undefined ? undefined : { email, id: at(value, member, 'id') };
    }
    if (!page || side !== 'request' || exchange.from !== 'assistant' || call?.operation !== 'create_checkout') continue;
    const [{ email, id }, token] = [page, tokenOf(trace, call.exchange)];
    page = undefined;
    if (!token?.personal) continue;
    const same = (id !== undefined && id === token.subject) || (token.email && token.email === email);
    const facts = [
      { party: 'page' as const, value: email },
      { party: exchange.to, value: token.email ?? buyerName(token) },
    ];
    const message = `${email} is signed in on the page, and the purchase goes on with the token of ${buyerName(token)}.`;
    yield same === undefined
      ? untested('The token does not show an email address to hold against the page.')
      : holds(same, locate(exchange, 'request'), message, { facts, cause: token.email });
  }
}

/** The buyer on a checkout is the token's. A buyer may use a second address, so only another known account is an error. */
function* tokenToCheckout(trace: Trace): Iterable<Verdict> {
  const accounts = new Set([...tokens(trace).values()].map(({ email }) => email));
  for (const statement of statements(trace)) {
    const { call, value, side } = statement;
    const [email, token] = [emailAt(value, 'buyer'), call && tokenOf(trace, call.exchange)];
    const writes = side === 'request' || call?.operation === 'create_checkout';
    if (!email || !token?.personal || !writes || (side === 'response' && call?.exchange.deliberate)) continue;
    const message = `The token is that of ${token.email}, and the ${senderOf(statement)} names ${email} as the buyer.`;
    yield token.email
      ? holds(email === token.email, emailPlace(statement), message, {
          cause: email,
          level: accounts.has(email) ? 'error' : 'warning',
        })
      : untested('The token does not show an email address to hold against the checkout.');
  }
}

export const buyerPreserved: Check = {
  id: 'handoff/buyer-preserved',
  level: 'error',
  rule: 'The buyer signed in on the page, the holder of the token and the buyer on the checkout are one person.',
  source: OWN_RULE,
  advice: 'Use the token of the person at the screen, and pass `buyer` on unchanged.',
  *judge(trace) {
    yield* pageToToken(trace);
    yield* preserved(FACTS.buyer)(trace);
    yield* tokenToCheckout(trace);
  },
  faults: [
    {
      id: 'token-of-other-buyer',
      summary: 'The assistant goes on with the token of another buyer than the one on the page.',
      culprit: 'assistant',
      scenario: 'identity/one-person',
      rules: [{ on: { operation: 'POST /sign-in', nth: 2 }, request: [{ replace: /buyer-1/g, with: 'buyer-2' }] }],
    },
    {
      id: 'buyer-swapped-by-agent',
      summary: 'The agent puts another buyer on the checkout.',
      culprit: 'agent',
      scenario: 'journeys/agent-alone',
      rules: [
        {
          on: { from: 'agent', operation: 'update_checkout' },
          request: [{ set: '$.buyer.email', to: 'buyer-2@example.com' }],
        },
      ],
    },
  ],
};
