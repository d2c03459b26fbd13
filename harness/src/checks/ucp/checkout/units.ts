import { at, numberAt, stringAt } from '@seamline/protocols/json';
import { type Check, fail, holds, PASS, quoted, ucp } from '../../../core/check/check.ts';
import { endOf, type Timeline, timelines } from '../../../core/trace/lookup.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { answersTo, callsOf } from '../../readings/business/calls.ts';
import { isRecoverable, isTurnedDown, newErrors, pointsInto } from '../../readings/business/changes.ts';
import { costsIn, statedCostOf } from '../../readings/business/line-costs.ts';
import { money } from '../../readings/business/money.ts';
import { grossOf, messagesOf, parts, scaleOf, sumOf, textAt, texts, totalsOf } from '../../readings/business/parts.ts';
import { told } from '../../readings/business/refusal.ts';
import { flawIn } from '../../readings/ucp/flaws.ts';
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

function lastSaid(itemsIn: (resource: Located) => Located[]): (trace: Trace) => Map<string, Timeline<Located>> {
  return view((trace: Trace) =>
    timelines(
      descriptions(trace).flatMap(({ resource }) => itemsIn(resource)),
      ({ value }) => textAt(value, 'id'),
      endOf,
    ),
  );
}

/** What the business has said of each item, in its catalog or on a line. */
const lastDescribed = lastSaid((resource) => [...variantsIn(resource), ...parts(resource, 'line_items', 'item')]);
const lastOnLine = lastSaid((resource) => parts(resource, 'line_items', 'item'));

/** Common units of UN/CEFACT Recommendation 20, in kilograms, metres or litres. */
const MEASURES: readonly Record<string, number>[] = [
  { KGM: 1, GRM: 0.001, LBR: 0.45359237, ONZ: 0.028349523125 },
  { MTR: 1, CMT: 0.01, MMT: 0.001, FOT: 0.3048, INH: 0.0254, YRD: 0.9144 },
  { LTR: 1, MLT: 0.001 },
];

