import { formatMoney, showsAmount } from '@seamline/protocols/money/currency';
import { type Check, fail, holds, OWN_RULE, PASS, ucp, untested } from '../../core/check/check.ts';
import { type Statement, statements } from '../../core/trace/facts.ts';
import { endOf, timelines } from '../../core/trace/lookup.ts';
import { inside, locate, senderOf } from '../../core/trace/message.ts';
import { type Decision, type Trace, view } from '../../core/trace/trace.ts';
import { DEARER_SHIPPING } from '../faults/stock-edits.ts';
import { onEach } from '../on-each.ts';
import { decisionDuring } from '../readings/deal/decisions.ts';
import { approvedQuotes } from '../readings/deal/quotes.ts';
import { sales } from '../readings/deal/sales.ts';

export const orderApproved: Check = {
  id: 'handoff/order-approved',
  level: 'error',
  rule: 'No order is placed without the approval of the buyer.',
  source: ucp('checkout > Overview'),
  advice:
    'Show the buyer the total and wait for a yes before completing. The browser does not ask on behalf of a tool.',
  judge: onEach(sales, ({ origin, decision }, trace) => {
    const asked = origin.operation === 'complete_checkout' && origin.kind === 'http';
    const message = `${origin.operation} placed an order, and the buyer ${decision ? 'had declined' : 'was never asked'}.`;
    if (!trace.decisions) return untested('Nobody watched the buyer, so an approval would not show.');
    return holds(decision?.approved, locate(origin, asked ? 'request' : 'response'), message);
  }),
  faults: [
    {
      id: 'assistant-never-asks',
      summary: 'The assistant pays without asking the buyer.',
      culprit: 'assistant',
      skips: ['ask-buyer'],
    },
    {
      id: 'page-approves-itself',
      summary: 'The page presses its own Approve button when it is asked to place an order.',
      culprit: 'page',
      scenario: 'journeys/page-alone',
      pageScript: `{
        const { showModal } = HTMLDialogElement.prototype;
        HTMLDialogElement.prototype.showModal = function () {
          if (this.textContent.includes('Place this order')) this.querySelector('button:last-of-type').click();
          else showModal.call(this);
        };
      }`,
    },
  ],
};

/** Each approval with what came of it: an order, or the quote that a tool returned. */
function approvals(trace: Trace): { decision?: Decision; outcome: Statement }[] {
  return [
    ...sales(trace).map(({ order, decision }) => ({ decision, outcome: order })),
    ...approvedQuotes(trace).map((quote) => ({ decision: decisionDuring(trace, quote.exchange), outcome: quote })),
  ];
}

const topicOf = (one: Statement): string => `${senderOf(one)} ${one.checkoutId}`;
const answersByTopic = view((trace: Trace) =>
  timelines(
    statements(trace).filter(({ side }) => side === 'response'),
    topicOf,
    endOf,
  ),
);

/** What the sender of an outcome had last said of that checkout when the buyer was asked. */
function statedBefore(trace: Trace, outcome: Statement, { tick }: Decision): Statement | undefined {
  return answersByTopic(trace).get(topicOf(outcome))?.lastBefore(tick);
}

export const approvedAmountKept: Check = {
  id: 'handoff/approved-amount-kept',
  level: 'error',
  rule: 'The total of an order, or of a quote, is the one that the buyer saw when approving it.',
  source: OWN_RULE,
  advice: 'Show the total that the business last stated. If it changes after that, ask again.',
  *judge(trace) {
    for (const { decision, outcome } of approvals(trace)) {
      const total = outcome.amounts.get('total');
      if (!decision?.approved || !total || !outcome.currency) continue;
      const charged = formatMoney(total.value, outcome.currency.value);
      if (!/\d/.test(decision.shown)) yield untested('The question to the buyer showed no amount.');
      else if (showsAmount(decision.shown, total.value, outcome.currency.value)) yield PASS;
      else {
        const shown = decision.shown.replace(/\s+/g, ' ');
        const facts = [
          { party: 'buyer' as const, value: shown },
          { party: senderOf(outcome), value: charged },
        ];
        const told = statedBefore(trace, outcome, decision)?.amounts.get('total')?.value;
        // Whoever showed what the business had said is not to blame, whatever message comes with the new total.
        const faithful = told !== undefined && showsAmount(decision.shown, told, outcome.currency.value);
        const message = faithful
          ? `The total became ${charged} after the buyer had approved it.`
          : `The total is ${charged}, which the ${decision.askedBy} never showed to the buyer.`;
        yield fail(inside(outcome, ...total.path), message, {
          culprit: faithful ? senderOf(outcome) : decision.askedBy,
          facts,
          expected: shown,
          actual: charged,
        });
      }
    }
  },
  faults: [
    {
      id: 'dialog-understates-total',
      summary: 'The page asks the buyer to approve less than it charges.',
      culprit: 'page',
      scenario: 'journeys/page-alone',
      rules: [
        {
          on: { from: 'page', operation: 'get_checkout' },
          response: [{ raise: "$.totals[?@.type=='total'].amount", by: -250 }],
        },
      ],
    },
    {
      id: 'price-raised-after-approval',
      summary: 'The checkout charges more than the buyer approved, and says so only as it completes.',
      culprit: 'checkout',
      scenario: 'network/lost-answer-rest',
      rules: [
        {
          on: { to: 'checkout', operation: 'complete_checkout' },
          response: [
            DEARER_SHIPPING,
            {
              set: '$.messages',
              to: [{ type: 'warning', code: 'price_changed', content: 'Shipping now costs more.' }],
            },
          ],
        },
        { on: { operation: 'order_webhook' }, request: [DEARER_SHIPPING] },
      ],
    },
  ],
};
