import { expect, test } from 'vitest';
import { recordedTrace } from '../src/features/recording/recorded-trace.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { BEGINNING, checkout, entry, PLATFORM, profile, statusOn, ucp, ucpEntry, version } from './captured.ts';
import { statusIn } from './traces.ts';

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

const HOOK = 'https://platform.example/hook';
const orders = { 'dev.ucp.shopping.order': [{ version, config: { webhook_url: HOOK } }] };
const PLACED = [
  ...['/.well-known/ucp', PLATFORM].map((url) => profile({ capabilities: orders }, url)),
  ucpEntry('POST /checkout-sessions', {}, checkout({ status: 'completed', order: { id: 'o' } })),
];
const shipped = (second) => ({
  fulfillment: { events: [{ id: 's', occurred_at: new Date((BEGINNING + second) * 1000).toISOString() }] },
});
const webhook = (second, more = {}) => ({
  ...entry(`POST ${HOOK}`, { ucp, id: 'o', ...more }, {}, { asked: { 'webhook-id': `e${second}` } }),
  second,
});

test.each([
  ['no webhook', 'untested', []],
  ['a webhook at once, and one when it ships', 'passed', [webhook(1), webhook(60, shipped(60))]],
  ['those two in reverse', 'passed', [webhook(60, shipped(60)), webhook(61)]],
  ['goods that are delivered with it', 'passed', [order(shipped(0)), webhook(1, shipped(0))]],
  ['a first webhook when it ships', 'untested', [webhook(60, shipped(60))]],
  ['a first webhook with a shipment that a read lacked', 'untested', [order({}), webhook(1, shipped(0))]],
  ['a first webhook when it ships, two days on', 'failed', [webhook(172_800, shipped(172_800))]],
])('with %s, the announcement of an order has %s', async (_what, status, later) => {
  const timed = [...PLACED, ...later].map(({ second = 0, ...one }, index) => ({
    ...one,
    durationMs: 1,
    at: (BEGINNING + second) * 1000 + 10 * index,
  }));
  expect(await statusIn(recordedTrace(timed, CATALOGUE).trace, 'ucp/order-announced')).toBe(status);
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
