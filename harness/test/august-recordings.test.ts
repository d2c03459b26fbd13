import { signedHeaders } from '@seamline/protocols/signatures/http-sign';
import { generateSigningKey } from '@seamline/protocols/signatures/keys';
import { expect, test } from 'vitest';
import { judge } from '../src/core/check/judge.ts';
import { recordedTrace } from '../src/features/recording/recorded-trace.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';

const version = '2026-08-25';
const [SHOP, PLATFORM] = ['https://shop.example', 'https://platform.example/profile'];
const [API, WRAP_SCHEMA] = [`${SHOP}/ucp`, `${SHOP}/wrap.json`];
const [CHECKOUT, SEARCH, WRAP] = ['dev.ucp.shopping.checkout', 'dev.ucp.shopping.catalog.search', 'example.shop.wrap'];
const JSON_TYPE = { 'content-type': 'application/json' };
const TOKEN = 'tok_4f9a0c2e7b1d8836';

function exchange(method, url, body, answer, { status = 200, sent = {}, received = {} } = {}) {
  return {
    request: { method, url, headers: { ...(body && JSON_TYPE), ...sent }, body: body && JSON.stringify(body) },
    response: { status, headers: { ...JSON_TYPE, ...received }, body: JSON.stringify(answer) },
  };
}

const file = (url, answer, other = {}) =>
  exchange('GET', url, undefined, answer, { received: { 'cache-control': 'public, max-age=60' }, ...other });

function call(route, body, answer, other = {}) {
  const [method, path] = route.split(' ');
  const sent = { 'ucp-agent': `profile="${PLATFORM}"`, ...other.sent };
  return exchange(method, path.startsWith('/') ? API + path : path, body, answer, { ...other, sent });
}

const entry = (schema = 'https://ucp.dev/schema.json', more = {}) => [{ version, schema, ...more }];
const rest = (more) => ({ 'dev.ucp.shopping': entry(undefined, { transport: 'rest', endpoint: API, ...more }) });
const HANDLERS = { 'example.shop.pay': [{ id: 'pay', version }] };
const wrap = (schema = WRAP_SCHEMA) => ({ [WRAP]: entry(schema, { extends: CHECKOUT }) });

function profile(capabilities = {}, more = {}, url = `${SHOP}/.well-known/ucp`) {
  const offered = { [CHECKOUT]: entry(), [SEARCH]: entry(), ...capabilities };
  return file(url, { ucp: { version, services: rest(), capabilities: offered, payment_handlers: HANDLERS, ...more } });
}

const totals = (amount) => ['subtotal', 'total'].map((type) => ({ type, amount }));

function checkout({ ucp, amount = 500, item, ...more } = {}) {
  return {
    ucp: { version, capabilities: { [CHECKOUT]: [{ version }] }, payment_handlers: HANDLERS, ...ucp },
    id: 'c',
    status: 'ready_for_complete',
    currency: 'USD',
    line_items: [
      { id: 'l', item: { id: 'tea', title: 'Tea', price: 500, ...item }, quantity: 1, totals: totals(amount) },
    ],
    totals: totals(amount),
    links: [],
    ...more,
  };
}

const BASKET = { line_items: [{ item: { id: 'tea' }, quantity: 1 }] };
const ADVERT = { attribution: { campaign_id: '7' } };
const WRAPPED = { ucp: { capabilities: { [CHECKOUT]: [{ version }], [WRAP]: [{ version }] } } };
const DONE = { status: 'completed', order: { id: 'o', permalink_url: `${SHOP}/o` } };
const create = (answer, body, other) =>
  call('POST /checkout-sessions', { ...BASKET, ...body }, checkout(answer), { status: 201, ...other });
const update = (answer, body, other) =>
  call('PUT /checkout-sessions/c', { ...BASKET, ...body }, checkout(answer), other);
