import { at, numberAt, stringAt } from '@seamline/protocols/json';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { endOf, timelines } from '../../../core/trace/lookup.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { isRecoverable, newErrors, pointsInto } from '../../readings/business/changes.ts';
import { money } from '../../readings/business/money.ts';
import { grossOf, messagesOf, parts, scaleOf, sumOf, textAt, totalsOf } from '../../readings/business/parts.ts';
import { descriptions, variantsIn } from './measures.ts';

const SOURCE = ucp('checkout > Quantity and sale basis');

/** What one step of an item's quantity is. An item that names no unit counts pieces, whose code is C62. */
function basisOf({ value }: Located): string {
  const [unit, scale] = [
    quoted(textAt(value, 'quantity_unit', 'unit') || 'C62'),
    numberAt(value, 'quantity_unit', 'scale'),
  ];
  return scale ? `${unit} at scale ${scale}` : unit;
}

/** What the business has said of each item, in its catalog or on a line. */
const lastDescribed = view((trace: Trace) =>
  timelines(
    descriptions(trace).flatMap(({ resource }) => [...variantsIn(resource), ...parts(resource, 'line_items', 'item')]),
    ({ value }) => textAt(value, 'id'),
    endOf,
  ),
);

function namesUnit({ value }: Located): boolean {
  return at(value, 'item', 'quantity_unit') !== undefined;
}

/** The lines by their item. An item on several lines is left out, since those cannot be paired. */
function linesByItem(holder: Located | undefined): Map<string, Located | undefined> {
  const lines = new Map<string, Located | undefined>();
  for (const line of holder ? parts(holder, 'line_items') : []) {
    const item = textAt(line.value, 'item', 'id');
    lines.set(item, lines.has(item) ? undefined : line);
  }
  return lines;
}

function isAboutLine(message: Located, item: string): boolean {
  const { value } = message;
  return (
    pointsInto(message, 'line_items') ||
    /unit|quantit|basis/i.test(textAt(value, 'code')) ||
    textAt(value, 'content').includes(item)
  );
}

const mismatchShown: Check = {
  id: 'ucp/other-unit-not-reinterpreted',
  level: 'error',
  rule: 'From 2026-08-25, a quantity in another unit than the item is sold in is refused with a recoverable error, or converted with a warning. Only unit and scale count.',
  source: SOURCE,
  advice: "Compare unit and scale of the request's quantity_unit with the item's. 275 g must not become 275 pieces.",
  judge: onEachSince(AUGUST, answersTo('checkout', 'cart'), ({ request, resource, before }, trace) => {
    const asserted = [...linesByItem(request)].flatMap(([item, line]) =>
      line && namesUnit(line) ? { item, line } : [],
    );
    if (asserted.length === 0) return undefined;
    const [now, earlier] = [linesByItem(resource), linesByItem(before?.resource)];
    const errors = newErrors(resource, before?.resource);
    const mismatch = errors.find(({ value }) => /unit|basis/i.test(textAt(value, 'code')));
    const pairs = asserted.map(({ item, line: asked }) => {
      const [given, old] = [now.get(item), earlier.get(item)];
      // The earlier word goes first, because a business may merely echo the unit of the request.
      const sold = inside(old ?? given ?? asked, 'item');
      const known = old
        ? sold
        : (lastDescribed(trace).get(item)?.lastBefore(resource.exchange.start) ?? (given && sold));
      return { item, asked, given, basis: known && basisOf(known), wanted: basisOf(inside(asked, 'item')) };
    });
    if (pairs.every(({ basis, wanted }) => basis === wanted))
      return holds(
        !mismatch,
        mismatch ?? resource,
        'The request has the unit and scale of its items, and gets an error about units.',
      );
    return pairs.map(({ item, asked, given, basis, wanted }) => {
      if (!basis || basis === wanted) return undefined;
      const notices = [...messagesOf(resource, 'warning'), ...messagesOf(resource, 'error').filter(isRecoverable)];
      const message = `${quoted(item)} is sold in ${basis}, and ${textAt(asked.value, 'quantity')} in ${wanted} got neither a warning nor a recoverable error.`;
      return holds(
        notices.some((one) => isAboutLine(one, item)),
        given ? inside(given, 'quantity') : inside(resource, 'messages'),
        message,
      );
    });
  }),
  faults: [
    faultIn('ucp/units', 'unit-ignored', 'The business takes a quantity in metres for a count of pieces.', {
      on: { operation: 'update_checkout' },
      request: [{ remove: '$..quantity_unit' }],
    }),
  ],
};

