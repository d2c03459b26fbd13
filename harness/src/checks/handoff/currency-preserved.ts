import { type Check, OWN_RULE, PASS } from '../../core/check/check.ts';
import { links } from '../../core/trace/facts.ts';
import { basisOf, changed } from './changed.ts';

export const currencyPreserved: Check = {
  id: 'handoff/currency-preserved',
  level: 'error',
  rule: 'A purchase is charged in the currency in which it was quoted.',
  source: OWN_RULE,
  advice: 'Take the currency from the same place as the amounts, and never from a default.',
  *judge(trace) {
    for (const link of links(trace)) {
      const { before, after } = link;
      if (!before.currency || !after.currency) continue;
      yield before.currency.value === after.currency.value
        ? PASS
        : changed(trace, link, `The currency differs from ${basisOf(link)}.`, {
            read: ({ currency }) => currency,
            show: String,
          });
    }
  },
  faults: [
    {
      id: 'currency-changed',
      summary: 'The checkout quotes in one currency and charges the same number in another.',
      culprit: 'checkout',
      rules: [{ on: { from: 'agent' }, response: [{ set: '$.currency', to: 'CHF' }] }],
    },
  ],
};
