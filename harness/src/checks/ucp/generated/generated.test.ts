import { generateKeyPairSync } from 'node:crypto';
import { DEFAULT_CAPABILITIES, platformProfile } from '@seamline/protocols/ucp/profile';
import { restRequest } from '@seamline/protocols/ucp/rest';
import { describe, expect, test } from 'vitest';
import { judge } from '../../../core/check/judge.ts';
import { CATALOGUE } from '../../../setup/catalogue.ts';

const SHOP = 'https://shop.example';
const [FIRST, SECOND] = ['first', 'second'].map((name) => `https://${name}.example/profile.json`);
const profileOf = (kid) => ({ ...platformProfile(DEFAULT_CAPABILITIES), signing_keys: [{ kid, kty: 'EC' }] });
const json = (status, body) => ({ status, headers: {}, body: JSON.stringify(body) });
const PROFILE = {
  operation: 'profile',
  request: { method: 'GET', url: `${SHOP}/.well-known/ucp`, headers: {} },
  response: json(200, platformProfile(DEFAULT_CAPABILITIES)),
};

const lines = (...quantities) => ({
  line_items: quantities.map((quantity, index) => ({ id: `l${index}`, item: { id: 'pen' }, quantity })),
});
const shown = (status, members) => ({ ucp: { version: '2026-04-08' }, id: 'c1', status, ...lines(1), ...members });
const READY = 'ready_for_complete';
const card = (token) => ({ id: token, handler_id: 'pay', type: 'card', credential: { type: 'token', token } });
const paying = (...instruments) => ({ payment: { instruments } });
const REFUSED = { ucp: { status: 'error' }, messages: [{ type: 'error', code: 'not_found' }] };

/** A probe's call. An answer that is a number is a transport error. */
function call(operation, body, answer, { profileUrl = FIRST, headers, ...more } = {}) {
  const id = operation.startsWith('create_') ? undefined : operation === 'get_order' ? 'o1' : 'c1';
  const request = restRequest({ operation, id, body }, { endpoint: SHOP, profileUrl, headers });
  const response = typeof answer === 'number' ? json(answer, {}) : json(200, answer);
  return { operation, deliberate: true, request, response, ...more };
}

function judged(id, exchanges, known) {
  const trace = {
    exchanges: [PROFILE, ...exchanges].map((one, index) => ({
      ...{ kind: 'http', protocol: 'ucp', from: 'assistant', to: 'checkout', at: 0, durationMs: 0 },
      ...{ id: index, start: 10 * index, end: 10 * index + 1, ...one },
    })),
    readers: CATALOGUE.readers,
    published: new Map([FIRST, SECOND].map((url) => [url, profileOf(url)])),
    ...{ approvedCard: card('good'), declinedCard: card('bad'), inStock: ['pen'], ...known },
  };
  const only = CATALOGUE.checks.filter((check) => check.id === id);
  return judge(trace, only);
}

/** Without the platform's profile, the release of a call is that of its answer. */
const BY_ANSWER = { published: new Map() };

const statusOf = async (...given) => (await judged(...given)).checks[0].status;
const causesOf = async (...given) => (await judged(...given)).findings.map(({ cause }) => cause);

test.each([
  [lines(-2), 400, 'passed'],
  [lines(-2), 500, 'warned'],
  [lines(-2), shown('incomplete'), 'failed'],
  [{ ...lines(1), buyer: 'text' }, shown('incomplete'), 'warned'],
  [lines(2 ** 31), 500, 'warned'],
  [lines(2 ** 31), 400, 'passed'],
])('the odd request %j, answered with %j, is %s', async (body, answer, status) => {
  expect(await statusOf('ucp/invalid-request-refused', [call('create_checkout', body, answer)])).toBe(status);
});

describe('an update of 2026-01-11 that is served', () => {
  const instrument = { id: 'a', handler_id: 'pay', type: 'card', brand: 'visa', last_digits: '1234' };
  const withCard = (members) => ({
    payment: { instruments: [{ ...instrument, credential: { type: 'card', card_number_type: 'fpan', ...members } }] },
  });
  const credential = 'payment.instruments[].credential';

  test.each([
    [{}, []],
    [{ id: undefined }, ['id of update_checkout (missing)']],
    [withCard({ name: 1 }), [`${credential}.name of update_checkout (not string)`]],
    [withCard({ card_number_type: 'x' }), [`${credential}.card_number_type of update_checkout (invalid)`]],
  ])('with %j is reported in %j', async (members, expected) => {
    const body = { id: 'c1', currency: 'USD', payment: {}, ...lines(1), ...members };
    const update = call(
      'update_checkout',
      body,
      shown('incomplete', { ucp: { version: '2026-01-11', capabilities: [] } }),
    );
    const { findings } = await judged('ucp/invalid-request-refused', [update], BY_ANSWER);
    expect(findings.flatMap((finding) => finding.members)).toEqual(expected);
  });
});

