import { quoted } from '../../core/check/check.ts';
import { messageOf, UsageError } from '../../core/errors.ts';
import { printable } from '../../report/text/terminal.ts';
import type { ShopProduct } from '../../testbed/merchant/goods.ts';
import { currencyIn, minorUnitsOf, type Written } from './amount.ts';
import type { Entry } from './feed.ts';
import { ROW, type Row } from './row.ts';
import { type PricedRow, productOf } from './variants.ts';

const MOST_ROWS = 100_000;
const MOST_VARIANTS = 500;
const MOST_MISTAKES_SHOWN = 20;

/** A row's price today. Each amount is read, so that a wrong one is named before its day comes. */
function priceOf(row: Row, read: (written: Written) => number): number {
  const [usual = 0, sale] = (['price', 'sale_price'] as const).map((column) => {
    const written = row[column];
    try {
      return written === undefined ? undefined : read(written);
    } catch (error) {
      throw new Error(`${column} ${quoted(written)} ${messageOf(error)}`);
    }
  });
  return row.sale_price_effective_date === false ? usual : (sale ?? usual);
}

/** That of the first row which names one. */
function currencyOf(rows: readonly (Row | undefined)[]): string | undefined {
  for (const row of rows) {
    const named = row && (row.currency ?? currencyIn(row.price));
    if (named) return named;
  }
  return undefined;
}

function refusal(mistakes: readonly string[]): UsageError {
  const more = mistakes.length - MOST_MISTAKES_SHOWN;
  const lines = [...mistakes.slice(0, MOST_MISTAKES_SHOWN), ...(more > 0 ? [`${more} more rows are wrong.`] : [])];
  return new UsageError(lines.map(printable).join('\n'));
}

/** The goods of a feed that messages call `name`. It throws one error, which names each row that is wrong. */
export function goodsIn(
  entries: readonly Entry[],
  name: string,
  stated: string | undefined,
): { currency: string; products: ShopProduct[] } {
  if (entries.length === 0) throw new UsageError(`${name}: It lists no product.`);
  if (entries.length > MOST_ROWS) throw new UsageError(`${name}: It has more than the limit of ${MOST_ROWS} rows.`);
  const parsed = entries.map(({ cells, flaw }) => (flaw ? undefined : ROW.safeParse(cells)));
  const currency = stated ?? currencyOf(parsed.map((one) => one?.data));
  const groups = new Map<string, PricedRow[]>();
  const owners = new Map<string, { place: string; group: string }>();
  const places = new Map<string, string>();

  function add(row: Row, place: string): void {
    const { id, item_group_id: group = id } = row;
    if (places.has(id)) throw new Error(`id ${quoted(id)} is also that of ${places.get(id)}.`);
    places.set(id, place);
    // Products and variants are looked up by one kind of id.
    for (const one of [id, group]) {
      const owner = owners.get(one) ?? { place, group };
      if (owner.group !== group)
        throw new Error(`${quoted(one)} also names another product or variant, at ${owner.place}.`);
      owners.set(one, owner);
    }
    if (!currency) return;
    if (row.currency && row.currency !== currency)
      throw new Error(`currency is ${row.currency}, and the shop's is ${currency}. One shop cannot mix currencies.`);
    const rows = groups.get(group) ?? [];
    groups.set(group, rows);
    const price = priceOf(row, (written) => minorUnitsOf(written, currency));
    if (rows.push(Object.assign(row, { price })) === MOST_VARIANTS + 1)
      throw new Error(`item_group_id ${quoted(group)} has more than the limit of ${MOST_VARIANTS} variants.`);
  }

  const mistakes = entries.flatMap(({ place, flaw }, index) => {
    const { data, error } = parsed[index] ?? {};
    if (!data)
      return `${place}: ${flaw ?? error?.issues.map(({ path, message }) => `${path.join()} ${message}`).join(' ')}`;
    try {
      add(data, place);
      return [];
    } catch (thrown) {
      return `${place}: ${messageOf(thrown)}`;
    }
  });
  if (mistakes.length > 0) throw refusal(mistakes);
  if (!currency) {
    const advice = 'Write a price like "12.90 EUR", add a column called currency, or set merchant.currency.';
    throw refusal([
      `${entries[0]?.place}: price ${quoted(entries[0]?.cells.price)} does not say which currency it is in. ${advice}`,
    ]);
  }
  return { currency, products: [...groups].map(([id, rows]) => productOf(id, rows)) };
}
