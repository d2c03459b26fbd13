import { atLeast, envelope, fits, invalid, listOf } from './answers.mjs';
import { products } from './products.mjs';

const SEARCH = {
  query: 'string',
  filters: { categories: listOf('string'), price: { min: atLeast(0), max: atLeast(0) } },
  pagination: { cursor: (text) => typeof text === 'string' && /^\d+$/.test(text), limit: atLeast(1) },
  context: {},
};

function listed({ id, title, price: amount }) {
  const about = { id, title, description: { plain: title } };
  const price = { amount, currency: 'USD' };
  const variant = { ...about, price, availability: { available: true } };
  return { ...about, price_range: { min: price, max: price }, variants: [variant] };
}

export function search(body) {
  if (!fits(body, SEARCH) || !(body.query || body.filters)) return invalid('Send a query or filters.');
  const { query = '', filters: { price: { min = 0, max = Infinity } = {} } = {}, pagination = {} } = body;
  const found = products.filter(
    ({ title, price }) => title.toLowerCase().includes(query.toLowerCase()) && price >= min && price <= max,
  );
  const start = Number(pagination.cursor ?? 0);
  const end = start + (pagination.limit ?? 10);
  const more = end < found.length ? { has_next_page: true, cursor: String(end) } : { has_next_page: false };
  return [200, { ucp: envelope('catalog.search'), products: found.slice(start, end).map(listed), pagination: more }];
}