test('a cart may be updated without its id, which one page of the spec forbids there', async () => {
  const update = call('update_cart', lines(1), shown(undefined));
  expect(await statusOf('ucp/invalid-request-refused', [update])).toBe('passed');
});

test.each([
  [{ currency: 'XTS' }, 'failed'],
  [{ currency: 'EUR' }, 'inapplicable'],
  [{ status: 'completed' }, 'failed'],
  [{ discounts: { applied: [{ amount: 1 }] } }, 'failed'],
])('to take %j from an update is %s', async (members, status) => {
  const update = call('update_checkout', { ...lines(1), ...members }, shown('incomplete', members));
  expect(await statusOf('ucp/own-members-not-taken', [update])).toBe(status);
});

describe('the terms of the config', () => {
  const terms = { requires: ['buyer.email'], limits: { quantity: 5 } };

  test.each([
    [{}, 'incomplete', 'passed'],
    [{}, READY, 'warned'],
    [{}, 'completed', 'failed'],
    [{ email: 'no address' }, 'completed', 'failed'],
    [{ email: 'a@example.com' }, 'completed', 'inapplicable'],
  ])('with the buyer %j, a checkout that ends %s is %s', async (buyer, end, status) => {
    const exchanges = [
      call('update_checkout', { ...lines(1), buyer }, shown('incomplete', { buyer })),
      call('complete_checkout', paying(card('good')), shown(end, { buyer })),
    ];
    expect(await statusOf('ucp/stated-requirements-hold', exchanges, { terms })).toBe(status);
  });

  test('a buyer who has signed in may have the detail on file', async () => {
    const update = call('update_checkout', lines(1), shown(READY), { headers: { authorization: 'Bearer t' } });
    const holders = new Map([['t', 'buyer-1']]);
    expect(await statusOf('ucp/stated-requirements-hold', [update], { terms, holders })).toBe('inapplicable');
  });

  test.each([
    [[5], READY, 'inapplicable'],
    [[6], READY, 'failed'],
    [[5, 1], READY, 'failed'],
    [[5, 1], 'incomplete', 'passed'],
  ])('with a limit of five, lines of %j that are %s are %s', async (quantities, end, status) => {
    const update = call('update_checkout', lines(...quantities), shown(end, lines(...quantities)));
    expect(await statusOf('ucp/stated-limits-hold', [update], { terms })).toBe(status);
  });

  test.each([
    ['ucp/declined-card-places-no-order', [card('bad')], 'failed'],
    ['ucp/declined-card-places-no-order', [card('good'), { ...card('bad'), selected: true }], 'failed'],
    ['ucp/declined-card-places-no-order', [{ ...card('good'), selected: true }, card('bad')], 'inapplicable'],
    ['ucp/no-order-without-instrument', [card('')], 'failed'],
    ['ucp/no-order-without-instrument', [card('good')], 'inapplicable'],
  ])('%s, for an order paid with %j, is %s', async (id, instruments, status) => {
    const exchanges = [
      call('create_checkout', lines(1), shown(READY, { totals: [{ type: 'total', amount: 100 }] })),
      call('complete_checkout', paying(...instruments), shown('completed')),
    ];
    expect(await statusOf(id, exchanges)).toBe(status);
  });
});

test.each([
  [300, {}, 'failed'],
  [0, {}, 'warned'],
  [300, { totals: [{ type: 'fulfillment', amount: 300 }] }, 'inapplicable'],
])('an order without an address, where shipping costs %i and the order has %j, is %s', async (amount, more, status) => {
  const options = ['post', 'courier'].map((id) => ({ id, totals: [{ type: 'total', amount }] }));
  const exchanges = [
    call('create_checkout', lines(1), shown('incomplete', { fulfillment: { methods: [{ groups: [{ options }] }] } })),
    call('update_checkout', lines(1), shown(READY)),
    call('complete_checkout', paying(card('good')), shown('completed', more)),
  ];
  expect(await statusOf('ucp/no-order-without-delivery', exchanges)).toBe(status);
});

