import { expect, test } from 'vitest';
import { writesIn } from './writes.ts';

const PAGE = 'https://www.shop.example/';
const gradeOf = (effect) => writesIn([effect], PAGE, 'possible')[0]?.grade;

test.each([
  ['POST', '/api/search', 200, {}, undefined],
  ['POST', '/api/orders/search', 201, {}, undefined],
  ['POST', '/graphql', 200, { graphql: 'query' }, undefined],
  ['POST', '/analytics/events', 201, {}, undefined],
  ['PUT', '/api/recently-viewed', 200, {}, undefined],
  ['POST', 'https://tracker.test/v1/batch', 200, {}, 'unknown'],
  ['POST', '/api/orders', 422, {}, undefined],
  ['POST', '/api/pay', 200, { refused: true }, undefined],
  ['POST', '/api/order', 200, {}, 'possible'],
  ['POST', '/api/cart', 200, { acknowledged: true }, 'likely'],
  ['POST', '/api/order', 200, { acknowledged: true }, 'certain'],
  ['POST', '/api/carts', 201, {}, 'likely'],
  ['POST', '/cart/addItem', 200, {}, 'likely'],
  ['POST', '/graphql', 200, { graphql: 'mutation' }, 'likely'],
  ['POST', 'https://api.shop.example/orders', 201, {}, 'certain'],
  ['POST', '/api/bestellungen', 201, {}, 'certain'],
  ['POST', '/api/commande', 200, { acknowledged: true }, 'certain'],
  ['PUT', '/api/warenkorb', 200, {}, 'certain'],
  ['POST', '/api/suche', 201, { listing: true }, 'possible'],
  ['POST', '/t', 204, { acknowledged: true }, 'possible'],
  ['POST', '/api/cart', 200, { empty: true }, undefined],
  ['PATCH', '/api/cart', 200, {}, 'certain'],
  ['DELETE', '/api/notes/7', 204, {}, 'certain'],
])('%s %s answered %i %o is graded %s', (method, path, status, more, grade) => {
  expect(gradeOf({ kind: 'request', method, url: new URL(path, PAGE).href, status, ...more })).toBe(grade);
});

test.each([
  ['localStorage', 'shoppingCart', 'likely'],
  ['localStorage', 'recentSearches', undefined],
  ['sessionStorage', 'cart-cache', undefined],
  ['localStorage', 'pizza', 'possible'],
  ['cookie', 'warenkorb', 'unknown'],
  ['cookie', '_ga', undefined],
])('a write to %s under %s is graded %s', (area, key, grade) => {
  expect(gradeOf({ kind: 'storage', area, key })).toBe(grade);
});
