import { expect, test } from 'vitest';
import { retrying } from './retry.ts';

const reset = new Error('broken', { cause: { code: 'ECONNRESET' } });
const answer = (status, headers = {}) => ({ status, headers, body: '' });
const complete = { method: 'POST', url: 'https://shop.test/checkout-sessions/1/complete', headers: {} };
const keyed = { ...complete, headers: { 'idempotency-key': 'k' } };

async function attempt(request, outcomes) {
  const sent: unknown[] = [];
  const waits: number[] = [];
  async function transport(one) {
    const outcome = outcomes[sent.push(one) - 1];
    if (outcome instanceof Error) throw outcome;
    return outcome;
  }
  const pause = async (_, milliseconds) => milliseconds <= 10_000 && waits.push(milliseconds) > 0;
  const send = retrying(transport, { clock: () => Date.UTC(2026, 0, 1), pause });
  const result = await send(request).then(
    ({ status }) => status,
    ({ message }) => message,
  );
  return { result, sent, waits };
}

test('a broken connection is retried with the same request, backing off, three times in all', async () => {
  expect(await attempt(keyed, [reset, reset, reset, answer(200)])).toEqual({
    result: 'broken',
    sent: [keyed, keyed, keyed],
    waits: [250, 500],
  });
});

test('a write without a key is never sent twice after a broken connection', async () => {
  expect(await attempt(complete, [reset, answer(200)])).toEqual({ result: 'broken', sent: [complete], waits: [] });
});

test.each([
  ['search_catalog', 200],
  ['complete_checkout', 'broken'],
])('%s over MCP, without a key, ends in %s after a broken connection', async (name, result) => {
  const body = JSON.stringify({ method: 'tools/call', params: { name, arguments: {} } });
  const call = { ...complete, url: 'https://shop.test/mcp', body };
  expect((await attempt(call, [reset, answer(200)])).result).toBe(result);
});

test('any other failure is not retried', async () => {
  expect((await attempt(keyed, [new Error('no answer'), answer(200)])).result).toBe('no answer');
  expect((await attempt(keyed, [answer(500), answer(200)])).result).toBe(500);
});

test.each([
  ['3', 200, [3000]],
  ['Thu, 01 Jan 2026 00:00:07 GMT', 200, [7000]],
  ['-1', 200, [250]],
  ['3600', 429, []],
])('Retry-After: %s ends in %i after waits of %j', async (value, result, waits) => {
  expect(await attempt(keyed, [answer(429, { 'retry-after': value }), answer(200)])).toMatchObject({ result, waits });
});