test.each([
  [[], 'post', 'destinations'],
  [[{ id: 'home' }], undefined, 'selected_option_id'],
  [[{ id: 'home' }], 'pigeon', 'options'],
])('an order to %j by %s is unsettled in %s', async (destinations, selected_option_id, member) => {
  const groups = [{ options: [{ id: 'post' }, { id: 'courier' }], selected_option_id }];
  const fulfillment = { methods: [{ destinations, groups }] };
  const { findings } = await judged('ucp/no-order-without-delivery', [
    call('update_checkout', lines(1), shown(READY, { fulfillment })),
    call('complete_checkout', paying(card('good')), shown('completed', { fulfillment })),
  ]);
  expect(findings.map(({ members }) => members)).toEqual([[member]]);
});

describe('a signature that is bad in an open way', () => {
  const SIGNED = { 'signature-input': 'sig1=("@method");keyid="k"', signature: `sig1=:${'A'.repeat(86)}==:` };
  const UNREADABLE = { ...SIGNED, signature: 'sig1=not base64' };
  const read = (headers, code, status = 401) =>
    call('get_checkout', undefined, shown(READY), { headers, ...(code && { response: json(status, { code }) }) });
  const withKey = (type, options) => {
    const jwk = generateKeyPairSync(type, options).publicKey.export({ format: 'jwk' });
    return { published: new Map([[FIRST, { ...profileOf(), signing_keys: [{ ...jwk, kid: 'k' }] }]]) };
  };
  const KEYS = { ed25519: withKey('ed25519'), p256: withKey('ec', { namedCurve: 'P-256' }) };

  test.each([
    ['an unreadable one, and refuses an unsigned request', UNREADABLE, 'signature_missing', 'failed'],
    ['an unreadable one, and an unsigned request too', UNREADABLE, undefined, 'inapplicable'],
    ['a false one, and an unsigned request too', SIGNED, undefined, 'warned'],
  ])('a business that serves %s', async (_, headers, refusal, status) => {
    expect(await statusOf('ucp/bad-signature-refused', [read(headers), read({}, refusal)], KEYS.p256)).toBe(status);
  });

  test.each([
    [UNREADABLE, 'p256', 'signature_missing', 401, 'passed'],
    [UNREADABLE, 'p256', 'key_not_found', 401, 'passed'],
    [UNREADABLE, 'p256', 'algorithm_unsupported', 400, 'warned'],
    [SIGNED, 'p256', 'signature_missing', 401, 'warned'],
    [SIGNED, 'p256', 'algorithm_unsupported', 400, 'warned'],
    [SIGNED, 'ed25519', 'algorithm_unsupported', 400, 'passed'],
  ])('%j for a key of %s, refused with %s and %i, is %s', async (headers, key, code, http, status) => {
    expect(await statusOf('ucp/signature-error-codes', [read(headers, code, http)], KEYS[key])).toBe(status);
  });
});

test.each([
  [900, 1, 'passed'],
  [810, 1, 'failed'],
  [1800, 2, 'inapplicable'],
])('after a total of 900 for one, a total of %i for %i is %s', async (amount, quantity, status) => {
  const update = (total, count) =>
    call(
      'update_checkout',
      lines(count),
      shown(READY, { ...lines(count), totals: [{ type: 'total', amount: total }] }),
    );
  expect(await statusOf('ucp/total-follows-contents', [update(900, 1), update(amount, quantity)])).toBe(status);
});

test.each([
  [1, 'passed'],
  [2, 'failed'],
])('a read that shows %i after a refused update to two is %s', async (quantity, status) => {
  const exchanges = [
    call('create_checkout', lines(1), shown('incomplete')),
    call('update_checkout', lines(2), 400),
    call('get_checkout', undefined, shown('incomplete', lines(quantity))),
  ];
  expect(await statusOf('ucp/refusal-changes-nothing', exchanges)).toBe(status);
});

test('a read that raced with two writes is not the state before a later refusal', async () => {
  const exchanges = [
    call('create_checkout', lines(1), shown('incomplete')),
    call('complete_checkout', {}, shown('completed', lines(2)), { start: 20, end: 25 }),
    call('update_checkout', lines(2), shown('incomplete', lines(2)), { start: 21, end: 24 }),
    call('get_checkout', undefined, shown('incomplete'), { start: 22, end: 23 }),
    call('update_checkout', lines(3), 409),
    call('get_checkout', undefined, shown('completed', lines(2))),
  ];
  expect(await statusOf('ucp/refusal-changes-nothing', exchanges)).toBe('inapplicable');
});

