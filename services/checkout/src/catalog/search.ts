import { TransportError } from '@seamline/protocols/ucp/errors';
import type { RequestBodies } from '@seamline/protocols/ucp/model/schemas';
import type { Business } from '../business.ts';
import { listingOf } from '../inventory.ts';
import type { ShopProduct } from '../shop.ts';
import { filterOf, listingMessages, productOf } from './products.ts';
import { itemsMentioning } from './word-index.ts';

export const PAGE_SIZE = { usual: 10, most: 50 };

/** Encoded, so that a platform cannot come to depend on reading it. */
function cursorAt(offset: number): string {
  return Buffer.from(`from ${offset}`).toString('base64url');
}

function offsetOf(cursor: string | undefined): number {
  if (!cursor) return 0;
  const [, offset] = /^from (\d{1,9})$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (offset === undefined) throw new TransportError('invalid_request', 'Unknown cursor.');
  return Number(offset);
}

export function searchCatalog(business: Business, request: RequestBodies['search_catalog']): object {
  const { query = '', filters, pagination } = request;
  if (!query.trim() && !filters?.categories && !filters?.price) {
    throw new TransportError('invalid_request', 'A search needs a query or a filter.');
  }
  const { admits, messages } = filterOf(business, request);
  const found = new Map<ShopProduct, string[]>();
  for (const item of itemsMentioning(listingOf(business.shop), query)) {
    if (admits(item) && !found.get(item.product)?.push(item.id)) found.set(item.product, [item.id]);
  }
  const start = offsetOf(pagination?.cursor);
  const end = start + Math.min(pagination?.limit ?? PAGE_SIZE.usual, PAGE_SIZE.most);
  const page = [...found]
    .slice(start, end)
    .map(([product, ids]) => ({ product, items: ids.flatMap((id) => business.inventory.get(id) ?? []) }));
  const more = end < found.size;
  return {
    products: page.map(({ product, items }) => productOf(business, product, items)),
    pagination: { has_next_page: more, cursor: more ? cursorAt(end) : undefined, total_count: found.size },
    messages: listingMessages(
      page.map(({ product }) => product),
      messages,
    ),
  };
}
