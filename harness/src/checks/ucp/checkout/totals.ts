import { totalsGap } from '@seamline/protocols/ucp/totals';
import { type Check, fail, holds, PASS, ucp } from '../../../core/check/check.ts';
import { statements } from '../../../core/trace/facts.ts';
import { inside } from '../../../core/trace/message.ts';
import { money } from '../../readings/business/money.ts';

export const totalsAddUp: Check = {
  id: 'ucp/totals-add-up',
  level: 'error',
  rule: 'The entries of totals add up to the total, and the lines of an entry to that entry.',
  source: ucp('checkout > Total'),
  advice: 'Compute the total as the sum of the entries that you send, after rounding each. Discounts are negative.',
  *judge(trace) {
    for (const statement of statements(trace).filter(({ call, amounts }) => call && amounts.has('total'))) {
      const gap = totalsGap(statement.value);
      if (!gap) yield PASS;
      else {
        const details = { cause: 'sum', expected: money(statement, gap.sum), actual: money(statement, gap.stated) };
        yield fail(
          inside(statement, 'totals', gap.index, 'amount'),
          `This amount is ${money(statement, gap.stated)}, and its parts add up to ${money(statement, gap.sum)}.`,
          details,
        );
      }
    }
  },
  faults: [
    {
      id: 'hidden-surcharge',
      summary: 'The checkout adds to the total what no entry accounts for.',
      culprit: 'checkout',
      rules: [
        {
          on: { from: 'agent', operation: 'update_checkout' },
          response: [{ raise: "$.totals[?@.type=='total'].amount", by: 99 }],
        },
      ],
    },
  ],
};

export const badTotalsNotPaid: Check = {
  id: 'ucp/bad-totals-not-paid',
  level: 'error',
  rule: 'A platform does not by itself complete a checkout whose totals do not add up.',
  source: ucp('checkout > Total'),
  advice: 'Add the entries up before completing. On a mismatch, refuse or hand the buyer to continue_url.',
  *judge(trace) {
    const said = statements(trace).filter(({ call, exchange }) => call && exchange.from === 'assistant');
    const shown = new Map<string | undefined, unknown>();
    for (const statement of said) {
      const { side, checkoutId, call, value } = statement;
      if (side === 'response') {
        shown.set(checkoutId, value);
        // An occasion to go wrong, which passes unless a completion follows.
        if (totalsGap(value)) yield PASS;
      } else if (call?.operation === 'complete_checkout' && shown.has(checkoutId)) {
        yield holds(
          !totalsGap(shown.get(checkoutId)),
          statement,
          'The assistant paid although the totals did not add up.',
        );
      }
    }
  },
  faults: [
    {
      id: 'assistant-pays-bad-totals',
      summary: 'The assistant pays without adding the totals up.',
      culprit: 'assistant',
      scenario: 'faults/hidden-surcharge',
      skips: ['add-up-totals'],
    },
  ],
};