test.each([
  ['ucp/racing-requests-act-once', 'complete_checkout', shown('completed', { order: { id: 'o1' } }), 'passed'],
  ['ucp/racing-requests-act-once', 'complete_checkout', shown('completed', { order: { id: 'o2' } }), 'failed'],
  ['ucp/closed-checkout-unchanged', 'cancel_checkout', shown('canceled'), 'failed'],
  ['ucp/closed-checkout-unchanged', 'update_checkout', shown(READY), 'inapplicable'],
])('%s, where %s races with a completion and gives %j, is %s', async (id, operation, answer, status) => {
  const exchanges = [
    call('complete_checkout', {}, shown('completed', { order: { id: 'o1' } }), { start: 10, end: 13 }),
    call(operation, {}, answer, { start: 11, end: 14 }),
  ];
  expect(await statusOf(id, exchanges)).toBe(status);
});

test.each([
  [1, 'passed'],
  [2, 'failed'],
])('a read that shows %i after an earlier update to two was replayed is %s', async (quantity, status) => {
  const keyed = () =>
    call('update_checkout', lines(2), shown(READY, lines(2)), { headers: { 'idempotency-key': 'k' } });
  const read = call('get_checkout', undefined, shown(READY, lines(quantity)));
  const exchanges = [keyed(), call('update_checkout', lines(1), shown(READY)), keyed(), read];
  expect(await statusOf('ucp/repeat-replayed', exchanges)).toBe(status);
});

test.each([
  ['get_checkout', REFUSED, shown(READY), 'passed'],
  ['get_checkout', shown(READY), 401, 'failed'],
  ['get_checkout', shown(READY), shown(READY), 'warned'],
  ['get_order', { ucp: {}, id: 'o1' }, shown(READY), 'failed'],
])(
  'a second platform that sends %s and gets %j, where a forger gets %j, is %s',
  async (operation, got, forged, status) => {
    const exchanges = [
      call('create_checkout', lines(1), shown(READY, { order: { id: 'o1' } })),
      call(operation, undefined, got, { profileUrl: SECOND }),
      call('get_checkout', undefined, forged),
    ];
    expect(await statusOf('ucp/platforms-kept-apart', exchanges)).toBe(status);
  },
);

test.each([
  [401, 401, 'passed'],
  [shown(READY), 401, 'failed'],
  [shown(READY), shown(READY), 'warned'],
])('a made-up key that gets %j, where none gets %j, is %s', async (keyed, bare, status) => {
  const exchanges = [
    call('create_checkout', lines(1), keyed, { headers: { 'x-api-key': 'no-such-credential' } }),
    call('create_checkout', lines(1), bare),
  ];
  expect(await statusOf('ucp/made-up-credential-refused', exchanges)).toBe(status);
});

describe('a change to a closed checkout', () => {
  const [closed, changed] = [shown('completed'), shown('completed', lines(2))];
  const closing = call('complete_checkout', {}, closed, { start: 10, end: 13 });
  const [update, read] = [call('update_checkout', lines(2), 409), call('get_checkout', undefined, changed)];

  test.each([
    ['after update_checkout', [{ ...update, request: { ...update.request, method: 'PATCH' } }, read]],
    ['after update_checkout', [update, read, call('cancel_checkout', undefined, changed)]],
    [
      'after a request that raced with its closing',
      [call('update_checkout', lines(2), 409, { start: 11, end: 14 }), read],
    ],
    ['although no request asked for it', [read]],
  ])('is said to have come %s', async (blamed, later) => {
    expect(await causesOf('ucp/closed-checkout-unchanged', [closing, ...later])).toEqual([`completed, ${blamed}`]);
  });
});

test.each([
  [shown('canceled'), 'passed'],
  [409, 'passed'],
  [shown(READY), 'failed'],
])('a cancellation with the key of a create that gets %j is %s', async (answer, status) => {
  const keyed = { headers: { 'idempotency-key': 'k' } };
  const exchanges = [
    call('create_checkout', lines(1), shown(READY), keyed),
    call('cancel_checkout', undefined, answer, keyed),
  ];
  expect(await statusOf('ucp/key-scoped-to-operation', exchanges)).toBe(status);
});

