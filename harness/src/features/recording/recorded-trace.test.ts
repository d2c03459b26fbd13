import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { judge } from '../../core/check/judge.ts';
import { CATALOGUE } from '../../setup/catalogue.ts';
import { recordedTrace } from './recorded-trace.ts';

const [APRIL, AUGUST] = ['2026-04-08', '2026-08-25'];
const SHOP = 'https://shop.example';
const [OWN, PLATFORM] = [SHOP, 'https://platform.example'].map((origin) => `${origin}/.well-known/ucp`);
const [CHECKOUT, DISCOUNT, LOOKUP] = ['checkout', 'discount', 'catalog.lookup'].map((one) => `dev.ucp.shopping.${one}`);
const ucp = { version: AUGUST };

/** Each call is its method, URL, body and answer, and what else differs. */
function traceOf(calls) {
  const captured = calls.map(([method, url, body, answer, { status = 200, headers, late = 0 } = {}], index) => ({
    at: 1000 * (index + late),
    durationMs: 1,
    request: { method, url, headers: headers ?? {}, body: typeof body === 'string' ? body : JSON.stringify(body) },
    response: status ? { status, headers: {}, body: JSON.stringify(answer) } : undefined,
  }));
  return recordedTrace(captured, CATALOGUE).trace;
}

const services = { 'dev.ucp.shopping': [{ transport: 'mcp', endpoint: `${SHOP}/mcp` }] };
const profile = (more, url = OWN) => ['GET', url, undefined, { ucp: { ...ucp, services, ...more } }];
const platform = (more) => [
  'GET',
  PLATFORM,
  undefined,
  { ucp: { ...ucp, services: {}, payment_handlers: {}, ...more } },
];
const call = (method, path, body, answer, other = {}) => [
  ...[method, SHOP + path, body, { ucp, id: 'c', ...answer }],
  { ...other, headers: { 'ucp-agent': `profile="${PLATFORM}"`, ...other.headers } },
];
const create = (body = {}, answer = {}, other = {}) => call('POST', '/checkout-sessions', body, answer, other);
const get = (answer, other) => call('GET', '/checkout-sessions/c', undefined, answer, other);
const update = (body, answer) => call('PUT', '/checkout-sessions/c', body, answer);
const complete = (answer, other) => call('POST', '/checkout-sessions/c/complete', {}, answer, other);
const rpc = (method, params, result) => [
  ...['POST', `${SHOP}/mcp`],
  { jsonrpc: '2.0', id: 1, method, params },
  { jsonrpc: '2.0', id: 1, result },
];
const tool = (name, given, structuredContent) =>
  rpc(
    'tools/call',
    { name, arguments: { meta: { 'ucp-agent': { profile: PLATFORM } }, ...given } },
    { structuredContent },
  );
const says = (code, type = 'error') => ({ messages: [{ type, code, severity: 'recoverable' }] });
const envelope = (code) => ({ ucp: { ...ucp, status: 'error' }, ...says(code) });
const dated = (name, version) => profile({ capabilities: { [name]: [{ version }] } });
const digestOf = (text) => `sha-256=:${createHash('sha256').update(text).digest('base64')}:`;
const lines = (quantity) => ({ line_items: [{ id: 'l', item: { id: 'tea' }, quantity }] });
const KEYED = { headers: { 'idempotency-key': 'k' } };
const CONSENT = { buyer: { consent: { 'dev.ucp.consent.marketing': { granted: true, source: 'platform' } } } };
const ACTING = { status: 'incomplete', actions: { 'com.shop.step': [{ id: 'a' }] } };