const complete = (body, answer) => call('POST /checkout-sessions/c/complete', body, checkout({ ...DONE, ...answer }));
const paying = (credential) => ({
  payment: { instruments: [{ id: 'i', handler_id: 'pay', type: 'card', credential }] },
});
const saying = (content, path, type = 'error') => ({
  messages: [{ type, code: 'invalid', severity: 'recoverable', content, path }],
});
const search = (amount, body) =>
  call(
    'POST /catalog/search',
    { query: 'tea', ...body },
    { ucp: { version }, products: [{ id: 'p', variants: [{ id: 'tea', price: { amount, currency: 'USD' } }] }] },
  );
const wrapSchema = (properties, more) =>
  file(WRAP_SCHEMA, { name: WRAP, $defs: { [CHECKOUT]: { allOf: [{ type: 'object', properties }] } }, ...more });
const tokenize = (type, url = 'https://psp.example/tokenize') =>
  exchange('POST', url, { credential: { type: 'pan' }, binding: { type, id: 'c' } }, { token: 't' });
const sold = (unit) => ({ item: { quantity_unit: { unit, display_text: 'bunch' } } });
const acting = (action) => ({ status: 'incomplete', actions: { [WRAP]: [{ id: 'a', ...action }] } });
const PAGE = 'https://elsewhere.example/run';
const botSigned = (agent, tag = 'web-bot-auth') => ({
  sent: {
    signature: 'sig1=:AAAA:',
    'signature-input': `sig1=("@method");keyid="unknown";tag="${tag}"`,
    'signature-agent': agent,
  },
});

const refusedOverMcp = (error, status) =>
  call(
    `POST ${SHOP}/mcp`,
    { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'get_checkout', arguments: { id: 'c' } } },
    { jsonrpc: '2.0', id: 1, error },
    { status },
  );
const UNREACHABLE = { code: -32001, data: { code: 'profile_unreachable' } };

const jwt = (claims) =>
  [{ alg: 'ES256' }, claims, {}].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
const BUYER = { authorization: `Bearer ${jwt({ sub: 'ada', client_id: PLATFORM, scope: `${CHECKOUT}:manage` })}` };
const STRANGER = { 'ucp-agent': 'profile="https://stranger.example/profile"' };

const HOOK = 'https://platform.example/orders';
const LISTENING = file(PLATFORM, {
  ucp: { version, capabilities: { 'dev.ucp.shopping.order': [{ version, config: { webhook_url: HOOK } }] } },
});
const webhook = (url, sent) => exchange('POST', url, { ucp: { version }, id: 'o', checkout_id: 'c' }, {}, { sent });

function refusedWebhook(body) {
  const key = generateSigningKey();
  const { request } = webhook(HOOK, { 'webhook-id': 'e', 'ucp-agent': `profile="${SHOP}/.well-known/ucp"` });
  const response = { status: 401, headers: { 'content-type': 'text/plain' }, body };
  return [
    file(`${SHOP}/.well-known/ucp`, { ucp: { version }, keys: key.published }),
    { request: { ...request, headers: signedHeaders(request, key) }, response },
  ];
}

const failing = (code) => ({ messages: [{ type: 'error', code, severity: 'recoverable', content: 'No.' }] });
const BUNCHES = { line_items: [{ item: { id: 'tea', ...sold('bunch').item }, quantity: 1 }] };

function stoppedCart(body) {
  const cart = checkout({ ...acting(), status: undefined });
  const stopped = { ...cart, ...saying('Verify first.', `$.actions['${WRAP}'][0]`) };
  return [call('POST /carts', BASKET, cart, { status: 201 }), call('PUT /carts/c', { ...BASKET, ...body }, stopped)];
}

const CART = { 'dev.ucp.shopping.cart': entry() };
const NEGOTIATED = [profile(CART), profile(CART, {}, PLATFORM)];
const newCart = call('POST /carts', BASKET, checkout({ id: 'b', status: undefined }), { status: 201 });
const notFound = (route) => call(route, undefined, { ucp: { version, status: 'error' }, ...failing('not_found') });