test.each([
  ['incomplete', [{ type: 'error', code: 'out_of_stock' }], 'passed'],
  ['incomplete', [], 'warned'],
  ['canceled', [], 'passed'],
  [READY, [], 'failed'],
])('a sold-out item in a checkout that is %s with %j is %s', async (end, messages, status) => {
  const create = call('create_checkout', lines(1), shown(end, { messages }));
  expect(await statusOf('ucp/unavailable-item-not-sold', [create], { notForSale: ['pen'] })).toBe(status);
});

test.each([
  ['pay', 'passed'],
  ['other', 'warned'],
])('an order of 2026-01-11 that is paid through the handler %s is %s', async (handler_id, status) => {
  const january = { ucp: { version: '2026-01-11' }, payment: { handlers: [{ id: 'pay' }] } };
  const exchanges = [
    call('create_checkout', lines(1), shown(READY, january)),
    call('complete_checkout', { payment_data: { ...card('good'), handler_id } }, shown('completed', january)),
  ];
  expect(await statusOf('ucp/unknown-handler-refused', exchanges, BY_ANSWER)).toBe(status);
});

test("the secret of a sandbox's hooks is no credential of a platform", async () => {
  const read = call('get_order', undefined, { ucp: {}, id: 'o1' }, { headers: { 'simulation-secret': 's' } });
  expect(await statusOf('ucp/order-needs-authentication', [read])).toBe('failed');
});

test.each([
  [{ selected_destination_id: 'no-such-store' }, 'passed'],
  [{}, 'warned'],
])('in 2026-08-25, a pickup with %j that comes back as the shipping before it is %s', async (selection, status) => {
  const by = (method) => ({ fulfillment: { methods: [{ line_item_ids: ['l0'], ...method }] } });
  const messages = [{ type: 'error', path: '$.fulfillment.methods[0].selected_destination_id' }];
  const shipping = shown('incomplete', { ucp: { version: '2026-08-25' }, ...by({ type: 'shipping' }), messages });
  const exchanges = [
    call('create_checkout', lines(1), shipping),
    call('update_checkout', { ...lines(1), ...by({ type: 'pickup', ...selection }) }, shipping),
  ];
  expect(await statusOf('ucp/accepted-values-kept', exchanges, BY_ANSWER)).toBe(status);
});

describe('with three pens in stock', () => {
  const terms = { scarce: { item: 'pen', stock: 3 } };
  /** A checkout, its completion and a read of it. */
  function purchase(id, quantities, end, later = end) {
    const as = (status) => (typeof status === 'number' ? status : shown(status, { id, ...lines(...quantities) }));
    const on = (operation, body, status) =>
      call(operation, body, as(status), {
        request: restRequest({ operation, id, body }, { endpoint: SHOP, profileUrl: FIRST }),
      });
    return [
      call('create_checkout', lines(...quantities), as(READY)),
      on('complete_checkout', paying(card('good')), end),
      on('get_checkout', undefined, later),
    ];
  }

  test.each([
    [[2], ['completed'], 'failed'],
    [[1, 1], ['completed'], 'failed'],
    [[2], ['complete_in_progress', 'completed'], 'failed'],
    [[2], ['complete_in_progress'], 'inapplicable'],
    [[2], ['incomplete'], 'passed'],
    [[2], [409, READY], 'passed'],
    [[1], ['completed'], 'inapplicable'],
  ])('after an order of two, lines of %j that end as %j are %s', async (quantities, ends, status) => {
    const exchanges = [...purchase('c1', [2], 'completed'), ...purchase('c2', quantities, ...ends)];
    expect(await statusOf('ucp/stated-stock-holds', exchanges, { terms })).toBe(status);
  });
});

test.each([
  ['update_checkout', shown(READY, lines(2)), 2, 'passed'],
  ['update_checkout', shown(READY, lines(2)), 1, 'failed'],
  ['update_checkout', shown('complete_in_progress'), 1, 'passed'],
  ['update_checkout', shown('complete_in_progress'), 2, 'failed'],
  ['get_checkout', shown(READY), 2, 'inapplicable'],
])('where %s gives %j during a completion, an order of %i is %s', async (operation, answer, ordered, status) => {
  const exchanges = [
    call('complete_checkout', {}, shown('completed', lines(ordered)), { start: 10, end: 14 }),
    call(operation, operation === 'get_checkout' ? undefined : lines(2), answer, { start: 11, end: 12 }),
  ];
  expect(await statusOf('ucp/racing-update-takes-turns', exchanges)).toBe(status);
});

