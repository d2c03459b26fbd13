import { stringAt } from '@seamline/protocols/json';
import type { Rule } from '../../../core/faults/fault.ts';
import { type Merchant, merchantWith, SAMPLE_MERCHANT } from '../../../testbed/merchant/goods.ts';
import type { Specimen } from './attempt.ts';

export const MENDED: Specimen = { when: 'the fault is off', mended: true };

export const SERVES_ANY_RELEASE: Specimen = {
  when: 'the business serves a release that it does not speak',
  rule: {
    on: { to: 'checkout', answerHas: "$..[?@ == 'version_unsupported']" },
    answer: { copyOf: { to: 'checkout', operation: 'create_checkout', answerHas: '$..line_items' } },
  },
};

export const SHOWS_ANY_ORDER: Specimen = {
  when: 'the business shows the order to buyer-2',
  rule: {
    on: { to: 'checkout', operation: 'get_order', answerHas: '$..code' },
    answer: { copyOf: { to: 'checkout', operation: 'get_order', answerHas: '$..line_items' } },
  },
};

/** The sample shop without tax, with one price for all its goods and one for all its shipping. */
function pricedAt(goods: number, shipping: number): Merchant {
  const { shop } = SAMPLE_MERCHANT;
  return merchantWith({
    products: shop.products.map((one) => ({
      ...one,
      variants: one.variants.map((variant) => ({ ...variant, price: goods })),
    })),
    shipping: shop.shipping.map(({ id, title, description }) => ({ id, title, description, price: shipping })),
    taxRates: { US: 0 },
  });
}

export const TOO_DEAR: readonly Specimen[] = [
  { when: 'the whisks are dearer, and the total is $45.00', merchant: pricedAt(2000, 500) },
  { when: 'the shipping is dearer, and the total is $20.01', merchant: pricedAt(500, 1001) },
];

function tokenOf(card: string): string | undefined {
  return stringAt(SAMPLE_MERCHANT.details.payment, card, 'credential', 'token');
}

const COMPLETION = { to: 'checkout', operation: 'complete_checkout' } as const;

function treatedAs(card: string, given: string): Rule {
  return {
    on: { ...COMPLETION, has: `$..[?@ == '${tokenOf(given)}']` },
    request: [{ set: '$..credential.token', to: tokenOf(card) }],
  };
}

export const WRONG_ON_DECLINE: readonly Specimen[] = [
  { when: 'the shop accepts the card that it should decline', rule: treatedAs('approved', 'declined') },
  {
    when: 'the shop reports the decline and makes an order all the same',
    rule: {
      on: { ...COMPLETION, answerHas: "$..[?@ == 'payment_failed']" },
      response: [{ merge: '$', with: { order: { id: 'order-1', permalink_url: 'https://shop.example/1' } } }],
    },
  },
];

export const WRONG_ON_RETRY: readonly Specimen[] = [
  { when: 'the shop declines the good card too', rule: treatedAs('declined', 'approved') },
  {
    when: 'the shop cancels the checkout in place of making the order',
    rule: {
      on: { ...COMPLETION, answerHas: '$..order' },
      response: [{ set: '$.status', to: 'canceled' }, { remove: '$.order' }],
    },
  },
];
