import { METHOD_NAMES } from '@seamline/protocols/a2a/methods';
import { OPERATION_NAMES } from '@seamline/protocols/ucp/operations';
import { afterAll, describe, expect, test } from 'vitest';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { SAMPLE_ACCOUNTS, SAMPLE_SHOP } from '../src/testbed/sample.ts';
import { startTestbed } from '../src/testbed/testbed.ts';
import { folderWith, seamline } from './cli.ts';
import { freePort, serve } from './stand-ins/serve.ts';
import { STALL_CONFIG, stall } from './stand-ins/stall.ts';
import { skipWaits } from './waits.ts';

// Each of our parties is checked as a foreign target, while one of its operations fails in one way.

const words = { code: 'nope', content: 'Not today.' };
const WAYS = {
  'a broken connection': { network: 'reset' },
  ...Object.fromEntries(
    [400, 401, 404, 405, 429, 500, 503].map((status) => [
      `HTTP ${status}`,
      { answer: { status, headers: { 'retry-after': '0' }, body: words } },
    ]),
  ),
  'a JSON-RPC error': { answer: { body: { jsonrpc: '2.0', id: 1, error: { code: -32603, message: 'Not today.' } } } },
};

/** A short probe that calls the operation. With all probes there is only more that can fail. */
const PROBES = {
  checkout: {
    ...Object.fromEntries(OPERATION_NAMES.map((name) => [name, name.endsWith('cart') ? 'ucp/cart' : 'ucp/lifecycle'])),
    complete_checkout: 'ucp/completion',
    search_catalog: 'ucp/catalog-search',
    lookup_catalog: 'ucp/catalog-lookup',
    get_product: 'ucp/catalog-product',
    get_order: 'ucp/order',
  },
  agent: {
    ...Object.fromEntries(
      METHOD_NAMES.map((name) => [name, name.includes('Push') ? 'a2a/push-deletion' : 'a2a/unknown-tasks']),
    ),
    GetTaskPushNotificationConfig: 'a2a/push',
    ListTaskPushNotificationConfigs: 'a2a/push',
    SendMessage: 'a2a/task-lifecycle',
    SendStreamingMessage: 'a2a/streams',
    GetExtendedAgentCard: 'a2a/extended-card',
  },
  identity: {
    server_metadata: 'ucp/identity-metadata',
    token: 'ucp/identity-revocation',
    revoke: 'ucp/identity-revocation',
  },
};

/** The operations that a message may also name in plain words. */
const IN_WORDS = { server_metadata: 'server metadata', revoke: 'revocation' };

const { item, payment, message } = SAMPLE_SHOP;
const buyers = SAMPLE_ACCOUNTS.map(({ id, password }) => ({ username: id, password }));
const CONFIG = JSON.stringify({ shop: { item, payment }, allow: { orders: true, message }, buyers });

const faults = [];
const testbed = await startTestbed({ catalogue: CATALOGUE, faults });
afterAll(() => testbed.close());

/** The exit code of `check`, and the first thing that it has to say. */
async function checked(probe) {
  const args = ['check', testbed.urls.checkout, '--reporter', 'list', '--probe', probe];
  const { code, stdout, stderr } = await seamline(args, folderWith({ 'seamline.yaml': CONFIG }));
  testbed.tap.exchanges.length = 0;
  return { code, first: /^✗ .*\n(.*)/m.exec(stdout)?.[1] ?? (code === 0 ? '' : stderr), stdout };
}

describe.each(Object.entries(PROBES))('our %s', (party, probes) => {
  test('passes these probes when nothing fails', async () => {
    faults.length = 0;
    for (const probe of new Set(Object.values(probes)))
      expect(await checked(probe)).toMatchObject({ code: 0, first: '' });
  });

  test.each(Object.entries(probes))('never passes when %s fails, and is told so first', async (operation, probe) => {
    skipWaits();
    const missed = [];
    for (const [way, rule] of Object.entries(WAYS)) {
      faults.splice(0, 1, { id: way, culprit: party, rules: [{ on: { operation }, envelope: true, ...rule }] });
      const { code, first } = await checked(probe);
      if (code === 0 || (!first.includes(operation) && !first.includes(IN_WORDS[operation] ?? operation)))
        missed.push(`${way}: exit ${code}, ${first}`);
    }
    expect(missed).toEqual([]);
  });
});

