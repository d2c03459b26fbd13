import { expect, test } from 'vitest';
import { judge } from '../../../core/check/judge.ts';
import { CATALOGUE } from '../../../setup/catalogue.ts';

const version = '2026-08-25';
const FRAME = `https://shop.example/c?ec_version=${version}&ec_delegate=payment.credential,payment.instruments_change`;

/** Each message is its method, its params, and for a request the host's result and the id. */
async function statusOf(id, messages, url = FRAME, decisions?) {
  const exchanges = messages.map(([method, params, result, own], index) => {
    const rpc = { jsonrpc: '2.0', id: result && (own ?? index) };
    return {
      ...{
        kind: 'message',
        protocol: 'ucp',
        from: 'checkout',
        to: 'assistant',
        operation: method,
        at: 0,
        durationMs: 0,
      },
      ...{ id: index, start: 2 * index, end: 2 * index + 1 },
      request: { url, body: JSON.stringify({ ...rpc, method, params }) },
      response: result && { body: JSON.stringify({ ...rpc, ...(result.code ? { error: result } : { result }) }) },
    };
  });
  const checks = CATALOGUE.checks.filter((check) => check.id === `ucp/embedded-${id}`);
  return (await judge({ exchanges, readers: CATALOGUE.readers, published: new Map(), decisions }, checks)).checks[0]
    .status;
}

const OK = { ucp: { version, status: 'success' } };
const refusal = (severity) => ({ ucp: { version, status: 'error' }, messages: [{ type: 'error', severity }] });
const READY = ['ec.ready', { delegate: [] }, OK];
const ERROR = ['ec.error', { error: refusal('unrecoverable') }];
const holding = (quantity) => ({ checkout: { line_items: [{ quantity }], totals: [{ amount: quantity }] } });
const START = ['ec.start', holding(1)];
const [CAUSE, TOTALS] = ['line_items', 'totals'].map((member) => [`ec.${member}.change`, holding(2)]);
const auth = (result, id) => ['ec.auth', {}, result, id];
const cards = (...ids) => ({
  checkout: { payment: { instruments: ids.map((id, index) => ({ id, selected: index === 0 })) } },
});
const PICK = ['ec.payment.instruments_change_request', cards('old'), { ...OK, ...cards('new') }];
const LEFT = [
  ['ec.ready', { delegate: ['payment.instruments_change'] }, OK],
  ['ec.start', cards('old')],
];
const shipping = (more) => ({
  checkout: { fulfillment: { methods: [{ selected_destination_id: 'a', destinations: [{ id: 'a' }], ...more }] } },
});
const readdress = (more) => [
  'ec.fulfillment.address_change_request',
  shipping({ id: 'm' }),
  { ...OK, ...shipping(more) },
];
const PAYING = ['ec.ready', { delegate: ['payment.credential'] }, OK];
const COMPLETE = ['ec.complete', holding(1)];
const paying = (credential) => [
  'ec.payment.credential_request',
  cards('a'),
  { ...OK, checkout: { payment: { instruments: [{ selected: true, credential }] } } },
];
const PAID = paying({ type: 'token' });
const BOTH = [
  'ec.payment.change',
  { checkout: { payment: { instruments: ['new', 'old'].map((id) => ({ id, selected: true })) } } },
];
const buyerIs = (name, buyer, amount) => [`ec.${name}`, { checkout: { buyer, totals: [{ amount }] } }];
const BUYER_REMOVED = [
  buyerIs('start', {}, 1),
  buyerIs('buyer.change', undefined, 2),
  buyerIs('totals.change', undefined, 2),
];

