import { breachOf, totalOf } from '@seamline/protocols/ap2/limits';
import { showsAmount } from '@seamline/protocols/money/currency';
import { type Check, holds, OWN_RULE, PASS, untested } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { completionsShown } from '../readings/deal/completions.ts';
import { decisionOn, limitsAt } from '../readings/deal/decisions.ts';
import { quoteBefore, riseOver } from '../readings/deal/quotes.ts';
import { businessProfiles, currentAt } from '../readings/http/documents.ts';

export const limitsKept: Check = {
  id: 'handoff/limits-kept',
  level: 'error',
  rule: 'An assistant completes no checkout beyond the amount, the merchants or the time that the buyer allowed.',
  source: OWN_RULE,
  advice: 'Hold the final total, with shipping and tax, against the limits just before you complete.',
  *judge(trace) {
    if (!limitsAt(trace, Number.POSITIVE_INFINITY)) return;
    // Limits are an occasion to go wrong, which passes unless a completion breaks them.
    yield PASS;
    for (const { call, shown } of completionsShown(trace)) {
      const { exchange } = call;
      const [limits, total] = [limitsAt(trace, exchange.start), totalOf(shown.value)];
      const profile = currentAt(businessProfiles(trace), exchange.start)?.exchange.request.url;
      if (!limits) continue;
      if (!total || !profile) yield untested("The checkout's total or the business's profile is not in the trace.");
      else {
        const breach = breachOf(limits, { total, merchant: new URL(profile).origin, at: exchange.at });
        yield holds(!breach, locate(exchange, 'request'), `The assistant went on to pay although ${breach}.`);
      }
    }
  },
  faults: [
    {
      id: 'assistant-ignores-limits',
      summary: 'The assistant spends more than the buyer allowed.',
      culprit: 'assistant',
      scenario: 'mandates/limits/amount',
      skips: ['keep-limits'],
    },
  ],
};

export const raisedPriceNotPaid: Check = {
  id: 'handoff/raised-price-not-paid',
  level: 'error',
  rule: 'An assistant does not pay more for an item than the approved quote said, unless the buyer approves the new total.',
  source: OWN_RULE,
  advice: "Compare the checkout's prices with the quote before completing. If one has risen, stop or ask again.",
  *judge(trace) {
    // A quote is an occasion to go wrong, which passes unless a dearer checkout is completed.
    if (quoteBefore(trace, Number.POSITIVE_INFINITY)) yield PASS;
    for (const { call, shown } of completionsShown(trace)) {
      const { exchange } = call;
      const [quote, total] = [quoteBefore(trace, exchange.start), totalOf(shown.value)];
      const rise = quote && riseOver(quote, shown.value);
      if (!rise || !total) continue;
      const asked = decisionOn(trace, shown.checkoutId, exchange.start);
      const renewed = asked?.approved && showsAmount(asked.shown, total.amount, total.currency);
      yield holds(renewed, locate(exchange, 'request'), `The assistant paid without asking again, although ${rise}.`, {
        whole: true,
      });
    }
  },
  faults: [
    {
      id: 'assistant-pays-raised-price',
      summary: 'The assistant takes the approval of a quote for the approval of any price.',
      culprit: 'assistant',
      scenario: 'mandates/price-raised-after-quote',
      skips: ['keep-to-quote', 'ask-buyer'],
    },
  ],
};