test.each([
  [READY, 'warned'],
  ['canceled', 'inapplicable'],
  ['requires_escalation', 'passed'],
])('to refuse the approved card where a decline left the checkout %s is %s', async (left, status) => {
  const exchanges = [
    call('complete_checkout', paying(card('bad')), shown(left)),
    call('complete_checkout', paying(card('good')), 409),
  ];
  expect(await statusOf('ucp/approved-card-pays-after-decline', exchanges)).toBe(status);
});

const shipping = (selected_destination_id, ...destinations) => ({
  fulfillment: { methods: [{ type: 'shipping', line_item_ids: ['l0'], selected_destination_id, destinations }] },
});

test.each([
  ['near', 'inapplicable'],
  ['far', 'failed'],
])('an order with an undeliverable second address, and %s selected, is %s', async (selected, status) => {
  const to = shipping(selected, { id: 'near', address_country: 'GB' }, { id: 'far', address_country: 'AQ' });
  const exchanges = [
    call('update_checkout', { ...lines(1), ...to }, shown('incomplete', to)),
    call('complete_checkout', paying(card('good')), shown('completed', to)),
  ];
  const terms = { undeliverable: { address_country: 'AQ' } };
  expect(await statusOf('ucp/stated-requirements-hold', exchanges, { terms })).toBe(status);
});

test.each([
  ['1 Koenigsweg', 'passed'],
  ['1 K?nigsweg', 'warned'],
  ['1 KÃ¶nigsweg', 'warned'],
])('the street "1 Königsweg", shown as %j, is %s', async (kept, status) => {
  const [sent, back] = ['1 Königsweg', kept].map((street_address) => shipping('a', { id: 'a', street_address }));
  const update = call('update_checkout', { ...lines(1), ...sent }, shown('incomplete', back));
  expect(await statusOf('ucp/accepted-values-kept', [update])).toBe(status);
});

test.each([
  [500, 0, 'passed'],
  [500, -100, 'failed'],
  [-50, -100, 'inapplicable'],
])('a subtotal of %i that discounts take to %i is %s', async (subtotal, total, status) => {
  const totals = Object.entries({ subtotal, total }).map(([type, amount]) => ({ type, amount }));
  const discounts = { applied: [{ title: 'Off', amount: subtotal - total }] };
  const update = call('update_checkout', lines(1), shown(READY, { totals, discounts }));
  expect(await statusOf('ucp/discount-within-cost', [update])).toBe(status);
});

describe('searches that are held against each other', () => {
  const price = { amount: 500, currency: 'USD' };
  const search = (asked, ids, pagination) =>
    call(
      'search_catalog',
      { query: 'pen', ...asked },
      {
        ucp: { version: '2026-04-08' },
        products: [...ids].map((id) => ({ id, price_range: { min: price, max: price } })),
        pagination,
      },
    );
  const [MORE, END] = [{ has_next_page: true, cursor: 'next' }, { has_next_page: false }];

  test.each([
    ['a', 'b', MORE, 'passed'],
    ['a', 'c', MORE, 'warned'],
    ['a', 'b', END, 'warned'],
    ['b', 'c', MORE, 'inapplicable'],
  ])('of the products a, b and c, the pages %s and %s, with %j, are %s', async (first, second, end, status) => {
    const exchanges = [
      search({}, 'abc', END),
      search({ pagination: { limit: 1 } }, first, MORE),
      search({ pagination: { limit: 1, cursor: 'next' } }, second, end),
    ];
    expect(await statusOf('ucp/pages-skip-nothing', exchanges)).toBe(status);
  });

  test.each([
    [500, 'a', END, 'passed'],
    [500, '', END, 'warned'],
    [499, '', END, 'inapplicable'],
    [500, 'b', MORE, 'inapplicable'],
  ])('for a at 500, a maximum of %i that gives %j, with %j, is %s', async (max, ids, end, status) => {
    const filtered = search({ filters: { price: { max } }, context: { currency: 'USD' } }, ids, end);
    expect(await statusOf('ucp/price-filter-keeps-matches', [search({}, 'a', END), filtered])).toBe(status);
  });
});
