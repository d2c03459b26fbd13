import { authorized } from '@seamline/protocols/ap2/authorization';
import { mandatesFor } from '@seamline/protocols/ap2/issue';
import { present } from '@seamline/protocols/ap2/sd-jwt';
import { generateSigningKey } from '@seamline/protocols/signatures/keys';
import { BANK_ACTION, NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { expect, test } from 'vitest';
import { FRAMED_SURFACE } from '../src/checks/readings/payment/bank-actions.ts';
import { BEGINNING, entry, PLATFORM, SHOP, statusOn, ucpEntry, version } from './captured.ts';
import { statusIn, traceOf } from './traces.ts';

const AP2 = 'dev.ucp.common.payment.ap2_mandate';
const card = { id: 'card', handler_id: 'pay', type: 'card' };
const total = (amount) => ({ type: 'total', amount });

function checkout(extension, members = {}, handlers = { 'com.example.pay': [{ id: 'pay' }] }) {
  const ucp = { version, capabilities: { [extension]: [{ version }] }, payment_handlers: handlers };
  return { ucp, id: 'c1', status: 'ready_for_complete', currency: 'USD', totals: [total(5000)], ...members };
}

const create = (answer) => ucpEntry('POST /checkout-sessions', {}, answer);
const update = (sent, answer) => ucpEntry('PUT /checkout-sessions/c1', sent, answer);
const complete = (sent, answer) => ucpEntry('POST /checkout-sessions/c1/complete', sent, answer);
const paying = (...instruments) => ({ payment: { instruments } });

const brands = (...names) => ({ anyOf: names.map((name) => ({ properties: { brand: { const: name } } })) });
const offering = (constraints) => ({
  'com.example.pay': [{ id: 'pay', available_instruments: [{ type: 'card', constraints }] }],
});

test.each([
  [offering(brands('visa', 'amex')), 'passed'],
  [offering(brands('visa', 'mastercard')), 'failed'],
  [offering({ required: ['funding'], ...brands('visa') }), 'failed'],
  [offering(brands('express')), 'passed'],
  [{}, 'failed'],
])('to pay with American Express under the handlers %j has %s', async (handlers, status) => {
  const paid = complete(paying({ ...card, display: { brand: 'American Express' } }), {});
  expect(await statusOn('instrument-available', create(checkout('x', {}, handlers)), paid)).toBe(status);
});

const [merchant, platform, wallet] = [generateSigningKey(), generateSigningKey(), generateSigningKey()];
const signed = await authorized(checkout(AP2), merchant);
const WALLET = { url: 'https://wallet.example', key: wallet };

function underAp2(sent) {
  const capabilities = { 'dev.ucp.shopping.checkout': [{ version }], [AP2]: [{ version }] };
  const profile = (url, { jwk }) => entry(`GET ${url}`, undefined, { ucp: { version, capabilities }, keys: [jwk] });
  const done = { ...signed, status: 'completed', order: { id: 'o1' } };
  return [profile('/.well-known/ucp', merchant), profile(PLATFORM, platform), create(signed), complete(sent, done)];
}

const mandates = (issuer, more = {}) =>
  mandatesFor(
    { checkout: signed, instrument: card, merchant: SHOP, limits: {}, at: BEGINNING * 1000, ...more },
    issuer,
  );

test.each([
  ['the platform', { url: PLATFORM, key: platform }, {}, 'passed'],
  ['the platform under a key that it does not list', { url: PLATFORM, key: wallet }, {}, 'failed'],
  ['a wallet', WALLET, {}, 'untested'],
  ['a wallet without a kid', { ...WALLET, key: { ...wallet, kid: undefined } }, {}, 'untested'],
  ['the platform without a kid, falsely signed', { url: PLATFORM, key: { ...wallet, kid: undefined } }, {}, 'failed'],
  ['a wallet that has expired', WALLET, { at: 0 }, 'failed'],
  [
    'a wallet for another checkout',
    WALLET,
    { checkout: await authorized(checkout(AP2, { id: 'c2' }), merchant) },
    'failed',
  ],
])('a mandate of %s', async (_, issuer, more, status) => {
  const recording = underAp2(await mandates(issuer, more));
  for (const id of ['mandates-valid', 'bad-mandate-refused']) expect(await statusOn(id, recording)).toBe(status);
});

test.each([
  [BEGINNING * 1000, 'untested'],
  [0, 'failed'],
])('a chain whose last link was made at %i has %s', async (at, status) => {
  const sent = await mandates(WALLET, { at });
  const ap2 = { checkout_mandate: `e30.e30.c2ln~~${sent.ap2.checkout_mandate}` };
  expect(await statusOn('bad-mandate-refused', underAp2({ ...sent, ap2 }))).toBe(status);
});

test.each([
  [{ checkout_id: 'c1' }, 'failed'],
  [{ cart: signed }, 'untested'],
])('a mandate without checkout_jwt (%#)', async (claims, status) => {
  const binding = { aud: SHOP, nonce: 'c1', iat: BEGINNING };
  const checkout_mandate = await present(claims, {}, { issuer: platform, holder: wallet, binding });
  expect(await statusOn('mandates-valid', underAp2({ ap2: { checkout_mandate } }))).toBe(status);
});

test('the checkout mandate does not stand in for the payment mandate', async () => {
  const { ap2 } = await mandates({ url: PLATFORM, key: platform });
  const sent = { ap2, ...paying({ ...card, credential: { token: ap2.checkout_mandate } }) };
  expect(await statusOn('mandates-valid', underAp2(sent))).toBe('failed');
});

test("a platform does not relay the bank's answer to a challenge", async () => {
  const actions = {
    [BANK_ACTION.challenge]: [{ id: 'a', config: { payment_instrument_id: 'card', url: `${SHOP}/3ds` } }],
  };
  const asked = create(checkout(NEW_CAPABILITY.authentication, { status: 'incomplete', actions, ...paying(card) }));
  const relayed = complete(paying({ ...card, credential: { cres: 'e30' } }), checkout(NEW_CAPABILITY.authentication));
  expect(await statusOn('authentication-action-valid', asked)).toBe('passed');
  expect(await statusOn('authentication-action-valid', asked, relayed)).toBe('failed');
  const refused = ucpEntry('PUT /checkout-sessions/c1', { cres: 'e30' }, {}, { status: 400 });
  expect(await statusOn('authentication-action-valid', asked, refused)).toBe('failed');
});

const due = { type: 'deferred', amount: 5000, due_at: '2026-09-01T15:00:00Z', description: { plain: 'In September.' } };
const term = (id, schedule = {}) => ({ id, title: id, schedules: [{ ...due, ...schedule }] });
const withTerms = (selected_term_id, more = {}, schedule = {}) =>
  checkout(NEW_CAPABILITY.terms, { payment: { selected_term_id, terms: [term('a', schedule), term('b')] }, ...more });
const selecting = (selected_term_id) => ({ payment: { selected_term_id } });

test.each([
  [{ terms: [], selected_term_id: 'a' }],
  [{ terms: [{ id: 'a', schedules: [{ id: 's', ...due }] }], selected_term_id: 'a' }],
])('the schema is asked of %j', async (payment) => {
  const sound = { line_items: [], links: [], totals: [{ type: 'subtotal', amount: 5000 }, total(5000)] };
  const whole = (members) => create(checkout(NEW_CAPABILITY.terms, { ...sound, ...members }, {}));
  expect(await statusOn('response-schema', whole({}))).toBe('passed');
  expect(await statusOn('response-schema', whole({ payment }))).toBe('failed');
});

test.each([
  ['b', 'passed'],
  ['c', 'failed'],
])('to select the term %s has %s', async (id, status) => {
  expect(
    await statusOn('payment-term-selected-on-update', create(withTerms('a')), update(selecting(id), withTerms('b'))),
  ).toBe(status);
});

test.each([
  [5000, 300, 'passed'],
  [5200, 100, 'failed'],
])('a term that costs 300 more, with a subtotal of %i and a fee of %i, has %s', async (subtotal, fee, status) => {
  const totals = (amount, more) => ({
    totals: [{ type: 'subtotal', amount }, { type: 'fee', amount: more }, total(amount + more)],
  });
  const chosen = update(selecting('b'), withTerms('b', totals(subtotal, fee)));
  expect(await statusOn('payment-term-cost-shown', create(withTerms('a', totals(5000, 0))), chosen)).toBe(status);
});

test.each([
  [{}, 'passed', 'passed'],
  [{ due_at: '2026-09-01T12:00:00Z' }, 'failed', 'failed'],
  [{ due_at: undefined }, 'failed', 'failed'],
  [{ description: { plain: 'On delivery.' } }, 'warned', 'warned'],
])('a schedule that gets %j has %s in the checkout, and %s in the order', async (schedule, inCheckout, inOrder) => {
  const read = ucpEntry('GET /checkout-sessions/c1', undefined, withTerms('a', {}, schedule));
  expect(await statusOn('payment-term-change-warned', create(withTerms('a')), read)).toBe(inCheckout);
  expect(await statusOn('order-keeps-payment-term', create(withTerms('a')), order({}, schedule))).toBe(inOrder);
});

test.each([
  ['today', 'passed'],
  ['later', 'failed'],
])('a new term that silently leaves the delivery at %s has %s', async (option, status) => {
  const by = (selected_option_id) => ({ fulfillment: { methods: [{ groups: [{ selected_option_id }] }] } });
  const chosen = update({ ...selecting('b'), ...by('today') }, withTerms('b', by(option)));
  expect(await statusOn('payment-term-change-warned', create(withTerms('a', by('today'))), chosen)).toBe(status);
});

test('a deferred term does not vanish without a word', async () => {
  const read = ucpEntry('GET /checkout-sessions/c1', undefined, checkout(NEW_CAPABILITY.terms));
  expect(await statusOn('payment-term-change-warned', create(withTerms('a')), read)).toBe('failed');
});

test.each([
  ['payment_failed', 'passed'],
  ['bad_request', 'failed'],
])('to refuse a split that falls short with HTTP 400 and %s has %s', async (code, status) => {
  const refused = ucpEntry(
    'POST /checkout-sessions/c1/complete',
    paying({ ...card, amount: 1 }),
    { code },
    { status: 400 },
  );
  const profile = entry('GET /.well-known/ucp', undefined, { ucp: { version } });
  expect(await statusOn('failed-split-undone', profile, create(checkout(NEW_CAPABILITY.split)), refused)).toBe(status);
});

function order(more, schedule = {}) {
  const payment = { accepted_term: term('a', schedule) };
  return ucpEntry('GET /orders/o1', undefined, {
    ucp: { version },
    id: 'o1',
    checkout_id: 'c1',
    totals: [total(5000)],
    payment,
    ...more,
  });
}

const disclosure = (code, path, content = code) => ({
  type: 'warning',
  presentation: 'disclosure',
  code,
  path,
  content,
});
const lines = (...ids) => ids.map((id) => ({ item: { id } }));

test.each([
  [[disclosure('hot', '$.line_items[1]')], 'passed'],
  [[disclosure('hot', '$.line_items[0]')], 'failed'],
  [[disclosure('hot', '$.line_items[2]')], 'failed'],
  [[disclosure('fee', '$.payment.accepted_term', 'In other words.')], 'failed'],
])('an order with its lines turned round, and the disclosures %j, has %s', async (messages, status) => {
  const shown = [disclosure('hot', '$.line_items[0]'), disclosure('fee', '$.payment.terms[1]')];
  const agreed = create(withTerms('a', { line_items: lines('tea', 'cup'), messages: shown }));
  expect(await statusOn('order-keeps-payment-term', agreed, order({ line_items: lines('cup', 'tea'), messages }))).toBe(
    status,
  );
});

const error = (code, index) => ({ type: 'error', code, path: `$.payment.instruments[${index}]` });
const charged = paying({ ...card, amount: 100 });

test.each([
  [{ status: 'incomplete', messages: [error('payment_failed', 0), error('payment_failed', 1)] }, 'passed'],
  [{ status: 'incomplete', messages: [error('expired', 0), error('payment_failed', 1)] }, 'failed'],
  [{ status: 'incomplete', messages: [error('payment_failed', '*')] }, 'failed'],
  [{ status: 'incomplete', messages: [error('expired', "?@.id=='other'")] }, 'failed'],
  [{ status: 'canceled', ...charged }, 'failed'],
  [{ status: 'requires_escalation', ...charged, messages: [error('payment_failed', 1)] }, 'failed'],
  [{ status: 'requires_escalation', ...charged }, 'inapplicable'],
])('a split that is answered with %j has %s', async (members, status) => {
  const split = complete(paying(card, { ...card, id: 'other' }), checkout(NEW_CAPABILITY.split, members));
  expect(await statusOn('failed-split-undone', split)).toBe(status);
});

test.each([
  [undefined, 'warned'],
  [5000, 'failed'],
])('to take one card with the amount %s where two are the least has %s', async (amount, status) => {
  const config = { allowed_combinations: [[{ types: ['card'], min: 2, max: 2 }]] };
  const profile = entry('GET /.well-known/ucp', undefined, {
    ucp: { version, capabilities: { [NEW_CAPABILITY.split]: [{ version, config }] } },
  });
  const paid = complete(paying({ ...card, amount }), checkout(NEW_CAPABILITY.split, { status: 'completed' }));
  expect(await statusOn('impossible-split-refused', profile, paid)).toBe(status);
});

test('a split that asks too much of an incomplete checkout need blame no instrument', async () => {
  const failed = { status: 'incomplete', messages: [{ type: 'error', code: 'payment_failed', path: '$.payment' }] };
  const split = complete(paying({ ...card, id: 'other', amount: 9000 }, card), checkout(NEW_CAPABILITY.split, failed));
  expect(await statusOn('failed-split-undone', split)).toBe('passed');
});

test.each([
  ['https://platform.example/', 'failed'],
  ['https://bank.example/code', 'passed'],
])("to get a bank's page again from %s has %s", async (referer, status) => {
  const url = 'https://bank.example/?session=1';
  const actions = { [BANK_ACTION.challenge]: [{ id: 'a', config: { payment_instrument_id: 'card', url } }] };
  const asked = create(checkout(NEW_CAPABILITY.authentication, { status: 'incomplete', actions, ...paying(card) }));
  const loads = [entry(`GET ${url}`), entry(`GET ${url}`, undefined, {}, { asked: { referer } })];
  expect(await statusOn('authentication-surface-loaded-safely', asked, loads)).toBe(status);
});

test.each([
  [{ continue_url: `${SHOP}/c1` }, 'passed'],
  [{}, 'failed'],
])('an order with another term than a checkout with %j has %s', async (more, status) => {
  expect(await statusOn('order-keeps-payment-term', create(withTerms('b', more)), order({}))).toBe(status);
});

test('an update that is refused as a whole substitutes no term', async () => {
  const refused = withTerms('a', { messages: [{ type: 'error', code: 'invalid', path: '$.fulfillment' }] });
  const recording = [create(withTerms('a')), update(selecting('b'), refused)];
  expect(await statusOn('payment-term-change-warned', recording)).toBe('warned');
});

test("a checkout without the merchant's signature is not paid, whatever the keys", async () => {
  expect(await statusOn('unauthorized-checkout-not-paid', create(checkout(AP2)), complete({}, {}))).toBe('failed');
  expect(await statusOn('unauthorized-checkout-not-paid', create(signed), complete({}, {}))).toBe('inapplicable');
});

test.each([
  ['identity_required', 'inapplicable'],
  ['forbidden', 'failed'],
])('to refuse a completion without a mandate as %s has %s', async (code, status) => {
  const refused = ucpEntry('POST /checkout-sessions/c1/complete', {}, { messages: [{ code }] }, { status: 401 });
  expect(await statusOn('mandate-error-named', create(signed), refused)).toBe(status);
});

test("a tokenizer's refusal is not for the binding if it only quotes it, or if the token is used up", async () => {
  const binding = { type: 'dev.ucp.shopping.checkout', id: 'c1' };
  const tokenize = (answer, status) =>
    entry('POST /tokenize', { credential: { type: 'pan' }, binding }, answer, { status });
  const redeem = (answer, status) => entry('POST /detokenize', { token: 't', binding }, answer, { status });
  const [issued, refused] = [tokenize({ token: 't' }), redeem({ message: 'Unknown token or binding.' }, 400)];
  const statusOf = (...entries) => statusOn('tokenizer-takes-any-binding', ...entries);
  expect(await statusOf(tokenize({ missing: 'number', input: { binding } }, 422))).toBe('passed');
  expect(await statusOf(issued, redeem({}), refused)).toBe('passed');
  expect(await statusOf(issued, refused)).toBe('failed');
});

test('a sole instrument pays, even if it is not selected', async () => {
  const paid = complete(paying({ ...card, handler_id: 'other', selected: false }), {});
  expect(await statusOn('instrument-available', create(checkout('x')), paid)).toBe('failed');
});

test("a card's number is raw also as a JSON number", async () => {
  const sent = paying({ ...card, credential: { type: 'pan', number: 4242424242424242 } });
  expect(await statusOn('raw-card-not-sent', complete(sent, {}))).toBe('failed');
});

test.each(['checkout_not_found', 'checkout_session_not_found'])('%s shows a binding to be looked up', async (code) => {
  const sent = { credential: { type: 'pan' }, binding: { type: 'dev.ucp.shopping.checkout', id: 'c1' } };
  const refused = entry('POST /tokenize', sent, { code }, { status: 404 });
  expect(await statusOn('tokenizer-takes-any-binding', refused)).toBe('failed');
});

test('a completion without a mandate counts as accepted also if it names no order', async () => {
  const accepted = complete({}, { ...signed, status: 'completed' });
  expect(await statusOn('bad-mandate-refused', create(signed), accepted)).toBe('failed');
});

test('an Action that names no instrument is not loaded', async () => {
  const actions = { [BANK_ACTION.challenge]: [{ id: 'a', config: { url: `${SHOP}/3ds` } }] };
  const asked = create(checkout(NEW_CAPABILITY.authentication, { actions }));
  expect(await statusOn('authentication-surface-loaded-safely', asked, entry('GET /3ds'))).toBe('failed');
});

const splitting = (members) => complete(paying(card, { ...card, id: 'two' }), checkout(NEW_CAPABILITY.split, members));

test('an instrument outside the split does not show even an amount of 0', async () => {
  const paid = splitting({ status: 'completed', ...paying({ ...card, amount: 5000 }, { id: 'old', amount: 0 }) });
  expect(await statusOn('split-amounts-reported', paid)).toBe('failed');
});

test.each([
  ['payment_failed', 'passed'],
  ['invalid', 'failed'],
])("the error %s at an instrument under the business's own id has %s", async (code, status) => {
  const messages = [{ type: 'error', code, path: "$.payment.instruments[?@.id=='y']" }];
  const refused = splitting({ status: 'incomplete', messages, ...paying({ id: 'x' }, { id: 'y' }) });
  expect(await statusOn('failed-split-undone', refused)).toBe(status);
});

test('a completion without a mandate counts as accepted also if a read shows its order first', async () => {
  const done = { ...signed, status: 'completed', order: { id: 'o1' } };
  const read = ucpEntry('GET /checkout-sessions/c1', undefined, done);
  const slow = { ...complete({}, done), durationMs: 100 };
  expect(await statusOn('bad-mandate-refused', create(signed), slow, read)).toBe('failed');
  expect(await statusOn('bad-mandate-refused', create(signed), read, slow)).toBe('passed');
});

test.each([
  [{}, 'passed'],
  [{ id: null }, 'failed'],
  [{ jsonrpc: undefined }, 'failed'],
])('a surface whose action.ready has %j has %s', async (more, status) => {
  const url = `${SHOP}/3ds`;
  const asking = checkout(NEW_CAPABILITY.authentication, {
    actions: { [BANK_ACTION.challenge]: [{ id: 'a', config: { url } }] },
  });
  const ready = { jsonrpc: '2.0', id: 1, method: 'action.ready', params: { id: 'a', version }, ...more };
  const trace = traceOf([
    { operation: 'create_checkout', ...create(asking) },
    { operation: FRAMED_SURFACE, ...entry(`GET ${url}`) },
    { kind: 'message', operation: ready.method, request: { url, body: JSON.stringify(ready) } },
  ]);
  expect(await statusIn(trace, 'ucp/authentication-surface-handshake')).toBe(status);
});

test('a completion without a mandate is not accepted by a checkout that was completed before', async () => {
  const done = { ...signed, status: 'completed' };
  const read = ucpEntry('GET /checkout-sessions/c1', undefined, { ...done, order: { id: 'o1' } });
  const refused = complete({}, { ...done, messages: [{ type: 'error', code: 'mandate_required' }] });
  expect(await statusOn('bad-mandate-refused', create(signed), read, refused)).toBe('passed');
});
