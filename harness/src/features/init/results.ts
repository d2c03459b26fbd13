import { at, type JsonObject, type JsonPath, walk } from '@seamline/protocols/json';
import { exponent } from '@seamline/protocols/money/currency';
import { moneyIn, readAmount } from '@seamline/protocols/money/text';
import { toolValue } from '@seamline/protocols/webmcp/tool';
import { says } from '../../core/meanings.ts';
import { readResult, toolText } from '../../testbed/target/result-template.ts';

/** What was put into the cart, and all that the page and its tools showed meanwhile. */
export interface Added {
  id: string;
  quantity: number;
  shown: string;
}

interface Leaf {
  value: string | number;
  path: JsonPath;
}

const FIGURES = "\\d+(?:[.,'’ ]\\d+)*";

function leavesOf(document: unknown): Leaf[] {
  const leaves: Leaf[] = [];
  walk(document, (value, path) => {
    if (typeof value === 'string' || typeof value === 'number') leaves.push({ value, path: [...path] });
  });
  return leaves.sort((a, b) => a.path.length - b.path.length);
}

function query(path: JsonPath): string {
  return `$${path.map((key) => (/^[a-z_]\w*$/i.test(String(key)) ? `.${String(key)}` : `[${JSON.stringify(key)}]`)).join('')}`;
}

const nameOf = ({ path }: Leaf): string => path.join(' ');
const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** A whole number is in minor units if its name says so, or if the buyer is shown it as such and not as major units. */
function amountAt(leaf: Leaf, { shown }: Added): unknown {
  const seen = moneyIn(shown).map(({ amount }) => amount);
  const asMinor = seen.includes(Number(leaf.value)) && !seen.includes(readAmount(leaf.value));
  const minor = Number.isInteger(leaf.value) && (says(nameOf(leaf), 'minor') || asMinor);
  return minor ? query(leaf.path) : { $major: query(leaf.path) };
}

const isAmount = (leaf: Leaf): boolean =>
  readAmount(leaf.value, { decimals: 2 }) !== undefined && !/count|quantit|items|qty/i.test(String(leaf.path.at(-1)));

function linesByPath(document: unknown, added: Added): JsonObject | undefined {
  for (const { value, path } of leavesOf(document)) {
    const index = path.findLastIndex((key) => typeof key === 'number');
    if (String(value) !== added.id || index < 0) continue;
    const line = leavesOf(at(document, ...path.slice(0, index + 1)));
    const counts = line.filter((leaf) => Number(leaf.value) === added.quantity && String(leaf.value) !== added.id);
    const quantity = line.find((leaf) => says(nameOf(leaf), 'quantity') && counts.includes(leaf)) ?? counts[0];
    const price = line.find((leaf) => says(nameOf(leaf), 'price') && !says(nameOf(leaf), 'total') && isAmount(leaf));
    if (!quantity) continue;
    const item = { id: query(path.slice(index + 1)), ...(price && { price: amountAt(price, added) }) };
    return { $each: `${query(path.slice(0, index))}[*]`, item, quantity: query(quantity.path) };
  }
  return undefined;
}

/** The sentence that names the item, with its id and quantity as groups. Whether a price there is per unit is unknown. */
function linesByPattern(text: string, { id, quantity }: Added): JsonObject | undefined {
  const line = text.split(/[\n;]/).find((one) => one.includes(id)) ?? '';
  const [before = '', after = ''] = line.split(id);
  const count = `(?<![\\d.,])${quantity}(?![.,]?\\d)`;
  const [, ahead] = new RegExp(`^.*${count}(.*)$`, 's').exec(before) ?? [];
  const [, behind] = new RegExp(`^(.*?)${count}`).exec(after) ?? [];
  // A title between the two varies, so only the marks around it are kept.
  const between = (gap: string): string =>
    gap.replace(/^(\P{L}*)(.*?)([([:][^([:]*|\P{L}*)$/u, (_, start, title, end) =>
      [escaped(start), title.length > 4 ? '.+?' : escaped(title), escaped(end)].join(''),
    );
  const [idGroup, countGroup] = ['(?<id>[\\w-]+)', '(?<quantity>\\d+)'];
  const members = { item: { id: '$.id' }, quantity: '$.quantity' };
  if (ahead !== undefined)
    return {
      $each: countGroup + between(ahead) + idGroup + escaped(after.slice(0, 1).replace(/[^)\]]/, '')),
      ...members,
    };
  return behind === undefined ? undefined : { $each: idGroup + between(behind) + countGroup, ...members };
}

function totalIn(output: unknown, added: Added): unknown {
  const leaf = leavesOf(toolValue(output)).find(
    (one) => says(nameOf(one), 'total') && one.path.every((key) => typeof key === 'string') && isAmount(one),
  );
  if (leaf) return amountAt(leaf, added);
  const text = toolText(output);
  for (const { index, text: written } of moneyIn(text)) {
    const [label = ''] = /\p{L}+[^\p{L}\d\n]*$/u.exec(text.slice(Math.max(0, index - 40), index)) ?? [];
    if (says(label, 'total'))
      return { $major: { $match: `${escaped(label + written.replace(/\d.*/, ''))}(${FIGURES})` } };
  }
  return undefined;
}

function currencyIn(output: unknown, { shown }: Added): string | undefined {
  const code = leavesOf(toolValue(output)).find(
    ({ value, path }) => exponent(String(value)) !== undefined && path.every((key) => typeof key === 'string'),
  );
  return code ? query(code.path) : moneyIn(`${toolText(output)}\n${shown}`)[0]?.currencies[0];
}

/** A `result` for a tool that shows the cart. It holds only what reads this output back as what was added. */
export function proposeResult(output: unknown, added: Added): JsonObject | undefined {
  const currency = currencyIn(output, added);
  const works = (part: JsonObject): boolean => readResult({ currency, ...part }, output).unread.length === 0;
  const lines = [linesByPath(toolValue(output), added), linesByPattern(toolText(output), added)].find((line_items) => {
    const { value } = readResult({ currency, line_items }, output);
    return works({ line_items }) && at(value, 'line_items', 0, 'item', 'id') === added.id;
  });
  const amount = totalIn(output, added);
  // A cart's sum comes before shipping and tax, whatever the page calls it.
  const totals = amount !== undefined && works({ amount }) && [{ type: 'subtotal', amount }];
  if (!lines && !totals) return undefined;
  return { ...(currency && { currency }), ...(lines && { line_items: lines }), ...(totals && { totals }) };
}