/** The check, what is wrong, and the recording with that flaw or without it. */
const CASES = [
  [
    'unreachable-profile-refused',
    "a platform's profile at the well-known path that is not there",
    (bad) => [profile(), [...platform(), { status: bad ? 404 : 200 }], create()],
  ],
  [
    'malformed-profile-refused',
    'a profile without payment_handlers',
    (bad) => [profile(), platform(bad && { payment_handlers: undefined }), create()],
  ],
  [
    'rejected-entry-unused',
    'codes under an extension of another date',
    (bad) => [dated(DISCOUNT, APRIL), create(bad ? { discounts: { codes: ['A'] } } : {})],
  ],
  [
    'rejected-entry-unused',
    'a search for locations under an entry of another date',
    (bad) => [dated('dev.ucp.common.location.search', bad ? APRIL : AUGUST), call('POST', '/locations/search', {}, {})],
  ],
  [
    'rejected-entry-unused',
    'an older profile that states another release',
    (bad) => [
      profile({ supported_versions: { [APRIL]: `${OWN}/old` } }),
      profile({ version: bad ? '2026-01-23' : APRIL }, `${OWN}/old`),
      platform({ version: APRIL }),
      create({}, { ucp: { version: APRIL } }),
    ],
  ],
  [
    'digest-matches',
    'a wrong digest, with no key in the recording',
    (bad) => [create('{}', {}, { headers: { 'content-digest': digestOf(bad ? '{ }' : '{}') } })],
  ],
  [
    'digest-matches',
    'a signed body without a digest',
    (bad) => [
      create('{}', {}, { headers: { signature: 'a=:AA==:', ...(!bad && { 'content-digest': digestOf('{}') }) } }),
    ],
  ],
  ['protocol-member-sound', 'a text as context.ucp', (bad) => [create({}, { context: { ucp: bad ? 'a' : {} } })]],
  [
    'completion-awaited',
    'polls past the expiry after a lost answer',
    (bad) => [
      create({}, { expires_at: '1970-01-01T00:01:00Z' }),
      complete({}, { status: 0 }),
      get({}, { status: 0 }),
      get({}, { status: 0, late: bad ? 120 : 0 }),
    ],
  ],
  [
    'blocking-action-named',
    'an error about authentication that selects no Action',
    (bad) => [complete({ ...ACTING, ...says(bad ? 'authentication_required' : 'out_of_stock') })],
  ],
  [
    'unknown-claim-blocks-nothing',
    'an error for a claim that was set aside',
    (bad) => [create({}, says('eligibility_not_accepted', bad ? 'error' : 'warning'))],
  ],
  [
    'claims-resolved-at-completion',
    'a provisional discount once a later read shows the completion',
    (bad) => [get({ status: 'completed', discounts: { applied: [{ provisional: bad }] } })],
  ],
  [
    'consent-options-stable',
    'a consent where none was advertised',
    (bad) => [create(), update(CONSENT, bad && CONSENT)],
  ],
  [
    'continue-url-https',
    "a cart's link on HTTP",
    (bad) => [call('POST', '/carts', {}, { continue_url: `${bad ? 'http' : 'https'}://shop.example/c` })],
  ],
  [
    'cart-wins-over-request',
    "other items than the cart's, with no profile in the recording",
    (bad) => [call('POST', '/carts', {}, lines(1)), create({ cart_id: 'c' }, lines(bad ? 2 : 1))],
  ],
  [
    'codes-replaced',
    'a code that stays, with no profile in the recording',
    (bad) => {
      const listing = { ucp: { ...ucp, capabilities: { [CHECKOUT]: [ucp], [DISCOUNT]: [ucp] } } };
      const applied = { ...listing, discounts: { codes: ['A'], applied: [{ code: 'A' }] } };
      return [create({}, applied), update({ discounts: { codes: [] } }, bad ? applied : listing)];
    },
  ],
  [
    'product-selection-stated',
    'an empty selection that no request has caused',
    (bad) => {
      const product = { options: [{ values: [{}, {}] }], selected: [] };
      return [
        call('POST', '/catalog/product', { id: 'p', selected: bad ? undefined : [{ name: 'Size' }] }, { product }),
      ];
    },
  ],
  [
    'reused-key-conflicts',
    'the same JSON in other bytes',
    (bad) => [create('{}', {}, KEYED), create('{ }', { code: 'conflict' }, { ...KEYED, status: bad ? 201 : 409 })],
  ],
  [
    'mcp-error-code',
    'a transport error as a result',
    (bad) => [tool('get_checkout', { id: 'c' }, envelope(bad ? 'profile_unreachable' : 'not_found'))],
  ],
  [
    'mcp-id-beside-payload',
    'an id in the cart argument',
    (bad) => [profile(), tool('update_cart', { id: 'c', cart: bad ? { id: 'c' } : {} }, { ucp, id: 'c' })],
  ],
  [
    'mcp-tools-call',
    'an operation as a method of its own',
    (bad) => [profile(), bad ? rpc('get_checkout', { id: 'c' }, {}) : tool('get_checkout', { id: 'c' }, { ucp })],
  ],
  [
    'mcp-tools-offered',
    'a list of tools without get_product',
    (bad) => [
      dated(LOOKUP, AUGUST),
      rpc('tools/list', {}, { tools: [{ name: 'lookup_catalog' }, { name: bad ? 'other' : 'get_product' }] }),
    ],
  ],
  [
    'webhook-signer',
    'a webhook that names nobody, with no profile in the recording',
    (bad) => {
      const headers = { 'webhook-id': 'e', ...(!bad && { 'ucp-agent': `profile="${OWN}"` }) };
      return [['POST', 'https://platform.example/hook', { ucp, id: 'o' }, {}, { headers }]];
    },
  ],
];

test.each(CASES)('ucp/%s finds %s, and nothing in its sound twin', async (id, _, recording) => {
  const checks = CATALOGUE.checks.filter((check) => check.id === `ucp/${id}`);
  const statusOf = async (bad) => (await judge(traceOf(recording(bad)), checks)).checks[0].status;
  expect(await statusOf(true)).toBe('failed');
  expect(await statusOf(false)).toMatch(/^(passed|inapplicable|untested)$/);
});

test("the business's profile stays its own when a webhook or a platform names it", () => {
  const headers = { 'ucp-agent': `profile="${OWN}"` };
  const hook = ['POST', 'https://platform.example/hook', {}, {}, { headers: { ...headers, 'webhook-id': 'e' } }];
  const elsewhere = 'https://www.shop.example/.well-known/ucp';
  const naming = (url) => create({}, {}, { headers: { 'ucp-agent': `profile="${url}"` } });
  for (const calls of [
    [profile(), hook],
    [profile(), naming(OWN)],
    [profile({}, elsewhere), naming(elsewhere)],
  ])
    expect(traceOf(calls).exchanges[0].operation).toBe('profile');
});