const challenged = (date) => [
  profile({ 'dev.ucp.common.payment.authentication': entry(undefined, { version: date, extends: CHECKOUT }) }),
  create({ actions: { 'dev.ucp.common.payment.three_ds_challenge': [{ id: 'a', config: { url: PAGE } }] } }),
  file(PAGE, {}),
];

/** By check: what happens, the check's status, and the recording. */
const CASES = {
  'ucp/operations-served': [
    ['an open checkout that is gone', 'failed', [...NEGOTIATED, create(), notFound('GET /checkout-sessions/c')]],
    ['a completed one', 'passed', [...NEGOTIATED, create(DONE), notFound('GET /checkout-sessions/c')]],
    ['a cart that is gone', 'failed', [...NEGOTIATED, newCart, notFound('GET /carts/b')]],
    [
      'one that was bought',
      'passed',
      [...NEGOTIATED, newCart, create(DONE, { cart_id: 'b' }), notFound('GET /carts/b')],
    ],
  ],
  'ucp/arithmetic-exact': [
    ['a product that is exact', 'passed', [create()]],
    ['one that has wrapped', 'failed', [create({ item: { price: 2 ** 32 + 500 } })]],
    ['one that went through a float', 'failed', [create({ item: { price: 2 ** 40 + 3 }, amount: 2 ** 40 })]],
  ],
  'ucp/unit-named-soundly': [
    ['one identifier for a unit', 'passed', [create(sold('bunch')), update(sold('bunch'))]],
    ['two', 'failed', [create(sold('bunch')), update(sold('BNCH'))]],
    ['a package', 'failed', [create(sold('carton'))]],
  ],
  'ucp/namespace-bound': [
    ['a capability that is a bare domain', 'failed', [profile({ 'example.shop': entry(WRAP_SCHEMA) })]],
    [
      'a handler in an answer whose schema is elsewhere',
      'failed',
      [profile(), create({ ucp: { payment_handlers: { 'example.shop.pay': entry(PAGE, { id: 'pay' }) } } })],
    ],
  ],
  'ucp/rejected-entry-unused': [
    ['a call to a sound service', 'passed', [profile(), create()]],
    ['to one of another date', 'failed', [profile({}, { services: rest({ version: '2026-04-08' }) }), create()]],
    ['to one whose schema is elsewhere', 'failed', [profile({}, { services: rest({ schema: PAGE }) }), create()]],
    ['the member of an extension whose schema is elsewhere', 'failed', [profile(wrap(PAGE)), create({}, { wrap: {} })]],
    [
      'a profile behind a redirect',
      'failed',
      [
        file(`${SHOP}/.well-known/ucp`, undefined, { status: 301, received: { location: '/moved.json' } }),
        profile({}, {}, `${SHOP}/moved.json`),
      ],
    ],
    ['a schema with a fragment that is fetched elsewhere', 'failed', [profile(wrap(`${PAGE}#/wrap`)), file(PAGE, {})]],
    ["a bank's page under a sound entry", 'passed', challenged(version)],
    ['under one of another date', 'failed', challenged('2026-04-08')],
    ['a profile over plain HTTP', 'failed', [profile({}, {}, 'http://shop.example/.well-known/ucp')]],
  ],
  'ucp/vendor-schema-usable': [
    ['an extension by allOf', 'passed', [profile(wrap()), wrapSchema({})]],
    ['one without', 'failed', [profile(wrap()), file(WRAP_SCHEMA, { $defs: { [CHECKOUT]: { properties: {} } } })]],
    ['a field named ucp', 'failed', [profile(wrap()), wrapSchema({ ucp: { type: 'string' } })]],
    [
      'an OpenAPI file with the payload of a webhook',
      'failed',
      [
        profile({}, { services: { ...rest(), 'example.shop.gifts': entry(`${SHOP}/api.json`) } }),
        file(`${SHOP}/api.json`, { openapi: '3.1.0', webhooks: { sent: { requestBody: { properties: { to: {} } } } } }),
      ],
    ],
    [
      'an OpenAPI file with a payload',
      'failed',
      [
        profile({}, { services: { ...rest(), 'example.shop.gifts': entry(`${SHOP}/api.json`) } }),
        file(`${SHOP}/api.json`, { openapi: '3.1.0', components: { schemas: { gift: { properties: { to: {} } } } } }),
      ],
    ],
  ],
  'ucp/vendor-schema-met': [
    [
      'a member that is declared',
      'passed',
      [profile(wrap()), wrapSchema({ wrap: {} }), create({ ...WRAPPED, wrap: 1 })],
    ],
    ['one that is not', 'failed', [profile(wrap()), wrapSchema({}), create({ ...WRAPPED, wrap: 1 })]],
  ],
  'ucp/vendor-requirements-met': [
    [
      'a request with an extension that needs a later release',
      'failed',
      [
        profile(wrap()),
        wrapSchema({ paper: {} }, { requires: { protocol: { min: '2027-01-01' } } }),
        create({}, { paper: 1 }),
      ],
    ],
  ],
  'ucp/blocking-action-named': [
    ['an update of a cart that an old Action stops', 'failed', stoppedCart({})],
    ['one that brings a discount code', 'warned', stoppedCart({ discounts: { codes: ['STUDENT'] } })],
    ['an item that is dropped for an Action without an error', 'failed', [create({ ...acting(), line_items: [] })]],
    ['an error that asks for verification', 'failed', [create({ ...acting(), ...failing('verification_required') })]],
    ['one about an address', 'inapplicable', [create({ ...acting(), ...failing('address_verification_failed') })]],
  ],
  'ucp/other-unit-not-reinterpreted': [
    ['another unit, taken without a word', 'failed', [create({}, BUNCHES)]],
    ['the same beside a cart_id', 'inapplicable', [create({}, { ...BUNCHES, cart_id: 'b' })]],
    ['the right unit, called wrong', 'failed', [create({ ...sold('bunch'), ...failing('unit_mismatch') }, BUNCHES)]],
    ['too many of it', 'passed', [create({ ...sold('bunch'), ...failing('max_units_exceeded') }, BUNCHES)]],
    ['an error about the right unit', 'failed', [create({ ...sold('bunch'), ...failing('unit_mismatch') }, BUNCHES)]],
    ['one about a country', 'passed', [create({ ...sold('bunch'), ...failing('united_states_only') }, BUNCHES)]],
  ],
  'ucp/protocol-member-sound': [
    ["a text named ucp in a line's item", 'failed', [create({ item: { ucp: 'yes' } })]],
    ["one in a vendor's dictionary there", 'passed', [create({ item: { tags: { ucp: 'yes' } } })]],
  ],
  'ucp/webhook-signed': [
    ["a bare order at the platform's webhook_url", 'failed', [LISTENING, create(), webhook(HOOK)]],
    ['one at another URL', 'inapplicable', [LISTENING, create(), webhook(PAGE)]],
  ],
  'ucp/good-signature-accepted': [
    ['a webhook that is refused in plain text', 'failed', refusedWebhook('Bad signature')],
    ['for another reason', 'passed', refusedWebhook('Unknown order')],
  ],
  'ucp/signing-key-published': [
    ['an unknown key', 'failed', [LISTENING, create({}, {}, botSigned(`sig1="${PAGE}"`))]],
    [
      'one under a tag for another purpose',
      'untested',
      [LISTENING, create({}, {}, botSigned(`sig1="${PAGE}"`, 'cdn'))],
    ],
  ],
  'ucp/artifacts-hosted': [
    [
      'an uncacheable schema whose URL has a fragment',
      'failed',
      [profile(wrap(`${WRAP_SCHEMA}#/wrap`)), file(WRAP_SCHEMA, {}, { received: {} })],
    ],
  ],
  'ucp/older-profile-is-leaf': [
    [
      'one that has not changed',
      'inapplicable',
      [profile({}, { supported_versions: { '2026-04-08': PAGE } }), file(PAGE, undefined, { status: 304 })],
    ],
  ],
  'ucp/unknown-input-ignored': [
    ['an error at an unknown member', 'failed', [create(saying('No.', '$.ucp.later'), { ucp: { later: 1 } })]],
    [
      "one at the answer's own handlers",
      'inapplicable',
      [create(saying('Unsupported country.', '$.ucp.payment_handlers'), { ucp: { version } })],
    ],
    [
      'a refusal that names an unknown member of ucp',
      'failed',
      [
        profile(),
        call(
          'POST /checkout-sessions',
          { ...BASKET, ucp: { later: 1 } },
          { content: 'Unknown field later' },
          { status: 400 },
        ),
      ],
    ],
    [
      "a URL that is loaded from beside an Action's config",
      'failed',
      [create(acting({ script: PAGE })), file(PAGE, {})],
    ],
  ],
  'ucp/served-over-https': [
    [
      'a call over plain HTTP',
      'failed',
      [profile(), call('GET http://shop.example/ucp/checkout-sessions/c', undefined, checkout())],
    ],
    ['a card over plain HTTP', 'failed', [tokenize(CHECKOUT, 'http://psp.example/tokenize')]],
  ],
  'ucp/credentials-withheld': [
    ['a token that stays away', 'passed', [complete(paying({ type: 'token', token: TOKEN }))]],
    [
      'one inside a message',
      'failed',
      [complete(paying({ type: 'token', token: TOKEN }), saying(`Charged ${TOKEN}.`))],
    ],
    ['an encrypted payload', 'failed', [complete(paying({ encrypted_data: TOKEN }), { receipt: TOKEN })]],
    ['a token under a name in camel case', 'failed', [complete(paying({ cardToken: TOKEN }), { receipt: TOKEN })]],
    ['a security code', 'failed', [complete(paying({ cvc: '123' }), { payment: { cvc: '123' } })]],
    ['the same digits elsewhere', 'passed', [complete(paying({ cvc: '123' }), { receipt: '123' })]],
  ],
  'ucp/one-instrument': [
    ['an order without any instrument', 'failed', [create(), complete({ payment: {} })]],
    ['with that of an update', 'inapplicable', [create(), update({}, paying()), complete({ payment: {} })]],
    ['with nothing to pay', 'inapplicable', [create({ amount: 0 }), complete({ payment: {} })]],
  ],
  'ucp/answers-are-json': [
    [
      'a transport error as text',
      'failed',
      [
        profile(),
        call('POST /checkout-sessions', {}, { code: 'x' }, { status: 400, received: { 'content-type': 'text/plain' } }),
      ],
    ],
    [
      "a gateway's page",
      'passed',
      [
        profile(),
        call('POST /checkout-sessions', BASKET, 'Bad gateway', {
          status: 502,
          received: { 'content-type': 'text/html' },
        }),
      ],
    ],
  ],
  'ucp/requests-are-json': [
    ['a webhook as text', 'failed', [webhook(HOOK, { 'webhook-id': 'e', 'content-type': 'text/plain' })]],
    [
      'a search for locations as text',
      'failed',
      [profile(), call('POST /locations/search', {}, { ucp: { version } }, { sent: { 'content-type': 'text/plain' } })],
    ],
  ],
  'ucp/mcp-error-status': [
    ['an unreachable profile with 424', 'passed', [profile(), refusedOverMcp(UNREACHABLE, 424)]],
    ['with 400', 'failed', [profile(), refusedOverMcp(UNREACHABLE, 400)]],
    ['a rate limit with 429', 'passed', [profile(), refusedOverMcp({ code: -32000, data: { retry_after: 9 } }, 429)]],
    ['with 400', 'failed', [profile(), refusedOverMcp({ code: -32000, data: { retry_after: 9 } }, 400)]],
    ['a conflict with 409', 'passed', [profile(), refusedOverMcp({ code: -32000, data: { retry_after: 1 } }, 409)]],
    ['a crash with 500', 'passed', [profile(), refusedOverMcp({ code: -32603, data: { retry_after: 9 } }, 500)]],
    ['an internal error with 200', 'failed', [profile(), refusedOverMcp({ code: -32603 }, 200)]],
    ['invalid params with 200', 'inapplicable', [profile(), refusedOverMcp({ code: -32602 }, 200)]],
  ],
  'ucp/token-validated': [
    ["a platform's own token where no scope is needed", 'inapplicable', [create({}, {}, { sent: BUYER })]],
    ["another's", 'warned', [create({}, {}, { sent: BUYER }), create({}, {}, { sent: { ...BUYER, ...STRANGER } })]],
  ],
  'ucp/handlers-suit-basket': [
    [
      'an offered handler that turns out not to suit',
      'warned',
      [create(), complete(paying(), saying('This payment method is not available for Norway.'))],
    ],
    ['a decline', 'inapplicable', [create(), complete(paying(), saying('The card was declined.'))]],
  ],
  'ucp/success-status': [['a status that HTTP lacks', 'failed', [create({}, {}, { status: 299 })]]],
  'ucp/outcome-is-no-transport-error': [
    ['a checkout with HTTP 422', 'failed', [profile(), update(saying('Too heavy.'), {}, { status: 422 })]],
    ['with a conflict', 'passed', [profile(), update(saying('Closed.'), {}, { status: 409 })]],
  ],
  'ucp/attribution-changes-nothing': [
    ['an update that costs the same', 'passed', [update(), update({}, ADVERT)]],
    ['one that costs more', 'failed', [update(), update({ amount: 600 }, ADVERT)]],
    ['a search with the same price', 'passed', [search(500), search(500, ADVERT)]],
    ['with another', 'failed', [search(500), search(600, ADVERT)]],
    ['an error that asks for it', 'failed', [create(saying('Required.', '$.attribution'))]],
  ],
  'ucp/bad-signature-refused': [
    [
      'an unknown key that Signature-Agent may lead to',
      'inapplicable',
      [file(PLATFORM, { ucp: { version } }), create({}, {}, botSigned(`sig1="${PAGE}"`))],
    ],
    [
      'one that it cannot',
      'warned',
      [file(PLATFORM, { ucp: { version } }), create({}, {}, botSigned(`other="${PAGE}"`))],
    ],
  ],
  'ucp/token-binding-sent': [
    ["a vendor's capability", 'passed', [tokenize(WRAP)]],
    ['a plain word', 'failed', [tokenize('checkout')]],
    ['a name that UCP lacks', 'failed', [tokenize('dev.ucp.shopping.basket')]],
  ],
  'handoff/declared-endpoint-used': [
    ['the declared endpoint', 'passed', [profile(), create()]],
    ['another path that answers', 'failed', [profile(), call(`POST ${SHOP}/checkout-sessions`, BASKET, checkout())]],
    [
      'another host',
      'warned',
      [profile(), call('POST https://other.example/ucp/checkout-sessions', BASKET, checkout())],
    ],
    [
      'a second business',
      'passed',
      [profile(), create(), call('POST https://other.example/checkout-sessions', BASKET, checkout())],
    ],
    ['an update by PATCH', 'failed', [profile(), create(), call('PATCH /checkout-sessions/c', BASKET, checkout())]],
    ['a list of checkouts', 'passed', [profile(), create(), call('GET /checkout-sessions', undefined, [])]],
  ],
};

const ALL = Object.entries(CASES).flatMap(([id, cases]) => cases.map((one) => [id, ...one]));

test.each(ALL)('%s: %s is %s', async (id, _what, status, exchanges) => {
  const captured = exchanges.map((one, index) => ({
    ...one,
    response: { ...one.response, body: one.response.body ?? '' },
    at: 10 * index,
    durationMs: 1,
  }));
  const only = CATALOGUE.checks.filter((check) => check.id === id);
  const { checks } = await judge(recordedTrace(captured, CATALOGUE).trace, only);
  expect(checks[0].status).toBe(status);
});
