import { expect, test } from 'vitest';
import { withWorkarounds } from './workarounds.ts';

const OWN = 'profile="https://platform.example/own"';
const BARE = 'profile="https://platform.example/bare"';

test.each([
  ['is not found', { messages: [{ type: 'error', code: 'not_found' }] }, 400, OWN],
  ['is served', { id: 'c1' }, 200, BARE],
])('if a refused update %s under another profile', async (_, second, status, next) => {
  const profiles: string[] = [];
  const send = withWorkarounds(
    async (_route, { headers }) => {
      profiles.push(headers['ucp-agent'] ?? '');
      return { status: headers['ucp-agent'] === OWN ? 400 : 200, headers: {}, body: JSON.stringify(second) };
    },
    { withoutServices: () => 'https://platform.example/bare', signAgain: (request) => request },
  );
  const route = { from: 'agent', to: 'checkout' } as const;
  const request = { url: 'https://shop.example/checkout-sessions/c1', headers: { 'ucp-agent': OWN } };
  expect((await send(route, { ...request, method: 'PUT', body: '{}' })).status).toBe(status);
  await send(route, { ...request, method: 'GET' });
  expect(profiles).toEqual([OWN, BARE, next]);
});
