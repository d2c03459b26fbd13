import { TransportError } from '@seamline/protocols/ucp/errors';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { RequestBodies } from '@seamline/protocols/ucp/model/schemas';
import type { Business } from '../business.ts';
import { listingOf, type Selection, type StockedItem } from '../inventory.ts';
import { disclosures, notFound, Refusal } from '../outcomes.ts';
import { filterOf, itemsOf, listingMessages, productOf, variantOf } from './products.ts';

const LOOKUP_LIMIT = 50;

/** The variant that stands for several: the first that can be bought. */
function featuredOf(items: readonly StockedItem[]): StockedItem | undefined {
  return items.find(({ stock }) => stock > 0) ?? items[0];
}

export function lookupCatalog(business: Business, request: RequestBodies['lookup_catalog']): object {
  if (request.ids.length > LOOKUP_LIMIT) {
    throw new TransportError('request_too_large', `A lookup takes at most ${LOOKUP_LIMIT} ids.`);
  }
  const ids = new Set(request.ids);
  const { admits, messages } = filterOf(business, request);
  const { productWith } = listingOf(business.shop);
  const found = [...new Set([...ids].flatMap((id) => productWith(id) ?? []))].flatMap((product) => {
    const items = itemsOf(business, product).filter(admits);
    const featured = ids.has(product.id) ? featuredOf(items) : undefined;
    const variants = items.flatMap((item) => {
      const exact = ids.has(item.id) ? [{ id: item.id, match: 'exact' }] : [];
      const inputs =
        item === featured && item.id !== product.id ? [...exact, { id: product.id, match: 'featured' }] : exact;
      return inputs.length > 0 ? [{ ...variantOf(business, item), inputs }] : [];
    });
    return variants.length > 0 ? [{ product, variants }] : [];
  });
  const unknown = [...ids]
    .filter((id) => !productWith(id))
    .map((id): Message => ({ type: 'info', code: 'not_found', content: id }));
  return {
    products: found.map(({ product, variants }) => ({ ...productOf(business, product, []), variants })),
    messages: listingMessages(
      found.map(({ product }) => product),
      [...messages, ...unknown],
    ),
  };
}

function matching(items: readonly StockedItem[], selected: readonly Selection[]): StockedItem[] {
  return items.filter(({ options }) =>
    selected.every(({ name, label }) => options.some((own) => own.name === name && own.label === label)),
  );
}

/** Keeps each selection, most preferred first, as long as some variant still matches [catalog/lookup > Option Selection]. */
function relaxed(
  items: readonly StockedItem[],
  wanted: readonly Selection[],
  preferences: readonly string[],
): Selection[] {
  const names = new Set(wanted.map(({ name }) => name));
  if (names.size < wanted.length) throw new TransportError('invalid_request', 'selected names an option twice.');
  const byName = new Map(wanted.map((one) => [one.name, one]));
  const kept: Selection[] = [];
  for (const name of new Set([...preferences, ...names])) {
    const one = byName.get(name);
    if (one && matching(items, [...kept, one]).length > 0) kept.push(one);
  }
  return wanted.filter((one) => kept.includes(one));
}

export function getProduct(business: Business, request: RequestBodies['get_product']): object {
  const { id, selected: wanted, preferences = [] } = request;
  const asked = business.inventory.get(id);
  const product = listingOf(business.shop).productWith(id) ?? notFound('product', id);
  const items = itemsOf(business, product);
  const { admits, messages } = filterOf(business, request);
  const selected =
    asked?.options ??
    (wanted ? relaxed(items, wanted, preferences) : (featuredOf(items.filter(admits))?.options ?? []));
  const shown = matching(items, selected).filter(admits);
  const featured = featuredOf(shown);
  if (!featured) throw new Refusal('not_found', `No variant of ${product.title} passes the filters.`);

  const detail = productOf(business, product, [...new Set([featured, ...shown])]);
  const options = detail.options?.map(({ name, values }) => ({
    name,
    values: values.map(({ label }) => {
      const reached = matching(items, [...selected.filter((other) => other.name !== name), { name, label }]);
      return { label, exists: reached.length > 0, available: reached.some(({ stock }) => stock > 0) };
    }),
  }));
  const notes = [...disclosures([product], () => '$.product'), ...messages];
  return {
    product: { ...detail, options, selected: options && selected },
    messages: notes.length > 0 ? notes : undefined,
  };
}
