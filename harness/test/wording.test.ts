import { expect, test } from 'vitest';
import { folderWith, seamline } from './cli.ts';
import { card } from './stand-ins/clerk.ts';
import { ironmonger } from './stand-ins/ironmonger.ts';
import { json, serve } from './stand-ins/serve.ts';

async function agent(answer) {
  const server = await serve((request) => (request.method === 'GET' ? [200, card(server.url)] : answer(request)));
  return server;
}

/** All that `check` prints about one probe. */
async function printed(url, party, probe, config = {}) {
  const cwd = folderWith({ 'seamline.yaml': JSON.stringify(config) });
  const { stdout, stderr } = await seamline(['check', url, '--as', party, '--probe', probe], cwd);
  return stdout + stderr;
}

test.each([
  ['agent', 'a2a/unknown-tasks', () => agent(() => [401, {}])],
  [
    'checkout',
    'ucp/lifecycle',
    () => ironmonger({ intercept: ({ path }) => !path.includes('well-known') && [401, {}] }),
  ],
])('the %s that answers 401 is said to want credentials only if none were sent', async (party, probe, start) => {
  const { url } = await start();
  expect(await printed(url, party, probe)).toContain(`Put the credentials for ${url} under "headers" in the config.`);
  const withKey = await printed(url, party, probe, { headers: { [url]: { 'X-Shop-Key': 'k-123456789' } } });
  expect(withKey).toContain(
    `It refused the credentials that were sent in x-shop-key. See that they are valid for ${url}.`,
  );
  expect(withKey).not.toContain('Put the credentials');
});

test('a stray first byte in an answer is named', async () => {
  const { url } = await agent(({ text }) => {
    const { id, method } = json(text);
    const body = JSON.stringify({ jsonrpc: '2.0', id, error: { code: -32001, message: 'No such task.' } });
    return [200, method === 'GetTask' ? `1${body}` : body, { 'content-type': 'application/json' }];
  });
  expect(await printed(url, 'agent', 'a2a/unknown-tasks')).toContain(
    'HTTP 200 and a body that is not JSON: "1" comes before the opening "{".',
  );
});
