import { at, stringAt } from '@seamline/protocols/json';
import { type Check, fail, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { orders } from '../../readings/business/orders.ts';
import { parts, textAt } from '../../readings/business/parts.ts';
import { productsIn } from '../catalog/lookup.ts';

/** Everything in which a business describes items, in the order in which it was said. */
export function descriptions(trace: Trace): { resource: Located; release: string }[] {
  const stated = orders(trace).map(({ order, release }) => ({ resource: order, release }));
  const answers = answersTo(
    'catalog',
    'cart',
    'checkout',
  )(trace).map(({ resource, release }) => ({ resource, release }));
  return [...answers, ...stated].sort((one, other) => one.resource.exchange.start - other.resource.exchange.start);
}

export function variantsIn(resource: Located): Located[] {
  return productsIn(resource).flatMap((product) => parts(product, 'variants'));
}

function judgeItem(item: Located, currency: unknown): Verdict[] {
  const units = parts(item, 'quantity_unit', 'unit').map((unit) =>
    holds(
      !/^X[0-9A-Z]{2}$/.test(textAt(unit.value)),
      unit,
      `${quoted(unit.value)} is the code of a package. Sell the package as a variant, by the piece.`,
    ),
  );
  const prices = parts(item, 'unit_price').flatMap((price) => {
    const [own, measure, reference] = [
      inside(price, 'currency'),
      inside(price, 'measure', 'unit'),
      inside(price, 'reference', 'unit'),
    ];
    return [
      holds(
        !currency || own.value === currency,
        own,
        `The unit price is in ${quoted(own.value)}, and the price in ${quoted(currency)}.`,
      ),
      holds(
        measure.value === reference.value,
        reference,
        `The measure is in ${quoted(measure.value)}, and its reference in ${quoted(reference.value)}.`,
      ),
    ];
  });
  return [...units, ...prices];
}

function judgeSettlements(order: Located): Verdict[] {
  const lines = new Map(parts(order, 'line_items').map(({ value }) => [at(value, 'id'), value]));
  return parts(order, 'adjustments').flatMap((adjustment) =>
    parts(adjustment, 'line_items').flatMap((line) => {
      const item = at(lines.get(at(line.value, 'id')), 'item');
      const [basis, settled] = [stringAt(item, 'unit_price', 'reference', 'unit'), inside(line, 'measure', 'unit')];
      const sold = at(item, 'quantity_unit', 'unit') ?? 'C62';
      if (!basis) {
        const unstated = item && settled.value && settled.value !== sold;
        return unstated ? fail(settled, `The line is settled in ${quoted(settled.value)}, and has no unit_price.`) : [];
      }
      if (settled.value)
        return holds(
          settled.value === basis,
          settled,
          `The line is priced in ${basis}, and settled in ${quoted(settled.value)}.`,
        );
      const settles = at(adjustment.value, 'type') === 'price_adjustment' && at(line.value, 'quantity') === 0;
      const message = `The line is priced in ${basis}, and its price adjustment has no measure.`;
      return settles && basis !== sold ? fail(line, message, { level: 'warning' }) : [];
    }),
  );
}

export const measuresConsistent: Check = {
  id: 'ucp/measures-consistent',
  level: 'error',
  rule: "From 2026-08-25, no item is sold by a package code, a unit price has the price's currency and one unit, and a settlement is measured in that unit.",
  source: ucp('catalog > Distinction from unit price'),
  advice: 'UCP converts nothing. Give 500 g as {value: 500, scale: 3, unit: KGM} if the reference is a kilogram.',
  judge: onEachSince(AUGUST, descriptions, ({ resource }) => [
    variantsIn(resource).map((variant) => judgeItem(variant, at(variant.value, 'price', 'currency'))),
    parts(resource, 'line_items', 'item').map((item) => judgeItem(item, at(resource.value, 'currency'))),
    judgeSettlements(resource),
  ]),
  faults: [
    {
      id: 'unit-price-across-units',
      summary: 'The business measures a tea in grams, and gives its price for a kilogram.',
      culprit: 'checkout',
      scenario: 'releases/august-measures',
      rules: [{ on: { to: 'checkout' }, response: [{ set: '$..unit_price.reference.unit', to: 'KGM' }] }],
    },
  ],
};