test('a page whose tools all fail gives no verdict', async () => {
  const tool = `{ name: 'list_teas', description: 'Lists the teas on sale.', annotations: { readOnlyHint: true },
    execute: async () => ({ isError: true, content: [{ type: 'text', text: 'Backend down' }] }) }`;
  const { url } = await serve(() => [
    200,
    `<title>Teas</title><script>document.modelContext?.registerTool(${tool})</script>`,
  ]);
  const { code, stderr } = await seamline(['check', url, '--as', 'page', '--probe', 'webmcp/tools']);
  expect([code, stderr]).toEqual([
    3,
    expect.stringMatching(/^The page never served its tools. It gave failures, as from \w+/),
  ]);
});

test('a shop whose every operation is unavailable gets one message, and exit code 3', async () => {
  const shop = await stall({ intercept: () => [503, words, { 'retry-after': '0' }] });
  const { code, stdout, stderr } = await seamline(['check', shop.url], folderWith({ 'seamline.yaml': STALL_CONFIG }));
  expect(stdout).toContain('No verdict: 0 errors');
  expect([code, stderr]).toEqual([
    3,
    expect.stringMatching(
      /^The checkout never served create_checkout. It gave HTTP 503: "Not today.".* Run again when it is up[^\n]*\n$/,
    ),
  ]);
});

test('a shop that could not be asked for a checkout gives no verdict, and says what it needs', async () => {
  const { code, stderr } = await seamline([
    'check',
    (await stall()).url,
    '--baseline',
    'known.json',
    '--update-baseline',
  ]);
  expect([code, stderr]).toEqual([3, 'The checkout was never seen working. Set shop.item in the config.\n']);
});

test('an agent whose card is unavailable leaves its checks untested', async () => {
  const shop = await stall();
  const profile = await (await fetch(`${shop.url}/.well-known/ucp`)).json();
  const endpoint = `http://127.0.0.1:${await freePort()}/card.json`;
  profile.ucp.services['dev.ucp.shopping'].push({ version: profile.ucp.version, transport: 'a2a', endpoint });
  const { url } = await serve(({ path }) => (path === '/.well-known/ucp' ? [200, profile] : [404, {}]));
  const { code, stdout } = await seamline(['check', url, '--probe', 'a2a', '--json']);
  const reason = `${endpoint} refused the connection, so the agent could not be tested.`;
  expect(JSON.parse(stdout).checks).toContainEqual({ id: 'a2a/unknown-version-refused', status: 'untested', reason });
  expect(code).toBe(3);
});

const envelope = (code) => [
  200,
  {
    ucp: { version: '2026-04-08', status: 'error' },
    messages: [{ type: 'error', code, content: 'No database.', severity: 'unrecoverable' }],
  },
];
const isRead = ({ method, path }) => method === 'GET' && !path.includes('0000');

test.each([
  [
    'is unavailable for every real checkout',
    (request) => isRead(request) && [503, words, { 'retry-after': '0' }],
    3,
    'never served get_checkout',
  ],
  [
    'answers every read with the error envelope',
    (request) => isRead(request) && envelope('internal'),
    1,
    'get_checkout with HTTP 200 (code "internal"): "No database.". The request was valid, and should have succeeded.',
  ],
  [
    'declines the approved card',
    ({ action }) => action === 'complete' && envelope('payment_failed'),
    3,
    'See that it takes shop.payment.approved.',
  ],
])('a shop that %s does not pass', async (_, intercept, code, text) => {
  const shop = await stall({ intercept });
  const basket = { line_items: [{ item: { id: 'jam' }, quantity: 1 }] };
  const steps = [
    { 'checkout.call': 'get_checkout', id: '0000', expect: {} },
    { 'checkout.call': 'create_checkout', with: basket },
    { 'checkout.call': 'get_checkout', expect: {} },
    { 'checkout.call': 'complete_checkout' },
  ];
  const cwd = folderWith({ 'seamline.yaml': STALL_CONFIG, 'buy.yaml': JSON.stringify({ steps }) });
  const { stdout, stderr, ...ended } = await seamline(
    ['check', shop.url, '--probe', './buy.yaml', '--allow-orders'],
    cwd,
  );
  expect([ended.code, stdout + stderr]).toEqual([code, expect.stringContaining(text)]);
});
