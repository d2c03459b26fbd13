import { getJson } from '@seamline/protocols/http';
import { expect, test, vi } from 'vitest';
import { confined } from './confined.ts';

const OURS = 'http://ours.test:4401';

function network() {
  const transport = vi.fn(async () => ({ status: 200, headers: {}, body: '' }));
  return { transport, send: confined((origin) => origin === OURS, transport) };
}

test('a request to a party of the testbed goes through', async () => {
  const { transport, send } = network();
  expect((await send(getJson(`${OURS}/cart`))).status).toBe(200);
  expect(transport).toHaveBeenCalledOnce();
});

test.each([
  'http://ours.test:4402/',
  'https://ours.test:4401/',
  'http://ours.test:4401@other.test/',
  'http://other.test/http://ours.test:4401',
  'file:///notes.txt',
])('%s never reaches the transport', async (url) => {
  const { transport, send } = network();
  await expect(send(getJson(url))).rejects.toThrow('it lies outside this testbed');
  expect(transport).not.toHaveBeenCalled();
});
