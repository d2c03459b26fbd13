import { TransportError } from '@seamline/protocols/ucp/errors';
import type { RequestBodies } from '@seamline/protocols/ucp/model/schemas';
import type { Business } from '../business.ts';
import type { StockedItem } from '../inventory.ts';
import { filterOf, itemsOf, listingMessages, productOf } from './products.ts';

const PAGE_SIZE = { usual: 10, most: 50 };

function words(text: string): string[] {
  return (
    text
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

function mentions({ title, product }: StockedItem, asked: readonly string[]): boolean {
  const text = words(`${title} ${product.description} ${product.category}`);
  return asked.every((word) => text.some((known) => known.startsWith(word) || `${known}s` === word));
}

/** Encoded, so that a platform cannot come to depend on reading it. */
function cursorAt(offset: number): string {
  return Buffer.from(`from ${offset}`).toString('base64url');
}

function offsetOf(cursor: string | undefined): number {
  if (cursor === undefined) return 0;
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
  const asked = [...new Set(words(query))];
  const found = business.shop.products
    .map((product) => ({
      product,
      items: itemsOf(business, product).filter((item) => admits(item) && mentions(item, asked)),
    }))
    .filter(({ items }) => items.length > 0);
  const start = offsetOf(pagination?.cursor);
  const end = start + Math.min(pagination?.limit ?? PAGE_SIZE.usual, PAGE_SIZE.most);
  const page = found.slice(start, end);
  const more = end < found.length;
  return {
    products: page.map(({ product, items }) => productOf(business, product, items)),
    pagination: { has_next_page: more, cursor: more ? cursorAt(end) : undefined, total_count: found.length },
    messages: listingMessages(
      page.map(({ product }) => product),
      messages,
    ),
  };
}
