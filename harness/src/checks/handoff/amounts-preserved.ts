import { type Check, OWN_RULE, PASS, type Verdict } from '../../core/check/check.ts';
import type { Fact, Statement } from '../../core/trace/facts.ts';
import { type Link, links } from '../../core/trace/facts.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { DEARER_SHIPPING, moneyTimes } from '../faults/stock-edits.ts';
import { basisOf, changed, money, scaleHint } from './changed.ts';
import { changedItem } from './items-preserved.ts';

function* compare(
  trace: Trace,
  link: Link,
  name: string,
  read: (one: Statement) => Fact<number> | undefined,
): Iterable<Verdict> {
  const [before, after] = [read(link.before)?.value, read(link.after)?.value];
  if (before === undefined || after === undefined) return;
  const message = `The ${name} differs from ${basisOf(link)}.${scaleHint(before, after, link.after)}`;
  yield before === after ? PASS : changed(trace, link, message, { read, show: money });
}

export const totalPreserved: Check = {
  id: 'handoff/total-preserved',
  level: 'error',
  rule: 'Totals stay the same from the page to the order. Only shipping, tax and discounts may join a quote.',
  source: OWN_RULE,
  advice: 'Pass amounts on as integers in minor units. Take the decimals of a currency from ISO 4217.',
  *judge(trace) {
    for (const link of links(trace)) {
      if (link.kind === 'quote' && changedItem(link) !== undefined) continue;
      const types = link.kind === 'quote' ? ['subtotal'] : new Set(['total', ...link.before.amounts.keys()]);
      for (const type of types) yield* compare(trace, link, type, ({ amounts }) => amounts.get(type));
    }
  },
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
  rule: 'The unit price of an item stays the same from the catalog to the order, unless a message says why not.',
  source: OWN_RULE,
  advice: 'Price the catalog and the checkout from one source. If a price has moved, send a warning with the checkout.',
  *judge(trace) {
    for (const link of links(trace)) {
      for (const id of link.before.lines?.keys() ?? []) {
        yield* compare(trace, link, `price of ${id}`, ({ lines }) => lines?.get(id)?.price);
      }
    }
  },
  faults: [
    {
      id: 'catalog-price-stale',
      summary: 'The catalog shows a lower price than the checkout charges.',
      culprit: 'checkout',
      rules: [{ on: { operation: 'search_catalog' }, response: [{ scale: '$..amount', by: 0.8 }] }],
    },
  ],
};
