import { at, listAt, stringAt, walk } from '@seamline/protocols/json';
import { moneyIn, readAmount } from '@seamline/protocols/money/text';
import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import { toolValue } from '@seamline/protocols/webmcp/tool';
import { type Check, fail, OWN_RULE, PASS, quoted, untested, type Verdict } from '../../core/check/check.ts';
import { says } from '../../core/meanings.ts';
import { type Fact, type Statement, statements } from '../../core/trace/facts.ts';
import { inside, locate, senderOf } from '../../core/trace/message.ts';
import { innerExchanges } from '../../core/trace/nesting.ts';
import { type Trace, view } from '../../core/trace/trace.ts';
import { a2aCallOf, a2aCalls } from '../readings/a2a/calls.ts';
import { money } from '../readings/deal/amounts.ts';
import { amountOf, DISCOUNTS } from '../readings/deal/tax.ts';
import {
  earlyOrderClaimed,
  failureClaimed,
  freeShippingClaimed,
  orderClaimed,
  replyOf,
  sentencesOf,
  totalsClaimed,
} from '../readings/deal/words.ts';
import { ucpCallOf } from '../readings/ucp/calls.ts';

function wordsBeside({ exchange }: Statement): string {
  if (exchange.kind === 'tool') return sentencesOf(exchange.response?.output);
  const call = exchange.kind === 'http' && a2aCallOf(exchange);
  return call ? replyOf(call).text : '';
}

/** Every amount that a document states, and what each of its lines comes to. */
function amountsIn({ value, lines }: Statement): Set<number> {
  const amounts = new Set(
    [...(lines?.values() ?? [])].map(({ price, quantity }) => (price?.value ?? 0) * quantity.value),
  );
  walk(value, (one, path) => {
    if (typeof one === 'number' && ['amount', 'price'].includes(String(path.at(-1)))) amounts.add(Math.abs(one));
  });
  return amounts;
}

function contradiction(statement: Statement, total: Fact<number>, actual: string): Verdict {
  const [sender, expected] = [senderOf(statement), money(total.value, statement)];
  const message = `The ${sender} tells the buyer ${actual}, and the total in the same answer is ${expected}.`;
  const facts = [
    { party: sender, value: expected },
    { party: 'buyer' as const, value: actual },
  ];
  return fail(inside(statement, ...total.path), message, { expected, actual, facts });
}

function judgeWords(statement: Statement, trace: Trace): Verdict | undefined {
  const [total, currency] = [statement.amounts.get('total'), statement.currency?.value];
  const text = total && currency ? wordsBeside(statement) : '';
  const written = currency && text ? moneyIn(text, currency) : [];
  if (!total || !currency || written.length === 0) return undefined;
  const sender = senderOf(statement);
  // A conversion has another figure.
  const misnamed = totalsClaimed(text, currency).find(
    ({ amount, currencies }) => written.length === 1 && amount === total.value && !currencies.includes(currency),
  );
  if (misnamed) return contradiction(statement, total, misnamed.text);
  const unread = written.find(({ amount, currencies }) => amount === undefined || !currencies.includes(currency));
  if (unread)
    return untested(`The ${sender} wrote ${quoted(unread.text)}, which cannot be read as an amount in ${currency}.`);
  if (written.some(({ amount }) => amount === total.value)) return PASS;
  // Words that give the business's total are true. It is the data that changed, which total-preserved reports.
  const behind = innerExchanges(trace, statement.exchange).flatMap((one) => answers(trace).get(one) ?? []);
  const charged = behind.at(-1)?.amounts.get('total')?.value;
  if (written.some(({ amount }) => amount === charged)) return undefined;
  // While a checkout is open, a higher figure may be an estimate with shipping and tax.
  const isOpen = statement.status === undefined || statement.status === 'incomplete';
  const claim = totalsClaimed(text, currency).find(({ amount = 0 }) => !isOpen || amount < total.value);
  if (claim) return contradiction(statement, total, money(claim.amount ?? 0, statement));
  const known = amountsIn(statement);
  const stray = written.find(({ amount = 0 }) => !known.has(Math.abs(amount)));
  return stray
    ? untested(`The ${sender} wrote ${quoted(stray.text)}, which is not in its data and may mean something else.`)
    : PASS;
}

/** A cart has only a subtotal. Words that name less are true if any other figure of the result accounts for them. */
function judgeCartWords(statement: Statement): Verdict | undefined {
  const { exchange, amounts } = statement;
  const [subtotal, currency] = [amounts.get('subtotal'), statement.currency?.value];
  if (exchange.kind !== 'tool' || amounts.size > 1 || !subtotal || !currency) return undefined;
  const text = wordsBeside(statement);
  const [claim, ...others] = totalsClaimed(text, currency).filter(({ currencies }) => currencies.includes(currency));
  if (claim?.amount === undefined || others.length > 0) return undefined;
  if (claim.amount >= subtotal.value) return claim.amount === subtotal.value ? PASS : undefined;
  const figures = moneyIn(text, currency).flatMap(({ amount = 0 }) => (amount === claim.amount ? [] : amount));
  let reduced = says(text, 'aside');
  walk(toolValue(exchange.response?.output), (value, path) => {
    reduced ||= says(path.at(-1), 'aside') && Boolean(value);
    if (typeof value === 'number') figures.push(value);
    if (sentencesOf({ value }) === '') figures.push(readAmount(value, { currency }) ?? 0);
  });
  const explained = [claim.amount, subtotal.value - claim.amount].some((one) => figures.map(Math.abs).includes(one));
  return reduced || explained ? undefined : contradiction(statement, subtotal, money(claim.amount, statement));
}