const basisRepeated: Check = {
  id: 'ucp/unit-on-every-answer',
  level: 'error',
  rule: 'From 2026-08-25, a line that is not sold by the piece has its quantity_unit in every cart, checkout and order. One that is priced in another unit keeps its unit_price.',
  source: SOURCE,
  advice: 'Store the unit with the line. Without it a platform reads 150 hundredths of a kilogram as 150 pieces.',
  judge: onEachSince(AUGUST, descriptions, ({ resource }, trace) =>
    parts(resource, 'line_items', 'item').map((item) => {
      const id = textAt(item.value, 'id');
      const old = lastDescribed(trace).get(id)?.lastBefore(resource.exchange.start);
      if (!old || messagesOf(resource, 'warning').some((one) => /unit|basis/i.test(textAt(one.value, 'code'))))
        return undefined;
      const named = at(item.value, 'quantity_unit') !== undefined || basisOf(item) === basisOf(old);
      // In a catalog, a unit price is only for comparison.
      const rate = old.path.includes('line_items') && stringAt(old.value, 'unit_price', 'reference', 'unit');
      const needsRate = rate && rate !== (stringAt(old.value, 'quantity_unit', 'unit') ?? 'C62');
      return [
        holds(named, item, `${quoted(id)} was sold in ${basisOf(old)}, and its line now has no quantity_unit.`),
        holds(
          !needsRate || at(item.value, 'unit_price'),
          item,
          `${quoted(id)} was priced in ${rate}, and its line now has no unit_price.`,
        ),
      ];
    }),
  ),
  faults: [
    faultIn('ucp/units', 'unit-forgotten', "The business names a line's unit only when it creates the checkout.", {
      on: { operation: 'create_checkout' },
      response: [{ merge: '$.line_items[0].item', with: { quantity_unit: { unit: 'KGM', display_text: 'kg' } } }],
    }),
  ],
};

const pricedByUnit: Check = {
  id: 'ucp/line-priced-by-whole-unit',
  level: 'error',
  rule: 'From 2026-08-25, a line costs its price for each whole unit, rounded once. Without a scale this only warns, since a subtotal may be meant after discounts.',
  source: SOURCE,
  advice: 'Multiply price and quantity, divide by ten to the power of the scale, and only then round.',
  judge: onEachSince(AUGUST, answersTo('checkout', 'cart'), ({ resource }) =>
    parts(resource, 'line_items').map((line) => {
      const [subtotal] = totalsOf(line, 'subtotal');
      const [stated, gross] = [subtotal ? sumOf([subtotal]) : Number.NaN, grossOf(line)];
      if (!subtotal || Number.isNaN(stated + gross) || at(line.value, 'parent_id')) return undefined;
      const message = `Price and quantity come to ${money(line, Math.round(gross))}, and the line's subtotal is ${money(line, stated)}.`;
      return holds(Math.abs(stated - gross) < 1, subtotal, message, { level: scaleOf(line) > 0 ? 'error' : 'warning' });
    }),
  ),
  faults: [
    faultIn('ucp/units', 'scale-ignored', 'The business charges the price of a kilogram for each hundredth of one.', {
      response: [
        { merge: '$.line_items[0].item', with: { quantity_unit: { unit: 'KGM', scale: 2, display_text: 'kg' } } },
      ],
    }),
  ],
};

export const UNIT_CHECKS: readonly Check[] = [mismatchShown, basisRepeated, pricedByUnit];
