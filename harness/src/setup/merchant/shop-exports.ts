import { plain } from './row.ts';

/** A row of a table, by the plain form of its headings. */
type Cells = Record<string, string | undefined>;

/** What to put over the cells that the usual columns give, or `undefined` for a row that is nothing to sell. */
type Amendment = Record<string, string | undefined> | undefined;

/** Only a product's first row has its title and status. The later ones are its variants, or just more pictures. */
function fromShopify(rows: readonly Cells[]): Amendment[] {
  const products = new Map<string | undefined, Cells>();
  return rows.map((row) => {
    const handle = row.handle ?? row.urlhandle;
    const product = products.get(handle) ?? row;
    products.set(handle, product);
    const sku = row.variantsku ?? row.sku;
    const isPicture = product !== row && !(sku ?? row.variantprice ?? row.price ?? row.option1value);
    if (isPicture || /^(draft|archived)$/i.test(product.status ?? '')) return undefined;
    const labels = [row.option1value, row.option2value, row.option3value].filter(
      (label) => label && label !== 'Default Title',
    );
    const tracked = row.variantinventorytracker ?? row.inventorytracker;
    const oversells = /^(continue|true)$/i.test(row.variantinventorypolicy ?? row.continuesellingwhenoutofstock ?? '');
    return {
      id: sku ?? [handle, ...labels].join('-'),
      title: product.title && [product.title, ...labels].join(', '),
      description: (product.bodyhtml ?? product.description)?.replace(/<[^<>]*>/g, ' ').trim() || undefined,
      item_group_id: labels.length > 0 ? handle : undefined,
      item_group_title: product.title,
      product_type: product.type,
      ...((!tracked || oversells) && { quantity: undefined }),
    };
  });
}

/** A variable or grouped product has a row without a price. Its variations name it by its SKU, or as `id:12`. */
function fromWooCommerce(rows: readonly Cells[]): Amendment[] {
  const parents = new Map(rows.flatMap((row) => [row.sku ?? [], `id:${row.id}`].flat().map((key) => [key, row])));
  return rows.map((row) => {
    const parent = row.parent === undefined ? undefined : parents.get(row.parent);
    const isHidden = [row, parent].some((one) => /^'?(0|-1)$/.test(one?.published ?? ''));
    if (isHidden || /variable|grouped|external/.test(row.type ?? '')) return undefined;
    return { item_group_id: parent?.id, item_group_title: parent?.name };
  });
}

/** For a table that a shop system has exported in a layout of its own, what that means for each row. */
export function amendmentsFor(headings: readonly string[], rows: readonly string[][]): Amendment[] {
  const names = headings.map(plain);
  const has = (...wanted: string[]): boolean => wanted.every((name) => names.includes(name));
  const cells = (): Cells[] =>
    rows.map((values) => Object.fromEntries(names.map((name, place) => [name, values[place]?.trim() || undefined])));
  if (has('handle', 'option1value') || has('urlhandle', 'option1value')) return fromShopify(cells());
  return has('id', 'type', 'parent', 'regularprice') ? fromWooCommerce(cells()) : rows.map(() => ({}));
}
