import { type Check, OWN_RULE } from '../../core/check/check.ts';
import { DEARER_SHIPPING, moneyTimes } from '../faults/stock-edits.ts';
import { FEES, OFFERS } from '../readings/deal/amounts.ts';
import { FACTS } from '../readings/deal/table.ts';
import { preserved } from './preserved.ts';

export const totalPreserved: Check = {
  id: 'handoff/total-preserved',
  level: 'error',
  rule: 'Totals are passed on as they are, and do not rise from the page to the order. Shipping and tax may join a quote, and a fee that does so only warns.',
  source: OWN_RULE,
  advice:
    'Pass amounts on unchanged, as integers in minor units with the decimals of ISO 4217. A business that changes one says why in messages.',
  judge: (trace) => [FACTS.totals, FEES].flatMap((fact) => [...preserved(fact)(trace)]),
  faults: [
    {
      id: 'amounts-times-100',
      summary: 'The agent multiplies every amount by 100, as if it were in major units.',
      culprit: 'agent',
      rules: [
        {
          on: { to: 'agent' },
          response: moneyTimes(100),
        },
      ],
    },
    {
      id: 'price-raised-after-quote',
      summary: 'The checkout asks twice the price of the quote that the buyer approved.',
      culprit: 'checkout',
      scenario: 'money/yen-order',
      rules: [
        {
          on: { from: 'agent', to: 'checkout' },
          response: moneyTimes(2),
        },
      ],
    },
    {
      id: 'page-understates-total',
      summary: "The page reports a lower total than the order's.",
      culprit: 'page',
      rules: [
        {
          on: { to: 'page', operation: 'get_order' },
          response: [{ raise: "$.totals[?@.type=='total'].amount", by: -100 }],
        },
      ],
    },
    {
      id: 'webhook-total-raised',
      summary: 'The webhook announces a dearer order than the checkout that it came from.',
      culprit: 'checkout',
      scenario: 'signatures/signed-purchase',
      rules: [
        {
          on: { operation: 'order_webhook' },
          request: [DEARER_SHIPPING],
        },
      ],
    },
    {
      id: 'order-total-raised',
      summary: 'The order costs more than the checkout that it came from.',
      culprit: 'checkout',
      rules: [
        {
          on: { to: 'checkout', operation: 'get_order' },
          response: [DEARER_SHIPPING],
        },
      ],
    },
  ],
};

export const pricePreserved: Check = {
  id: 'handoff/price-preserved',
  level: 'error',
  rule: 'A unit price is passed on as it is, and does not rise from the catalog to the order unless a message about it says so.',
  source: OWN_RULE,
  advice: 'Price the catalog and the checkout from one source. If a price has moved, send a warning with the checkout.',
  judge: (trace) => [FACTS.prices, OFFERS].flatMap((fact) => [...preserved(fact)(trace)]),
  faults: [
    {
      id: 'catalog-price-stale',
      summary: 'The catalog shows a lower price than the checkout charges.',
      culprit: 'checkout',
      rules: [{ on: { operation: 'search_catalog' }, response: [{ scale: '$..amount', by: 0.8 }] }],
    },
    {
      id: 'shipping-raised-when-chosen',
      summary: 'The checkout offers shipping at half the price, until the buyer chooses it.',
      culprit: 'checkout',
      scenario: 'journeys/rest-alone',
      rules: [
        {
          on: { operation: 'update_checkout', nth: 1 },
          response: [{ scale: '$..options[*].totals[*].amount', by: 0.5 }],
        },
      ],
    },
  ],
};

export const discountPreserved: Check = {
  id: 'handoff/discount-preserved',
  level: 'error',
  rule: 'A discount that the buyer was shown is still given, unless a message about it says why not.',
  source: OWN_RULE,
  advice: 'Apply promotions in one place for the page and the checkout. If one has ended, send a warning.',
  judge: preserved(FACTS.discount),
  faults: [
    {
      id: 'promotion-only-on-page',
      summary: 'The page quotes a promotion that the checkout does not give.',
      culprit: 'checkout',
      rules: [
        {
          on: { from: 'page', to: 'checkout', answerHas: "$.totals[?@.type=='subtotal']" },
          response: [
            {
              set: '$.totals',
              to: [
                { type: 'subtotal', amount: 1000 },
                { type: 'discount', amount: -100 },
                { type: 'total', amount: 900 },
              ],
            },
          ],
        },
      ],
    },
  ],
};

export const taxAddedOnce: Check = {
  id: 'handoff/tax-added-once',
  level: 'error',
  rule: 'Where the prices that the buyer was shown include tax, the checkout does not add it again.',
  source: OWN_RULE,
  advice:
    'Send net prices with a tax entry, or gross prices without one. Either way the total is what the page showed.',
  judge: preserved(FACTS.tax),
  faults: [
    {
      id: 'vat-added-to-gross',
      summary: 'The checkout adds VAT to prices that the page showed as including it.',
      culprit: 'checkout',
      scenario: 'money/gross-prices',
      rules: [
        {
          on: { from: 'assistant', to: 'checkout', answerHas: "$.totals[?@.type=='tax']" },
          response: [{ raise: "$.totals[?@.type=='tax' || @.type=='total'].amount", by: 760 }],
        },
      ],
    },
  ],
};
