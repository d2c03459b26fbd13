import { unescape as decodePercent } from 'node:querystring';
import { at, numberAt, sortedJson } from '@seamline/protocols/json';
import { CONTINUE_TO, safePath } from '@seamline/protocols/ucp/permalink';
import { type Check, fail, orPass, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { grossOf, parts, statusOf, textAt, texts } from '../../readings/business/parts.ts';
import { permalinkVisits, type Visit } from '../../readings/business/permalinks.ts';
import { productsIn } from '../catalog/lookup.ts';
import { descriptions, variantsIn } from '../checkout/measures.ts';

/** In less time than the first, no buyer has paid on the page that the link led to. In less than the second, few have. */
const [UNATTENDED_MS, HURRIED_MS] = [5_000, 60_000];

/** Where the page lets a business send a link that it cannot follow. */
const FALLBACKS = ['/', '/cart'];

/** What only the business may set. */
const OWNED = /^\/(?:order\/.+|(?:line_items\/(\d+)\/)?(?:totals\/\d+\/(amount)|item\/(price|title)))$/;

const linesOf = ({ state }: Visit): Located[] => (state ? parts(state, 'line_items') : []);
const itemOf = ({ value }: Located): string => textAt(value, 'item', 'id');

/** Whether the business has chosen a path of this form, and the link has not asked for it. */
function leadsTo(visit: Visit, path: RegExp): boolean {
  return path.test(visit.location?.pathname ?? '') && taken(visit, CONTINUE_TO) === undefined;
}

/** By what it leads to: a checkout or cart with lines, or else the page of one checkout. */
function startsPurchase(visit: Visit): boolean {
  return visit.state ? linesOf(visit).length > 0 : leadsTo(visit, /\/(checkouts?|(checkout-)?sessions?)\/.*\d/);
}

/** The same for links that differ only in how they spell their ids and order their parameters. */
function meaningOf({ items, fields }: Visit): string {
  const values = Object.fromEntries([...fields].map(([field, all]) => [field, all.toSorted()]));
  return sortedJson([items.map(({ id, token, quantity }) => [id ?? token, quantity]), values]);
}

const alike = view((trace: Trace) => grouped(permalinkVisits(trace), meaningOf));

/** The ids that the catalog gives to products alone, and to none of their variants. */
const productIds = view((trace: Trace): Set<unknown> => {
  const products = answersTo('catalog')(trace).flatMap(({ resource }) => productsIn(resource));
  const variants = new Set(products.flatMap((one) => texts(one, 'variants', 'id')));
  return new Set(products.flatMap((one) => texts(one, 'id')).filter((id) => !variants.has(id)));
});

/** The value that a visit shows the business to have taken for a field. */
function taken({ fields, location, state }: Visit, field: string): string | undefined {
  const path = field.split('/').slice(1);
  return fields
    .get(field)
    ?.find((value) =>
      field === CONTINUE_TO
        ? safePath(value)?.replace(/[?#].*/, '') === location?.pathname
        : value && textAt(state?.value, ...path) === value,
    );
}

function* misreadTokens(visit: Visit, twins: readonly Visit[]): Iterable<Verdict> {
  const { answer, items } = visit;
  const encoded = items.filter(({ token }) => token.startsWith('~'));
  const sum = (amounts: number[]): number => amounts.reduce((all, one) => all + one, 0);
  for (const { token } of encoded.filter(({ id }) => id === undefined)) {
    const lenient = Buffer.from(decodePercent(token.slice(1)), 'base64url').toString();
    const held = sum(linesOf(visit).map((line) => (itemOf(line) === lenient && numberAt(line.value, 'quantity')) || 0));
    const due = sum(items.map(({ id, quantity = 0 }) => (id === lenient ? quantity : 0)));
    if (held > due || (items.every(({ id }) => id === undefined) && startsPurchase(visit)))
      yield fail(answer, `A purchase was started from the malformed token ${quoted(token)}.`, { cause: 'malformed' });
  }
  if (encoded.length === 0 || items.some(({ id }) => id === undefined)) return;
  const plain = twins.find(
    (twin) => twin.items.every(({ id }) => id) && twin.items.some(({ token }, index) => token !== items[index]?.token),
  );
  if (!plain) return;
  // The second link may have added to what the first one left in a cart.
  const within = (one: Visit, other: Visit): boolean =>
    linesOf(one).every((line) => linesOf(other).map(itemOf).includes(itemOf(line)));
  const message = "A link with an item's plain id and one with the same id as ~ and base64url";
  if (startsPurchase(plain) && !startsPurchase(visit))
    yield fail(answer, `${message} must both start a purchase, and only the first does.`, { cause: 'encoded' });
  else if (!within(plain, visit) && !within(visit, plain))
    yield fail(answer, `${message} lead to different items.`, { cause: 'encoded' });
}

function* misreadLines(visit: Visit, trace: Trace): Iterable<Verdict> {
  const { items, fields } = visit;
  const lines = linesOf(visit);
  for (const [index, { id, token, quantity }] of items.entries()) {
    const asked = (member: string, got: string): boolean =>
      Boolean(fields.get(`/line_items/${index}/${member}`)?.includes(got));
    const own = lines.filter((line) => itemOf(line) === id);
    const other = own.length === 0 ? lines.find((line) => asked('item/id', itemOf(line))) : undefined;
    const amounts = (own.length > 0 ? own : lines.slice(index, index + 1)).map((line) =>
      textAt(line.value, 'quantity'),
    );
    const resized = !amounts.includes(String(quantity)) && amounts.some((one) => asked('quantity', one));
    const line = other ?? own[0] ?? lines[index];
    if (id && quantity && line && (other || resized))
      yield fail(
        line,
        `The query has overridden the path's ${quoted(token)}, and the line is ${textAt(line.value, 'quantity')} of ${quoted(itemOf(line))}.`,
        { cause: 'override' },
      );
  }
  for (const line of lines) {
    const id = itemOf(line);
    if (productIds(trace).has(id) || items.some(({ token }) => token === id && token.startsWith('~')))
      yield fail(inside(line, 'item', 'id'), `The line names ${quoted(id)}, which is no variant that can be bought.`, {
        cause: 'unresolved',
      });
  }
}

function* orderPlaced(visit: Visit): Iterable<Verdict> {
  const { answer, exchange, state } = visit;
  const status = state && statusOf(state);
  const paidAfter = state && status?.startsWith('complete') ? state.exchange.at - exchange.at : HURRIED_MS;
  if (paidAfter < UNATTENDED_MS) yield fail(answer, 'Loading a permalink has placed an order.', { cause: 'order' });
  // Some shops call an open checkout an order.
  else if (paidAfter < HURRIED_MS || (!status && leadsTo(visit, /\/orders?\/.*\d/)))
    yield fail(answer, 'Loading a permalink seems to have placed an order.', { cause: 'order', level: 'warning' });
}

/** Whether a field would have this value also without the query: as the business's currency, or from the path. */
function isGiven({ items }: Visit, field: string, value: string): boolean {
  const [, index, member] = /^\/line_items\/(\d+)\/(quantity|item\/id)$/.exec(field) ?? [];
  const item = items[Number(index)];
  if (item) return value === String(member === 'quantity' ? item.quantity : item.id);
  return field === '/currency' || (field === CONTINUE_TO && FALLBACKS.includes(value));
}

/** The prices or titles that the business has given an item in its catalog, and on lines before any link asked for one. */
function statedElsewhere(trace: Trace, id: string, member: string): string[] {
  const asking = permalinkVisits(trace).find(({ fields }) =>
    [...fields.keys()].some((field) => field.endsWith(`/item/${member}`)),
  );
  const since = asking?.exchange.start ?? 0;
  return descriptions(trace)
    .flatMap(({ resource }) => [
      ...variantsIn(resource),
      ...(resource.exchange.end < since ? parts(resource, 'line_items', 'item') : []),
    ])
    .filter(({ value }) => at(value, 'id') === id)
    .map(({ value }) => textAt(at(value, member, 'amount') ?? at(value, member)));
}

/** A link may also state what is true, so the same value in the answer is not yet proof that it was taken. */
function* ownedTaken(visit: Visit, field: string, trace: Trace): Iterable<Verdict> {
  const [owned, index, total, member] = OWNED.exec(field) ?? [];
  const value = owned && taken(visit, field);
  if (!value) return;
  const lines = linesOf(visit).filter((_, position) => !index || position === Number(index));
  const stated = member ? lines.flatMap((line) => statedElsewhere(trace, itemOf(line), member)) : [];
  if (stated.includes(value) || (total && value === String(lines.reduce((all, one) => all + grossOf(one), 0)))) return;
  const certain = visit.exchange.deliberate || stated.length > 0 || !(total ?? member);
  const message = `The link ${certain ? 'has' : 'may have'} set ${quoted(field)}, which is the business's to set.`;
  yield fail(visit.answer, message, { cause: 'owned', level: certain ? 'error' : 'warning' });
}

function* misreadings(visit: Visit, trace: Trace): Iterable<Verdict> {
  const { answer, fields } = visit;
  const twins = alike(trace).get(meaningOf(visit)) ?? [];
  yield* orderPlaced(visit);
  yield* misreadTokens(visit, twins);
  yield* misreadLines(visit, trace);
  for (const [field, values] of fields) {
    yield* ownedTaken(visit, field, trace);
    const value = new Set(values).size > 1 ? taken(visit, field) : undefined;
    // A policy that does not depend on the order is allowed, and the link with the other order shows one.
    const byPolicy = twins.some(
      (twin) => twin.fields.get(field)?.join() !== values.join() && taken(twin, field) === value,
    );
    if (value !== undefined && !isGiven(visit, field, value) && !byPolicy)
      yield fail(answer, `The link sets ${quoted(field)} twice, and the business took one value by its position.`, {
        cause: 'order of parameters',
      });
  }
}

export const readAsWritten: Check = {
  id: 'ucp/permalink-read-as-written',
  level: 'error',
  rule: 'A permalink places no order. Both forms of an id start the same purchase of a variant, and a malformed token none. The query overrides nothing in the path and sets no price, and of two values for a field none is taken by its position.',
  source: ucp('permalink > Merge Rules'),
  advice:
    'Decode strictly, take ids and quantities from the path alone, and send an ambiguous link to your front page.',
  judge: onEach(permalinkVisits, (visit, trace) => visit.location && orPass([...misreadings(visit, trace)])),
  faults: [
    faultIn('ucp/permalink', 'encoded-item-unknown', 'The business does not decode the ~ form of an id.', {
      on: { status: 303, nth: 2 },
      response: [{ inHeader: 'location', pattern: /checkout\/.*/, with: '' }],
    }),
  ],
};
