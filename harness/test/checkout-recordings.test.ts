import { expect, test } from 'vitest';
import { complete, error, get, lines, statusOf, update } from './call-traces.ts';
import { checkout, create, read, statusOn, ucpEntry } from './captured.ts';

const BUSY = { status: 'complete_in_progress', ...lines(1) };
const BUYER = { buyer: { email: 'new@b.example' } };
const priced = (prices) => ({ line_items: Object.entries(prices).map(([id, price]) => ({ item: { id, price } })) });

test.each([
  [undefined, 'inapplicable'],
  [{}, 'failed'],
])('a cancellation with the body %j and no Content-Type is %s', async (body, status) => {
  const cancel = ucpEntry('POST /checkout-sessions/c/cancel', body, checkout());
  expect(await statusOn('requests-are-json', cancel)).toBe(status);
});

test.each([
  ['its quantity', 'failed', { ...BUSY, ...lines(2) }],
  ['its buyer', 'failed', { ...BUSY, ...BUYER }],
  ['an order for its quantity', 'failed', { status: 'completed', ...lines(2) }],
  ['an order whose buyer may come from the payment', 'passed', { ...BUSY, status: 'completed', ...BUYER }],
  ['a total that the completion has settled', 'passed', { ...BUSY, totals: [{ type: 'tax', amount: 1 }] }],
  ['a checkout that is open to the buyer again', 'passed', { status: 'requires_escalation', ...lines(2) }],
])('a refused update whose next read shows %s has %s', async (_what, status, shown) => {
  const calls = [complete(BUSY), update({ ...lines(2), ...BUYER }, { ...BUSY, ...error() }), get(shown)];
  expect(await statusOf('checkout-in-progress-refuses-update', calls)).toBe(status);
});

test.each([
  ['its lines in another order', 'passed', priced({ tea: 1, cup: 2 }), priced({ cup: 2, tea: 1 })],
  ['two prices swapped', 'failed', priced({ tea: 1, cup: 2 }), priced({ tea: 2, cup: 1 })],
  ['a fee for a tax', 'failed', ...['tax', 'fee'].map((type) => ({ totals: [{ type, amount: 1 }] }))],
  ['another code applied', 'failed', ...['A', 'B'].map((code) => ({ discounts: { applied: [{ code }] } }))],
])('a canceled cart with %s has %s', async (_what, status, before, after) => {
  const calls = [
    ['get_cart', before],
    ['cancel_cart', after],
  ];
  expect(await statusOf('cancel-returns-cart', calls)).toBe(status);
});

test.each([
  ['community_notice', 'failed'],
  ['sale_unit_changed', 'inapplicable'],
  ['saleUnitChanged', 'inapplicable'],
])('a line that loses its unit beside the warning %s is %s', async (code, status) => {
  const weighed = lines(1, { quantity_unit: { unit: 'KGM' } });
  const calls = [get(weighed), get({ ...lines(1), messages: [{ type: 'warning', code }] })];
  expect(await statusOf('unit-on-every-answer', calls)).toBe(status);
});

test("a claim's Action is known also where only the request states the claim", async () => {
  const failed = { actions: { 'org.school.student_check': [{ id: 'a' }] }, ...error(undefined, 'eligibility_invalid') };
  const calls = [update({ context: { eligibility: ['org.school.student'] } }, {}), complete(failed)];
  expect(await statusOf('unproven-claim-only-reported', calls)).toBe('failed');
});

test.each([
  [503, 'failed'],
  [400, 'passed'],
])('a new key for a lost completion whose retry got HTTP %i has %s', async (status, verdict) => {
  const completion = (idempotencyKey) =>
    ucpEntry('POST /checkout-sessions/c/complete', {}, {}, { status, asked: { 'idempotency-key': idempotencyKey } });
  const lost = { request: completion('a').request };
  expect(await statusOn('handoff/retry-keeps-key', lost, completion('a'), completion('b'))).toBe(verdict);
});

test.each([
  ['a checkout under its key', 'failed', { 'a2a.ucp.checkout': checkout({ line_items: [{}], totals: [] }) }],
  ['other JSON', 'inapplicable', { products: [] }],
])("an agent's text that holds %s is %s", async (_what, status, json) => {
  const rpc = { jsonrpc: '2.0', id: 1 };
  const said = (text) => ({ message: { parts: [{ text }] } });
  const sent = { ...rpc, method: 'SendMessage', params: said('Tea, please.') };
  const reply = ucpEntry('POST /a2a', sent, { ...rpc, result: said(JSON.stringify(json)) });
  expect(await statusOn('handoff/checkout-returned', reply)).toBe(status);
});

test.each([
  ['https:/pay', 'failed'],
  ['HTTPS://shop.example/pay', 'passed'],
])('the continue_url %s has %s', async (url, status) => {
  expect(await statusOn('continue-url-https', read({ continue_url: url }))).toBe(status);
});

test("a claim that spells the buyer's name without its accents identifies them", async () => {
  const sent = { buyer: { first_name: 'José', last_name: 'García' }, context: { eligibility: ['com.x.jose_garcia'] } };
  expect(await statusOn('claim-names-no-buyer', ucpEntry('POST /checkout-sessions', sent, checkout()))).toBe('failed');
});

test('to price a negative quantity is an error also where it is not the first flaw', async () => {
  const created = create({ line_items: [{ item: { id: 5 }, quantity: -1 }] }, { line_items: [{}] });
  expect(await statusOn('invalid-request-refused', created)).toBe('failed');
});

test('an error that speaks of an Action in capitals has to select it too', async () => {
  const messages = [{ type: 'error', code: 'ACTION_REQUIRED' }];
  const blocked = create({}, { actions: { 'example.shop.wrap': [{ id: 'a' }] }, messages });
  expect(await statusOn('blocking-action-named', blocked)).toBe('failed');
});

test.each([
  ['not_found', 'warned'],
  ['out_of_stock', 'failed'],
])('HTTP 404 with %s to the update of a checkout has %s', async (code, status) => {
  const refused = ucpEntry('PUT /checkout-sessions/c', {}, { code }, { status: 404 });
  expect(await statusOn('outcome-is-no-transport-error', refused)).toBe(status);
});