/** The check, what is wrong, the messages with that flaw, and their sound twin. */
const CASES = [
  ['json-rpc', 'an id that is an object', [auth(OK, {})], [auth(OK, 1)]],
  ['json-rpc', 'an empty message', [['ec.error', { error: { ...refusal('unrecoverable'), messages: [{}] } }]], [ERROR]],
  [
    'auth-escalated',
    'a second refusal that is ignored',
    [auth(refusal('unrecoverable')), ERROR, auth(refusal('unrecoverable')), START],
    [auth(refusal('unrecoverable')), ERROR, auth(refusal('unrecoverable')), ERROR],
  ],
  [
    'auth-escalated',
    'two refusals without an error, where one error answers both',
    [auth(refusal('unrecoverable')), auth(refusal('unrecoverable'))],
    [auth(refusal('unrecoverable')), ERROR, auth(refusal('unrecoverable'))],
  ],
  [
    'payment-delegated',
    'a completion before the one that was paid',
    [PAYING, COMPLETE, PAID, COMPLETE],
    [PAYING, PAID, COMPLETE],
  ],
  ['answer-fits', 'an empty payment credential', [paying({})], [PAID]],
  [
    'choice-applied',
    'a card in the place of the chosen one, and not beside it',
    [...LEFT, ['ec.payment.change', cards('new', 'old')]],
    [...LEFT, BOTH],
  ],
  [
    'choice-applied',
    'an old card that stays selected beside the new',
    [[PICK[0], cards('old', 'new'), { ...OK, ...cards('new', 'old') }], BOTH],
    [[PICK[0], cards('old', 'new'), { ...OK, ...BOTH[1] }], BOTH],
  ],
  [
    'json-rpc',
    'a ready with the id of another request',
    [auth(OK, 'a'), [...READY, 'a']],
    [
      [...READY, 'a'],
      [...READY, 'a'],
    ],
  ],
  [
    'totals-announced',
    'totals before a buyer who is back',
    [...BUYER_REMOVED, buyerIs('totals.change', {}, 3), buyerIs('buyer.change', {}, 3)],
    [...BUYER_REMOVED, buyerIs('buyer.change', undefined, 2)],
  ],
  ['json-rpc', 'a message without a method', [[undefined, {}]], [READY]],
  ['answer-fits', 'a result for an unknown method', [['ec.ping', {}, OK]], [['ec.ping', {}, { code: -32601 }]]],
  [
    'answer-fits',
    'a result for a link without its URL',
    [['ec.window.open_request', {}, OK]],
    [['ec.window.open_request', {}, { code: -32602 }]],
  ],
  ['answer-fits', 'an upgrade without a port', [['ec.ready', {}, { ...OK, upgrade: {} }]], [READY]],
  ['answer-fits', 'a method that loses its id', [readdress({})], [readdress({ id: 'm' })]],
  [
    'failure-is-result',
    'an outcome inside a JSON-RPC error',
    [auth({ code: -32603, message: 'timeout_error' })],
    [auth({ code: -32603 })],
  ],
  [
    'auth-escalated',
    'silence after a refusal',
    [auth(refusal('unrecoverable'))],
    [auth(refusal('unrecoverable')), ERROR],
  ],
  [
    'choice-applied',
    'a list that is merged',
    [PICK, ['ec.payment.change', cards('new', 'old')]],
    [PICK, ['ec.payment.change', cards('new')]],
  ],
  [
    'choice-applied',
    'a payment with the old card',
    [PICK, ['ec.payment.credential_request', cards('old')]],
    [PICK, ['ec.payment.credential_request', cards('new')]],
  ],
  [
    'choice-applied',
    'a card that the frame picks itself',
    [...LEFT, ['ec.payment.change', cards('new')]],
    [...LEFT, PICK, ['ec.payment.change', cards('new')]],
  ],
  [
    'totals-announced',
    'a total that is skipped',
    [START, CAUSE, ['ec.line_items.change', holding(3)]],
    [START, CAUSE, TOTALS, ['ec.line_items.change', holding(3)]],
  ],
  ['json-rpc', 'an id that is used twice', [auth(OK, 'a'), auth(OK, 'a')], [auth(OK, 'a'), auth(OK, 'b')]],
  ['json-rpc', 'a method of no known form', [['ec.loyalty.updated', {}]], [['ec.loyalty.change', {}]]],
  [
    'json-rpc',
    'a request without an action',
    [['ec.wrap_request', {}, OK]],
    [['ec.com.a-b.wrap.pick_request', {}, OK]],
  ],
  ['json-rpc', 'a session error outside params.error', [['ec.error', refusal('unrecoverable')]], [ERROR]],
  [
    'totals-announced',
    'totals before their cause',
    [START, TOTALS, CAUSE],
    [START, CAUSE, TOTALS, ['ec.complete', holding(2)]],
  ],
  ['answer-fits', 'an answer in another release', [['ec.ready', {}, { ucp: { version: '2026-04-08' } }]], [READY]],
  ['answer-fits', 'a success without the credential', [auth(OK)], [auth({ ...OK, credential: 'a' })]],
  [
    'answer-fits',
    'a credential beside an upgrade',
    [['ec.ready', { auth: {} }, { ...OK, upgrade: { port: {} }, credential: 'a' }]],
    [['ec.ready', { auth: {} }, { ...OK, upgrade: { port: {} } }]],
  ],
  [
    'auth-escalated',
    'a frame that goes on after a refusal that is not recoverable',
    [READY, auth(refusal('requires_buyer_input')), START],
    [READY, auth(refusal('requires_buyer_input')), ERROR],
  ],
];

test.each(CASES)('ucp/embedded-%s finds %s, and passes its sound twin', async (id, _, bad, sound) => {
  expect([await statusOf(id, bad), await statusOf(id, sound)]).toEqual(['failed', 'passed']);
});

test.each([
  [{ code: -32000, message: 'Too many requests' }, 'warned'],
  [{ code: -32000, message: 'abort_error' }, 'failed'],
  [{ code: 4001 }, 'failed'],
])('the JSON-RPC error %j has %s', async (error, status) => {
  expect(await statusOf('failure-is-result', [auth(error)])).toBe(status);
});

test.each([
  ['', 'failed'],
  [`?ep_version=${version}`, 'passed'],
])('a cart that is framed with %j has %s', async (query, status) => {
  const ready = ['ep.cart.ready', { delegate: [] }, OK];
  expect(await statusOf('version-named', [ready], `https://shop.example/cart${query}`)).toBe(status);
});

test.each([
  [OK, 'failed'],
  [{ code: -32603 }, 'failed'],
  [refusal('recoverable'), 'passed'],
])('to answer with %j when the buyer declines has %s', async (result, status) => {
  const decisions = [{ tick: 0.5, askedBy: 'assistant', shown: 'Pay?', approved: false }];
  const request = ['ec.payment.credential_request', cards('a'), result];
  expect(await statusOf('failure-is-result', [request], FRAME, decisions)).toBe(status);
});
