import { expect, test } from 'vitest';
import { recordedTrace } from '../src/features/recording/recorded-trace.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { complete, error, get, lines, statusOf, update } from './call-traces.ts';
import { entry, SHOP, statusOn, ucpEntry, version } from './captured.ts';
import { statusIn } from './traces.ts';

const checkout = (more) => ({ ucp: { version }, id: 'c', ...more });
const escalated = (path) => checkout({ status: 'requires_escalation', continue_url: SHOP + path });
const read = (path) => ucpEntry('GET /checkout-sessions/c', undefined, escalated(path));
const traced = (...entries) =>
  recordedTrace(
    entries.map((one, at) => ({ ...one, at, durationMs: 0 })),
    CATALOGUE,
  ).trace;

test.each([
  ['/go/1', '/go/1', 'inapplicable'],
  ['/go/1#pay', '/go/1?from=chat', 'inapplicable'],
  ['/go?id=1', '/go?id=1&from=chat', 'inapplicable'],
  ['/go?id=1', '/go?id=12', 'warned'],
  ['/go/1', '/', 'warned'],
])('to complete an escalation to %s after a visit to %s is %s', async (path, visited, status) => {
  const tried = ucpEntry('POST /checkout-sessions/c/complete', {}, escalated(path));
  expect(await statusOn('escalation-handed-over', read(path), entry(`GET ${visited}`), tried)).toBe(status);
});

test("a recording keeps neither the page nor the cookies of the buyer's visit", () => {
  const visit = entry('GET /go/1', undefined, 'Hello, Ada', { asked: { cookie: 'a=b' } });
  expect(traced(read('/go/1'), visit).exchanges[1]).toMatchObject({
    request: { url: `${SHOP}/go/1`, headers: expect.not.objectContaining({ cookie: 'a=b' }) },
    response: { body: '' },
  });
});

test.each([
  ['/go/1.', 'passed'],
  ['/go/12', 'failed'],
])('to end on an escalation to /go/1 with the link %s has %s', async (path, status) => {
  const turns = [{ kind: 'end', tick: 9, text: `Go on at ${SHOP}${path}` }];
  expect(await statusIn({ ...traced(read('/go/1')), turns }, 'ucp/escalation-handed-over')).toBe(status);
});

const BUSY = { status: 'complete_in_progress', ...lines(1) };
const BUYER = { buyer: { email: 'new@b.example' } };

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

const priced = (prices) => ({ line_items: Object.entries(prices).map(([id, price]) => ({ item: { id, price } })) });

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
