import { type Check, OWN_RULE } from '../../core/check/check.ts';
import { FACTS } from '../readings/deal/table.ts';
import { preserved } from './preserved.ts';

export const currencyPreserved: Check = {
  id: 'handoff/currency-preserved',
  level: 'error',
  rule: 'A purchase is charged in the currency in which it was quoted.',
  source: OWN_RULE,
  advice: 'Take the currency from the same place as the amounts, and never from a default.',
  judge: preserved(FACTS.currency),
  faults: [
    {
      id: 'currency-changed',
      summary: 'The checkout quotes in one currency and charges the same number in another.',
      culprit: 'checkout',
      rules: [{ on: { from: 'agent' }, response: [{ set: '$.currency', to: 'CHF' }] }],
    },
  ],
};
