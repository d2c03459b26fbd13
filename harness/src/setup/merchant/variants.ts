import type { ShopProduct, ShopVariant } from '../../testbed/merchant/goods.ts';
import type { Row } from './row.ts';

/** A row with its price in minor units. */
export type PricedRow = Omit<Row, 'price'> & { price: number };

const OPTIONS = { color: 'Color', size: 'Size', material: 'Material', pattern: 'Pattern' } as const;
const OPTION_COLUMNS = Object.keys(OPTIONS) as (keyof typeof OPTIONS)[];
/** The stock of a row that states none. */
const UNCOUNTED = 1_000_000;

function variantOf({ id, price, availability, quantity }: PricedRow): ShopVariant {
  // What is on back order can be bought although none is left.
  const stock = availability ? quantity || UNCOUNTED : (quantity ?? UNCOUNTED);
  return { id, price, stock: availability === false ? 0 : stock };
}

const allDiffer = (texts: readonly string[]): boolean => new Set(texts).size === texts.length;

/** "Trail boot" of "Trail boot - 42" and "Trail boot - 43". */
function sharedTitle(titles: readonly string[]): string {
  const [first = [], ...others] = titles.map((title) => title.split(' '));
  const parting = first.findIndex((word, index) => others.some((words) => words[index] !== word));
  const shared =
    parting < 0
      ? first.join(' ')
      : first
          .slice(0, parting)
          .join(' ')
          .replace(/[ ,;:/|(–-]+$/, '');
  return shared || first.join(' ');
}

/** The rows of one `item_group_id`, or a row without any. */
export function productOf(id: string, rows: readonly PricedRow[]): ShopProduct {
  const titles = rows.map(({ title }) => title);
  const first = (column: 'item_group_title' | 'description' | 'product_type'): string | undefined =>
    rows.find((row) => row[column])?.[column];
  const title = first('item_group_title') ?? sharedTitle(titles);
  const product = { id, title, description: first('description') ?? title, category: first('product_type') };
  if (rows.length === 1) return { ...product, variants: rows.map((row) => ({ ...variantOf(row), title: row.title })) };

  // Where the columns for options do not tell the variants apart, their titles or ids do.
  const columns = OPTION_COLUMNS.filter((column) => rows.every((row) => row[column]));
  const labelsOf = (row: PricedRow): string[] => columns.map((column) => row[column] ?? '');
  const [byColumns, byTitle] = [allDiffer(rows.map((row) => labelsOf(row).join('\n'))), allDiffer(titles)];
  return {
    ...product,
    options: byColumns ? columns.map((column) => OPTIONS[column]) : ['Variant'],
    variants: rows.map((row) => {
      const labels = byColumns ? labelsOf(row) : [byTitle ? row.title : row.id];
      const own = byTitle ? row.title : [row.title, ...labels].join(', ');
      // One long description, repeated for each variant, would make an answer too large to send.
      const description = row.description && row.description !== product.description ? row.description : own;
      return { ...variantOf(row), labels, title: own, description };
    }),
  };
}
