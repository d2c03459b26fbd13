import { expect, test } from 'vitest';
import { checkout, entry, PLATFORM, profile, statusOn, ucp, ucpEntry, version } from './captured.ts';

const order = (more, options) => ucpEntry('GET /orders/o', undefined, { ucp, id: 'o', ...more }, options);

test('a negative total does not make up for a positive one in a refund', async () => {
  const totals = [-5, 5].map((amount) => ({ type: 'total', amount }));
  expect(await statusOn('refunds-negative', order({ adjustments: [{ type: 'refund', totals }] }))).toBe('failed');
});

test.each([
  ['an order under HTTP 401', 'warned', [{ id: 'l' }], { status: 401 }],
  ['an order for an empty Authorization', 'warned', [{ id: 'l' }], { asked: { authorization: '' } }],
  ['a bare HTTP 401', 'passed', undefined, { status: 401 }],
])('without a credential, %s has %s', async (_what, status, lines, options) => {
  const known = order({}, { asked: { authorization: 'Bearer a' } });
  expect(await statusOn('order-needs-authentication', known, order({ line_items: lines }, options))).toBe(status);
});

test('an order that a create places awaits its webhook', async () => {
  const orders = { 'dev.ucp.shopping.order': [{ version, config: { webhook_url: 'https://platform.example/hook' } }] };
  const placed = ucpEntry('POST /checkout-sessions', {}, checkout({ status: 'completed', order: { id: 'o' } }));
  const profiles = ['/.well-known/ucp', PLATFORM].map((url) => profile({ capabilities: orders }, url));
  expect(await statusOn('order-announced', profiles, placed)).toBe('untested');
});

test.each([
  ['text', 'failed'],
  [{}, 'passed'],
])("%j as the ucp of a webhook's accepted term has %s", async (member, status) => {
  const capabilities = { 'dev.ucp.common.payment.terms': [{ version }] };
  const event = { ucp: { version, capabilities }, id: 'o', payment: { accepted_term: { ucp: member } } };
  const hook = entry('POST https://platform.example/hook', event, {}, { asked: { 'webhook-id': 'e' } });
  expect(await statusOn('protocol-member-sound', hook)).toBe(status);
});