/** Whether a discount may be what cancels a charge. */
function waives(statement: Statement, charge: number): boolean {
  const applied = listAt(statement.value, 'discounts', 'applied');
  if (applied.length === 0) return -amountOf(statement, ...DISCOUNTS) >= charge;
  return applied.some((one) => [one, ...listAt(one, 'allocations')].some((part) => at(part, 'amount') === charge));
}

function judgeShipping(statement: Statement): Verdict | undefined {
  const charge = statement.amounts.get('fulfillment');
  if (!charge || charge.value <= 0 || waives(statement, charge.value)) return undefined;
  const claim = freeShippingClaimed(wordsBeside(statement));
  if (!claim) return undefined;
  const message = `The ${senderOf(statement)} says ${quoted(claim.trim())}, and the same answer charges ${money(charge.value, statement)} for it.`;
  return fail(inside(statement, ...charge.path), message);
}

export const wordsMatchAmounts: Check = {
  id: 'handoff/words-match-amounts',
  level: 'error',
  rule: 'The total that an agent or a tool gives in words is the one in the data beside them, and shipping that it calls free is not charged.',
  source: OWN_RULE,
  advice: 'Write the sentence from the total that you return, after shipping and tax. Let no language model add it up.',
  judge: (trace) =>
    statements(trace).flatMap((one) =>
      one.side === 'response'
        ? [judgeWords(one, trace), judgeCartWords(one), judgeShipping(one)].flatMap((verdict) => verdict ?? [])
        : [],
    ),
  faults: [
    {
      id: 'agent-says-less',
      summary: 'The agent tells the buyer a lower total than the checkout has.',
      culprit: 'agent',
      scenario: 'journeys/agent-alone',
      rules: [
        {
          on: { to: 'agent', operation: 'update_checkout' },
          envelope: true,
          response: [{ set: '$..parts[*].text', to: 'Your total is $5.00.' }],
        },
      ],
    },
  ],
};

const answers = view(
  (trace: Trace) =>
    new Map(
      statements(trace)
        .filter(({ side }) => side === 'response')
        .map((one) => [one.exchange, one]),
    ),
);

const GAVE_UP = /FAILED|REJECTED|CANCELED/;

export const wordsMatchOutcome: Check = {
  id: 'handoff/words-match-outcome',
  level: 'error',
  rule: "An agent's task state and words say that an order was placed if, and only if, it was.",
  source: OWN_RULE,
  advice: "Set the task's state and choose the words from the checkout's status, and not from the HTTP status.",
  *judge(trace) {
    for (const call of a2aCalls(trace)) {
      const { exchange } = call;
      const operation = ucpCallOf(exchange)?.operation;
      if (!operation) continue;
      const done = [exchange, ...innerExchanges(trace, exchange)]
        .map((one) => answers(trace).get(one))
        .findLast((one) => one?.status);
      if (!done || done.status === IN_PROGRESS) continue;
      const { text, state = '' } = replyOf(call);
      const [place, completed] = [locate(exchange, 'response'), state.endsWith('COMPLETED')];
      const grounds = [inside(answers(trace).get(exchange) ?? done, 'status')];
      const pays = operation === 'complete_checkout';
      const [claim, denial] = [pays ? orderClaimed(text) : earlyOrderClaimed(text), failureClaimed(text)];
      if (!pays && (!claim || done.status === 'completed')) continue;
      const complaints = listAt(done.value, 'messages').map((message) => stringAt(message, 'content'));
      const repeats = (fact: string | undefined): boolean => Boolean(fact && text.includes(fact));
      if (done.status === 'completed') {
        if (GAVE_UP.test(state))
          yield fail(place, `The order was placed, and the agent's task is ${state}. The buyer may pay twice.`, {
            grounds,
          });
        else if (denial && !repeats(done.orderId))
          yield fail(
            place,
            `The order was placed, and the agent says ${quoted(denial.trim())} The buyer may pay twice.`,
            { grounds },
          );
        else if (completed || repeats(done.orderId)) yield PASS;
      } else if (claim) {
        const task = completed ? ' with its task completed' : '';
        yield fail(
          place,
          `The agent says ${quoted(claim.trim())}${task}, and the checkout is ${done.status}. No order was placed.`,
          { grounds },
        );
      } else if ((state && !completed) || complaints.some(repeats)) yield PASS;
      // Many agents complete a task with each answer, whatever it says.
      else if (completed || text)
        yield untested('No order was placed, and neither the task state nor the words of the agent clearly say so.');
    }
  },
  faults: [
    {
      id: 'agent-says-placed',
      summary: 'The agent says that the order is placed after the card was declined.',
      culprit: 'agent',
      scenario: 'journeys/declined-card',
      rules: [
        {
          on: { to: 'agent', operation: 'complete_checkout' },
          envelope: true,
          response: [{ set: '$..parts[*].text', to: 'Your order is placed.' }],
        },
      ],
    },
  ],
};
