import { formatMoney, showsAmount } from '@seamline/protocols/money/currency';
import { moneyIn } from '@seamline/protocols/money/text';
import { type Check, fail, holds, OWN_RULE, PASS, ucp, untested } from '../../core/check/check.ts';
import type { Statement } from '../../core/trace/facts.ts';
import { inside, locate, senderOf } from '../../core/trace/message.ts';
import { type Decision, type Trace, toolCalls } from '../../core/trace/trace.ts';
import { DEARER_SHIPPING } from '../faults/stock-edits.ts';
import { onEach } from '../on-each.ts';
import { decisionDuring } from '../readings/deal/decisions.ts';
import { statedBefore } from '../readings/deal/links.ts';
import { approvedQuotes } from '../readings/deal/quotes.ts';
import { lastShown, sales } from '../readings/deal/sales.ts';
import { seemsToSucceed } from '../webmcp/successes.ts';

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

/** The tools that went ahead after the buyer had approved an amount, and whose approval is not among those compared. */
function uncomparedTools(trace: Trace, compared: ReadonlySet<Decision>): string[] {
  return toolCalls(trace).flatMap((call) => {
    const decision = decisionDuring(trace, call);
    if (!decision?.approved || compared.has(decision) || call.deliberate || !seemsToSucceed(call)) return [];
    return moneyIn(decision.shown).length > 0 ? call.operation : [];
  });
}

export const approvedAmountKept: Check = {
  id: 'handoff/approved-amount-kept',
  level: 'error',
  rule: 'The total of an order, or of a quote, is the one that the buyer saw when approving it, or has fallen since.',
  source: OWN_RULE,
  advice: 'Show the total that the business last stated. If it changes after that, ask again.',
  *judge(trace) {
    const compared = new Set<Decision>();
    for (const { decision, outcome } of approvals(trace)) {
      // A quote may end at its subtotal.
      const total = outcome.amounts.get('total') ?? (outcome.orderId ? undefined : outcome.amounts.get('subtotal'));
      const currency = outcome.currency?.value;
      if (!decision?.approved || !total || !currency) continue;
      compared.add(decision);
      /** The total of a statement, if that is what the buyer was shown. */
      const shownOf = (stated: Statement | undefined): number | undefined => {
        const amount = stated?.amounts.get('total')?.value;
        return amount !== undefined && showsAmount(decision.shown, amount, currency) ? amount : undefined;
      };
      const stated = shownOf(statedBefore(trace, outcome, decision.tick));
      const relayed = lastShown(trace, outcome.checkoutId, decision.tick);
      const written = moneyIn(decision.shown, currency);
      if (showsAmount(decision.shown, total.value, currency) || (stated ?? 0) > total.value) yield PASS;
      else if (written.length === 0 && !/\d[.,]\d/.test(decision.shown))
        yield untested('The question to the buyer showed no amount.');
      else {
        const [shown, charged] = [decision.shown.replace(/\s+/g, ' '), formatMoney(total.value, currency)];
        // Whoever showed what they had been told is not to blame, whatever message comes with the new total.
        const teller = stated !== undefined ? outcome : shownOf(relayed) !== undefined ? relayed : undefined;
        const message = teller
          ? `The total became ${charged} after the buyer had approved it.`
          : `The total is ${charged}, which the ${decision.askedBy} never showed to the buyer.`;
        yield fail(inside(outcome, ...total.path), message, {
          culprit: teller ? senderOf(teller) : decision.askedBy,
          grounds: relayed && teller === relayed ? [inside(relayed, 'totals')] : [],
          facts: [
            { party: 'buyer', value: shown },
            { party: senderOf(outcome), value: charged },
          ],
          expected: shown,
          actual: charged,
        });
      }
    }
    for (const name of uncomparedTools(trace, compared))
      yield untested(
        `The buyer approved an amount, and no total could be read from what ${name} returned. Under tools in the config, give it a result with currency and totals.`,
      );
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
