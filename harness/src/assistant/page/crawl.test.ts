import { expect, test } from 'vitest';
import { routeKind } from './crawl.ts';

test.each([
  ['/products/mug', 'products/*'],
  ['/en-us/products/mug', 'en-us/products/*'],
  ['/index.html#top', ''],
  ['/#/orders/7', 'orders/*'],
  ['/address.html', 'address.html'],
  ['/account/log-out', undefined],
  ['/cart/add/7', undefined],
  ['/?add-to-cart=7', undefined],
  ['/terms.pdf', undefined],
  ['https://shop.example.org/', undefined],
])('the link %s is of the kind %s', (link, kind) => {
  expect(routeKind(new URL(link, 'https://shop.example/').href, 'https://shop.example/')).toBe(kind);
});

test('a site in a folder ends at that folder', () => {
  const kinds = ['/demo/cart', '/other/cart'].map((path) =>
    routeKind(`https://pages.example${path}`, 'https://pages.example/demo/'),
  );
  expect(kinds).toEqual(['cart', undefined]);
});
