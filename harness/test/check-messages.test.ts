import { expect, test } from 'vitest';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { SAMPLE_SHOP } from '../src/testbed/sample.ts';
import { bed } from './bed.ts';
import { folderWith, seamline, spawned } from './cli.ts';
import { ironmonger, KORT } from './stand-ins/ironmonger.ts';
import { freePort, serve } from './stand-ins/serve.ts';

async function probed(url, probe, shop, ...flags) {
  const folder = folderWith({ 'seamline.yaml': JSON.stringify({ shop, allow: { orders: true } }) });
  const { stdout } = await seamline(['check', url, '--as', 'checkout', '--probe', probe, ...flags], folder);
  return stdout;
}

test('a host with a port is a URL although its path ends like a file, and any other host gets a hint', async () => {
  const place = `localhost:${await freePort()}/ucp.json`;
  const local = await seamline(['check', place, '--as', 'checkout']);
  expect([local.code, local.stdout + local.stderr]).toEqual([3, expect.stringContaining(`http://${place}`)]);
  expect((await seamline(['check', 'shop.example/ucp.json'])).stderr).toBe(
    'There is no file shop.example/ucp.json. If that is a URL, begin it with https://.\n',
  );
  expect((await seamline(['check', 'saved/ucp.json'])).stderr).toBe('There is no file saved/ucp.json.\n');
});

test('a business that offers orders and sends no webhook leaves that probe untested', async () => {
  const { url } = await ironmonger({});
  const printed = await probed(url, 'ucp/order-webhook', { payment: { approved: KORT } }, '--timeout', '2000');
  expect(printed).toContain('? Untested: No webhook announced the new order.');
});

test('a probe has run to its end if the completion that should have failed placed the order', async () => {
  const { testbed } = await bed({ faults: CATALOGUE.faults.filter(({ id }) => id === 'expired-mandate-accepted') });
  const shop = { payment: SAMPLE_SHOP.payment };
  const printed = await probed(testbed.urls.checkout, 'ucp/mandate-expired', shop, '--transport', 'rest');
  expect(printed).toContain('✗ ucp/bad-mandate-refused');
  expect(printed).not.toContain('No completion could be sent');
});

test('a required detail that is missing or blank is named', async () => {
  const { url } = await ironmonger({});
  const shop = { payment: { approved: KORT }, requires: ['buyer.last_name'] };
  const printed = await probed(url, 'ucp/generated/lacking-details', shop);
  expect(printed).toMatch(/The checkout has (no|"\s*" as its) buyer\.last_name, which shop\.requires lists/);
});

test('a business that caches profiles accepts a variant of ours at the same port, check after check', async () => {
  const { testbed } = await bed();
  const folder = folderWith({ 'seamline.yaml': `ports: { assistant: ${await freePort()} }` });
  const args = ['check', testbed.urls.checkout, '--as', 'checkout', '--probe', 'ucp/orphaned-extension'];
  expect([(await spawned(args, folder)).code, (await spawned(args, folder)).code]).toEqual([0, 0]);
});

test.each(['grant', 'code', 'audience'])(
  'identity-%s gives no verdict with an unknown client, and names the key to set',
  async (probe) => {
    const { testbed } = await bed();
    const buyers = [1, 2].map((n) => ({ username: `buyer-${n}@example.com`, password: `tea-for-buyer-${n}` }));
    const folder = folderWith({ 'seamline.yaml': JSON.stringify({ buyers, client: { id: 'nobody' } }) });
    const args = ['check', testbed.urls.checkout, '--as', 'checkout', '--probe', `ucp/identity-${probe}`];
    const { code, stdout, stderr } = await seamline(args, folder);
    expect(code).toBe(3);
    expect(stdout + stderr).toContain('Give an id and a redirectUri that it has registered under "client"');
  },
);

test('a password for a shop without an authorization server is answered with the advice to give tokens', async () => {
  const { testbed } = await bed();
  const { url } = await serve(async ({ path }) => {
    if (path !== '/.well-known/ucp') return [404, {}];
    return [200, await (await fetch(testbed.urls.checkout + path)).json(), { 'cache-control': 'public, max-age=60' }];
  });
  const folder = folderWith({
    'seamline.yaml': JSON.stringify({ buyers: [{ username: 'ann@example.com', password: 'tea-for-ann' }] }),
  });
  const { stdout, stderr } = await seamline(
    ['check', url, '--as', 'checkout', '--probe', 'ucp/identity-grant'],
    folder,
  );
  expect(stdout + stderr).toContain('If you have no authorization server, give each of "buyers" a token.');
});

test('repeats that a fault only warns in are said to have passed, and not to be without one', async () => {
  const { stdout } = await seamline(['run', 'journeys/agent-alone', '--fault', 'card-unsigned', '--repeat', '3']);
  expect(stdout).toContain('✓ 2 more runs passed\n');
});
