import { at, numberAt } from '@seamline/protocols/json';
import { type Check, holds, PASS, quoted, ucp } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEachSince } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { grossOf, parts, scaleOf, sumOf, textAt, texts, totalsOf } from '../../readings/business/parts.ts';

const SINCE = '2026-08-25';
const SOURCE = ucp('checkout > Quantity and sale basis');

/** What one step of a line's quantity is. A line that names no unit counts pieces, whose code is C62. */
function basisOf(line: Located): string {
  const unit = quoted(textAt(line.value, 'item', 'quantity_unit', 'unit') || 'C62');
  return scaleOf(line) === 0 ? unit : `${unit} at scale ${scaleOf(line)}`;
}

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

function speaksOfLines(resource: Located): boolean {
  return (
    texts(resource, 'messages', 'path').some((path) => path.startsWith('$.line_items')) ||
    texts(resource, 'messages', 'code').some((code) => /unit|quantit|basis/i.test(code))
  );
}

const mismatchShown: Check = {
  id: 'ucp/other-unit-not-reinterpreted',
  level: 'error',
  rule: 'From 2026-08-25, a quantity in another unit than the item is sold in is refused, or converted with a warning.',
  source: SOURCE,
  advice: "Compare unit and scale of the request's quantity_unit with the item's. 275 g must not become 275 pieces.",
  judge: onEachSince(SINCE, answersTo('checkout', 'cart'), ({ request, resource, before }) => {
    const asserted = [...linesByItem(request)].flatMap(([item, line]) =>
      line && namesUnit(line) ? { item, line } : [],
    );
    if (asserted.length === 0) return undefined;
    const [now, earlier] = [linesByItem(resource), linesByItem(before?.resource)];
    return asserted.map(({ item, line: asked }) => {
      const [given, old] = [now.get(item), earlier.get(item)];
      // The earlier line goes first, because a business may merely echo the unit of the request.
      const sold = old ?? given;
      if (!sold || basisOf(sold) === basisOf(asked)) return undefined;
      if (!given) return PASS;
      const [wanted, got, had] = [asked, given, old].map((line) => numberAt(line?.value, 'quantity'));
      return holds(
        got !== wanted || got === had || speaksOfLines(resource),
        inside(given, 'quantity'),
        `${quoted(item)} is sold in ${basisOf(sold)}, and ${wanted} in ${basisOf(asked)} was taken without a message.`,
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
  rule: 'From 2026-08-25, a line that is not sold by the piece has its quantity_unit in every answer.',
  source: SOURCE,
  advice: 'Store the unit with the line. Without it a platform reads 150 hundredths of a kilogram as 150 pieces.',
  judge: onEachSince(SINCE, answersTo('checkout', 'cart'), ({ resource, before }) => {
    if (!before || speaksOfLines(resource)) return undefined;
    const now = linesByItem(resource);
    return [...linesByItem(before.resource)].map(([item, old]) => {
      const line = now.get(item);
      if (!line || !old) return undefined;
      const message = `${quoted(item)} was sold in ${basisOf(old)}, and its line now has no quantity_unit.`;
      return holds(namesUnit(line) || basisOf(line) === basisOf(old), inside(line, 'item'), message);
    });
  }),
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
  judge: onEachSince(SINCE, answersTo('checkout', 'cart'), ({ resource }) =>
    parts(resource, 'line_items').map((line) => {
      const [subtotal] = totalsOf(line, 'subtotal');
      const [stated, gross] = [subtotal ? sumOf([subtotal]) : Number.NaN, grossOf(line)];
      if (!subtotal || Number.isNaN(stated + gross) || at(line.value, 'parent_id')) return undefined;
      const message = `Price and quantity come to ${gross}, and the line's subtotal is ${stated}.`;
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
