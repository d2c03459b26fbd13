import { expect, test } from 'vitest';
import { parseNeed } from './need.ts';

test.each([
  ['HTTP+JSON', 'HTTP+JSON'],
  ['shop.payment.declined', { kind: 'shop', name: 'payment.declined' }],
  ['shop.buyers.buyer-2', { kind: 'token', name: 'buyer-2' }],
  ['shop.buyers.buyer-1.password', { kind: 'password', name: 'buyer-1' }],
  ['gate:dev.ucp.shopping.order:read', { kind: 'gate', name: 'dev.ucp.shopping.order:read' }],
  ['dev.ucp.shopping.cart', { kind: 'capability', name: 'dev.ucp.shopping.cart' }],
  ['tool:', undefined],
  ['release:next', undefined],
  ['direct', undefined],
])('the need %s is read as %j', (word, parsed) => {
  expect(parseNeed(word)).toEqual(parsed);
});
