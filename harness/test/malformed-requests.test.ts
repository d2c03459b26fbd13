import { ucpAgentHeader } from '@seamline/protocols/ucp/agent-header';
import { expect, test } from 'vitest';
import { bed, lines, sendJson } from './bed.ts';

const basket = lines({ assam: 1 });
const line = { id: 'li_1', ...basket.line_items[0] };
const CREATE = '/ucp/checkout-sessions';

/** What a client is blamed for, who knows the endpoint and never fetches the business's profile. */
async function blamed(request) {
  const { testbed, assistant, judged } = await bed();
  const profile = assistant.profile.url;
  const headers = { 'ucp-agent': ucpAgentHeader(profile) };
  const send = (method, path, body) => sendJson(testbed.urls.checkout + path, body, headers, method);
  const { status } = await request(send, profile);
  const { findings } = await judged();
  const own = findings.filter(({ culprit, side }) => culprit === 'assistant' && side === 'request');
  return { status, checks: own.map(({ check }) => check) };
}

test.each([
  ['codes as a string', CREATE, { ...basket, discounts: { codes: 'TEA10' } }, 'ucp/request-schema'],
  ['methods as an object', CREATE, { ...basket, fulfillment: { methods: {} } }, 'ucp/request-schema'],
  ['consent as a word', CREATE, { ...basket, buyer: { consent: 'yes' } }, 'ucp/request-schema'],
  ['a cart id that is a number', CREATE, { ...basket, cart_id: 7 }, 'ucp/request-schema'],
  ['a blank search', '/ucp/catalog/search', { query: ' ', filters: {} }, 'ucp/search-has-input'],
])('the sender of %s is refused and blamed', async (_, path, body, check) => {
  expect(await blamed((send) => send('POST', path, body))).toEqual({
    status: 400,
    checks: expect.arrayContaining([check]),
  });
});

test('the sender of two lines with one id is refused and blamed', async () => {
  const result = await blamed(async (send) => {
    const { id } = (await send('POST', CREATE, basket)).body;
    return send('PUT', `${CREATE}/${id}`, { line_items: [line, line] });
  });
  expect(result).toEqual({ status: 400, checks: expect.arrayContaining(['ucp/request-line-ids-distinct']) });
});

test('the sender of an MCP call without its id is refused and blamed', async () => {
  const result = await blamed((send, profile) => {
    const params = { name: 'get_checkout', arguments: { meta: { 'ucp-agent': { profile } } } };
    return send('POST', '/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/call', params });
  });
  expect(result).toEqual({ status: 400, checks: expect.arrayContaining(['ucp/mcp-id-beside-payload']) });
});
