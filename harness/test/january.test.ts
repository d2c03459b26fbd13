import { expect, test } from 'vitest';
import { lines, PLATFORM, statusOf } from './call-traces.ts';
import { seamline } from './cli.ts';
import { card } from './stand-ins/clerk.ts';
import { json, serve } from './stand-ins/serve.ts';
import { answer } from './traces.ts';

/** A call over MCP that is answered in text alone, and does not state its release. */
function overMcp(name, id, result) {
  const meta = { 'ucp-agent': { profile: PLATFORM }, 'idempotency-key': 'one-key' };
  const params = { name, arguments: { meta, id, checkout: lines(1) } };
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params });
  const content = [{ type: 'text', text: JSON.stringify(result) }];
  return {
    operation: name,
    request: { method: 'POST', url: 'https://shop.example/mcp', headers: {}, body },
    response: answer(200, { jsonrpc: '2.0', id: 1, result: { content } }),
  };
}

test.each([
  ['2026-01-11', 'inapplicable'],
  ['2026-01-23', 'inapplicable'],
  ['2026-04-08', 'failed'],
])('in %s, structuredContent is %s for an answer that names no release', async (version, status) => {
  expect(await statusOf('mcp-structured-content', [overMcp('get_checkout', 'c', { id: 'c' })], version)).toBe(status);
});

test.each([
  ['2026-01-11', 'inapplicable'],
  ['2026-01-23', 'failed'],
])('over MCP in %s, a second checkout for one key in meta is %s', async (version, status) => {
  const calls = ['c1', 'c2'].map((id) => overMcp('create_checkout', undefined, { id }));
  expect(await statusOf('repeat-replayed', calls, version)).toBe(status);
});

const REFUSAL = { messages: [{ type: 'error', code: 'VERSION_UNSUPPORTED', severity: 'requires_buyer_input' }] };

test.each([
  ['without an id is not', { ...REFUSAL, id: undefined }, ['inapplicable', 'inapplicable']],
  ['with an id is', REFUSAL, ['failed', 'warned']],
])("January's refusal of a version %s judged as a checkout", async (_, body, statuses) => {
  const calls = [['create_checkout', { ...body, status: 'incomplete' }, lines(1)]];
  const judged = ['response-schema', 'continue-url-while-open'].map((id) => statusOf(id, calls, '2026-01-23'));
  expect(await Promise.all(judged)).toEqual(statuses);
});

test.each([
  ['CHF', 'inapplicable'],
  ['EUR', 'failed'],
])('where an update names %s and EUR becomes CHF, the currency rule is %s', async (currency, status) => {
  const calls = [
    ['create_checkout', { ...lines(1), currency: 'EUR' }, { ...lines(1), currency: 'EUR' }],
    ['update_checkout', { ...lines(1), currency: 'CHF' }, { ...lines(1), currency }],
  ];
  expect(await statusOf('handoff/currency-preserved', calls, '2026-01-11')).toBe(status);
});

test.each([
  [[{ title: 'Made up', amount: 900, code: null, automatic: false }], 'failed'],
  [[{ title: 'Spring', amount: 100 }], 'passed'],
  [[], 'passed'],
])('a discount of the request that comes back as %j has %s', async (applied, status) => {
  const body = JSON.stringify({ ...lines(1), discounts: { applied: [{ title: 'Made up', amount: 900 }] } });
  const call = {
    operation: 'create_checkout',
    deliberate: true,
    request: { method: 'POST', url: 'https://shop.example/checkout-sessions', headers: {}, body },
    response: answer(201, { ucp: { version: '2026-01-11' }, id: 'c', discounts: { applied } }),
  };
  expect(await statusOf('own-members-not-taken', [call])).toBe(status);
});

test.each([
  [['2026-01-23'], '2026-01-23'],
  [['2026-01-23', '2026-04-08'], '2026-04-08'],
])('an agent alone whose card declares UCP %j is spoken to in %s', async (declared, spoken) => {
  const versions = new Set();
  const { url } = await serve(async ({ method, path, headers, text }) => {
    const extensions = declared.map((version) => ({ uri: `https://ucp.dev/${version}/specification/reference` }));
    if (path === '/.well-known/agent-card.json') return [200, { ...card(url), capabilities: { extensions } }];
    if (method !== 'POST') return [404, {}];
    const profile = /profile="(.+?)"/.exec(headers['ucp-agent'] ?? '')?.[1];
    if (profile) versions.add((await (await fetch(profile)).json()).ucp.version);
    return [200, { jsonrpc: '2.0', id: json(text).id, error: { code: -32602, message: 'Nej' } }];
  });
  await seamline(['check', url, '--as', 'agent', '--allow-orders', '--probe', 'a2a/conversation']);
  expect([...versions]).toEqual([spoken]);
});
