import { at, numberAt, stringAt } from '@seamline/protocols/json';
import { type Check, fail, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { messagesOf, parts, scaleOf, sumOf, textAt, totalsOf } from '../../readings/business/parts.ts';
import { descriptions, variantsIn } from '../checkout/measures.ts';

const MOST = BigInt(Number.MAX_SAFE_INTEGER);

/** Price times quantity, rounded down. An order's line may be priced by what was ordered, or by what is left of that. */
function productsOf(line: Located): bigint[] {
  const [price, scale] = [numberAt(line.value, 'item', 'price') ?? 0.5, scaleOf(line)];
  if (!Number.isInteger(price) || !Number.isInteger(scale) || scale < 0 || scale > 15) return [];
  return [[], ['total'], ['original']].flatMap((path) => {
    const quantity = numberAt(line.value, 'quantity', ...path) ?? 0.5;
    return Number.isInteger(quantity) ? (BigInt(price) * BigInt(quantity)) / 10n ** BigInt(scale) : [];
  });
}

/** How an amount shows that it was meant to be this product. Any other difference may be a discount or a bundle's price. */
function slipIn(stated: bigint, product: bigint): string | undefined {
  if (product > MOST) return 'lies beyond 2^53 - 1';
  const gap = stated > product ? stated - product : product - stated;
  if (gap % 2n ** 31n === 0n) return 'has wrapped around';
  return gap <= 1n || gap < product / 2n ** 22n ? 'has been approximated' : undefined;
}

function judgeLine(line: Located, objects: boolean): Verdict | undefined {
  const [entry] = parts(line, 'totals').length === 1 ? parts(line, 'totals') : totalsOf(line, 'subtotal');
  const [amount, products] = [entry ? sumOf([entry]) : 0.5, productsOf(line)];
  if (!entry || !Number.isSafeInteger(amount) || products.length === 0 || (objects && amount === 0)) return undefined;
  const stated = BigInt(amount);
  // Only a scale leaves something to round, and a business may round it up.
  const fits = products.some((one) => stated === one || (scaleOf(line) > 0 && stated === one + 1n));
  const slip = !fits && products.map((one) => slipIn(stated, one)).find(Boolean);
  const message = `Price times quantity is ${products[0]} minor units, which ${slip}: the line says ${amount}.`;
  return holds(!slip, inside(entry, 'amount'), message);
}

export const arithmeticExact: Check = {
  id: 'ucp/arithmetic-exact',
  level: 'error',
  rule: 'From 2026-08-25, no line of a cart, checkout or order has an approximate or wrapped amount, and none states one for a result beyond 2^53 - 1.',
  source: ucp('overview > Integer range and ingestion'),
  advice:
    'Multiply and add as integers of any size. If the result lies beyond 2^53 - 1, refuse the line with an error.',
  judge: onEachSince(AUGUST, descriptions, ({ resource }) => {
    const [lines, objects] = [parts(resource, 'line_items'), messagesOf(resource, 'error').length > 0];
    const sum = sumOf(lines.flatMap((line) => (at(line.value, 'parent_id') ? [] : totalsOf(line, 'subtotal'))));
    const [subtotal] = totalsOf(resource, 'subtotal');
    const beyond = subtotal && sum > Number.MAX_SAFE_INTEGER && !(objects && sumOf([subtotal]) === 0);
    return [
      lines.map((line) => judgeLine(line, objects)),
      beyond
        ? fail(inside(subtotal, 'amount'), 'The lines add up to more than 2^53 - 1, and a subtotal is stated.')
        : undefined,
    ];
  }),
  faults: [
    faultIn('ucp/units', 'product-wraps', 'The business multiplies price and quantity in 32 bits.', {
      on: { to: 'checkout' },
      response: [{ raise: '$.line_items[0].item.price', by: 2 ** 32 }],
    }),
  ],
};

/** Rec 20 once had the two-letter codes, before it gave them an X. */
const PACKAGE = /^(BX|CS|PK|BG|(box|case|pack|package|carton|crate|bag|bottle|pallet)(e?s)?)$/i;

export const unitNamed: Check = {
  id: 'ucp/unit-named-soundly',
  level: 'error',
  rule: 'From 2026-08-25, no item has a package for its unit, and an item whose unit keeps its text and scale keeps its identifier too.',
  source: ucp('overview > Unit vocabulary'),
  advice:
    'Sell a box as a variant, by the piece. Give each unit of your own one identifier, since platforms match by that alone.',
  *judge(trace) {
    const known = new Map<string, string>();
    for (const { resource } of descriptions(trace).filter(({ release }) => release >= AUGUST)) {
      for (const item of [...variantsIn(resource), ...parts(resource, 'line_items', 'item')]) {
        const { value } = item;
        const place = inside(item, 'quantity_unit', 'unit');
        const unit = stringAt(place.value) ?? 'C62';
        const [id, text] = [textAt(value, 'id'), textAt(value, 'quantity_unit', 'display_text')];
        const key = `${id} ${text} ${numberAt(value, 'quantity_unit', 'scale') ?? 0}`;
        const earlier = known.get(key) ?? unit;
        known.set(key, unit);
        yield holds(!PACKAGE.test(unit), place, `${quoted(unit)} is a package. Sell it as a variant, by the piece.`);
        yield holds(
          earlier === unit,
          place,
          `The unit ${quoted(text)} of ${quoted(id)} was ${quoted(earlier)}, and is now ${quoted(unit)}.`,
        );
      }
    }
  },
  faults: [
    faultIn('ucp/units', 'package-as-unit', 'The business sells a tea by the box.', {
      response: [{ merge: '$.line_items[0].item', with: { quantity_unit: { unit: 'box', display_text: 'box' } } }],
    }),
  ],
};