/** Whether a line holds what was asked for in another unit, to within one increment. An unknown factor passes. */
function isConverted(asked: Located, given: Located): boolean {
  const [from = '', to = ''] = [asked, given].map(
    ({ value }) => textAt(value, 'item', 'quantity_unit', 'unit') || 'C62',
  );
  const factor = from === to ? 1 : MEASURES.map((sizes) => Number(sizes[from]) / Number(sizes[to])).find(Boolean);
  const exact = Number(numberAt(asked.value, 'quantity')) * Number(factor) * 10 ** (scaleOf(given) - scaleOf(asked));
  // A business may round its factor too.
  const leeway = (numberAt(given.value, 'item', 'quantity_unit', 'increment') ?? 1) + exact / 100;
  return !(Math.abs(Number(numberAt(given.value, 'quantity')) - exact) > leeway);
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

/** Whether a code has "unit" or "basis" as a word, as saleUnitChanged has and community_notice has not. */
function speaksOfUnit(code: string): boolean {
  return /(?<![a-z])unit(?!e)|basis/i.test(code.replace(/(?<=[a-z])(?=[A-Z])/g, '_'));
}

function isAboutLine(message: Located, item: string): boolean {
  const { value } = message;
  if (at(value, 'presentation') === 'disclosure') return false;
  return (
    pointsInto(message, 'line_items') ||
    speaksOfUnit(textAt(value, 'code')) ||
    /quantit/i.test(textAt(value, 'code')) ||
    textAt(value, 'content').includes(item)
  );
}

/** A code such as max_units_exceeded or quantity_unit_increment objects to the amount, and not to its unit. */
function namesOtherUnit(code: string): boolean {
  return speaksOfUnit(code) && !/increment|limit|max|minimum|stock|price/i.test(code);
}

const mismatchShown: Check = {
  id: 'ucp/other-unit-not-reinterpreted',
  level: 'error',
  rule: 'From 2026-08-25, a quantity in another unit than the item is sold in is refused with a recoverable error that leaves the line as it was, or converted with a warning. Only unit and scale count.',
  source: SOURCE,
  advice: "Compare unit and scale of the request's quantity_unit with the item's. 275 g must not become 275 pieces.",
  judge: onEachSince(AUGUST, callsOf('checkout', 'cart'), (call, trace) => {
    const { request, resource, before, outcome, operation, firstUse } = call;
    const asserted = [...linesByItem(request)].flatMap(([item, line]) =>
      line && namesUnit(line) ? { item, line } : [],
    );
    // A cart overrules the lines of the request that names it.
    const converts = operation === 'create_checkout' && at(request?.value, 'cart_id') !== undefined;
    if (asserted.length === 0 || firstUse || converts) return undefined;
    if (!resource) {
      const mayFail = (outcome && operation.startsWith('create_')) || flawIn(trace)(call);
      const message = `A quantity in another unit got ${told(call)}. Expected a business outcome, and to an update the checkout or cart.`;
      return !mayFail && namesOtherUnit(call.code ?? '') && fail(call.answer, message);
    }
    const [now, earlier] = [linesByItem(resource), linesByItem(before?.resource)];
    const errors = newErrors(resource, before?.resource);
    const mismatch = errors.find(({ value }) => namesOtherUnit(textAt(value, 'code')));
    const pairs = asserted.map(({ item, line: asked }) => {
      const [given, old] = [now.get(item), earlier.get(item)];
      // The earlier word goes first, because a business may merely echo the unit of the request.
      const sold = inside(old ?? given ?? asked, 'item');
      const known = old
        ? sold
        : (lastDescribed(trace).get(item)?.lastBefore(resource.exchange.start) ?? (given && sold));
      return { item, asked, given, old, basis: known && basisOf(known), wanted: basisOf(inside(asked, 'item')) };
    });
    if (pairs.every(({ basis, wanted }) => basis === wanted))
      return holds(
        !mismatch,
        mismatch ?? resource,
        'The request has the unit and scale of its items, and gets an error about units.',
      );
    return pairs.map(({ item, asked, given, old, basis, wanted }) => {
      if (!basis || basis === wanted) return undefined;
      const about = (type: 'error' | 'warning'): Located[] =>
        messagesOf(resource, type).filter((one) => isAboutLine(one, item));
      const [warnings, refusals] = [about('warning'), about('error')];
      // The whole update may have been turned down for something else.
      if (refusals.length === 0 && isTurnedDown({ ...call, resource })) return undefined;
      const place = given ? inside(given, 'quantity') : inside(resource, 'messages');
      const sent = `${quoted(item)} is sold in ${basis}, and ${textAt(asked.value, 'quantity')} in ${wanted}`;
      if (warnings.length === 0 && !refusals.some(isRecoverable))
        return fail(place, `${sent} got neither a warning nor a recoverable error.`);
      if (given && basisOf(inside(given, 'item')) !== basis) return fail(place, `${sent} gave a line in another unit.`);
      const unknown = !before && operation.startsWith('update_');
      const unmoved = unknown || at(given?.value, 'quantity') === at(old?.value, 'quantity');
      if (unmoved && (refusals.length > 0 || !given)) return PASS;
      // A line without the id of the old one is new, and takes its place.
      if (!given && at(asked.value, 'id') !== at(old?.value, 'id')) return PASS;
      if (!given || warnings.length === 0) return fail(place, `${sent} was refused, and still changed the line.`);
      const short = texts(resource, 'messages', 'code').some((code) => /stock|limit|m(ax|in)imum|adjusted/.test(code));
      return holds(
        short || isConverted(asked, given),
        place,
        `${sent} was converted to ${textAt(given.value, 'quantity')}, which is another amount.`,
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
      if (!old || messagesOf(resource, 'warning').some((one) => speaksOfUnit(textAt(one.value, 'code'))))
        return undefined;
      const named = at(item.value, 'quantity_unit') !== undefined || basisOf(item) === basisOf(old);
      // In a catalog, a unit price is only for comparison.
      const line = lastOnLine(trace).get(id)?.lastBefore(resource.exchange.start)?.value;
      const rate = stringAt(line, 'unit_price', 'reference', 'unit');
      const needsRate = rate && rate !== (stringAt(line, 'quantity_unit', 'unit') ?? 'C62');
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

/** A line's total may be meant after a discount or with a charge, so beside a subtotal it counts only where there is none. */
function costEntriesOf(line: Located, basket: Located): Located[] {
  const [stated, [total]] = [statedCostOf(line), totalsOf(line, 'total')];
  const discounted = parts(basket, 'discounts', 'applied').length > 0;
  if (!stated || at(stated.value, 'type') === 'total') return stated && !discounted ? [stated] : [];
  const plain = [line, basket].every((one) => texts(one, 'totals', 'type').every((type) => /^(sub)?total$/.test(type)));
  return total && plain && !discounted && sumOf([total]) !== sumOf([stated]) ? [stated, total] : [stated];
}

const pricedByUnit: Check = {
  id: 'ucp/line-priced-by-whole-unit',
  level: 'error',
  rule: 'From 2026-08-25, a line costs its price for each whole unit, rounded once. Without a scale this only warns, since a subtotal may be meant after discounts.',
  source: SOURCE,
  advice: 'Multiply price and quantity, divide by ten to the power of the scale, and only then round.',
  judge: onEachSince(AUGUST, answersTo('checkout', 'cart'), ({ resource }) =>
    parts(resource, 'line_items').map((line) =>
      costEntriesOf(line, resource).map((entry) => {
        const [stated, gross] = [sumOf([entry]), grossOf(line)];
        if (Number.isNaN(stated + gross)) return undefined;
        const message = `Price and quantity come to ${money(line, Math.round(gross))}, and the line's ${textAt(entry.value, 'type')} is ${money(line, stated)}.`;
        const fits = costsIn(resource)(line).some((cost) => Math.abs(stated - cost) < 1);
        return holds(fits, entry, message, { level: scaleOf(line) > 0 ? 'error' : 'warning' });
      }),
    ),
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
