import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateSigningKey } from '@seamline/protocols/signatures/keys';
import { describe, expect, test } from 'vitest';
import { startSeamline } from '../src/api/index.ts';
import { createBrowserPool } from '../src/assistant/browser/pool.ts';
import { discoverOrigin } from '../src/discovery/discover.ts';
import { throwawayCertificates } from '../src/net/certificates.ts';
import { runAll } from '../src/run/batch/run-all.ts';
import { probeFiles } from '../src/run/scenario/find.ts';
import { loadScenario } from '../src/run/scenario/load.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { loadConfig } from '../src/setup/config/load.ts';
import { bed } from './bed.ts';
import { folderWith, reportIn, seamline } from './cli.ts';
import { ironmonger, KORT } from './stand-ins/ironmonger.ts';
import { freePort, serve } from './stand-ins/serve.ts';

const PAGE =
  "<script>document.modelContext?.registerTool({ name: 'hej', description: 'Greets.', execute: () => 'Hej' })</script>";
const NO_PROFILE = "The target cannot use the assistant's profile.";

describe('ca', () => {
  const secure = ({ cert, key }, body = '') => serve(({ path }) => [path === '/' ? 200 : 404, body], { cert, key });

  test('makes the browser trust that authority, and no other', async () => {
    const [ours, theirs] = await Promise.all([throwawayCertificates(), throwawayCertificates()]);
    const [sibling, stranger, plain] = await Promise.all([secure(ours), secure(theirs), serve(() => [200, {}])]);
    const fetches = JSON.stringify([sibling, stranger, plain].map(({ url }) => `${url}/asset`));
    const script = `Promise.allSettled(${fetches}.map((url) => fetch(url, { mode: 'no-cors' }))).then(() => {`;
    const page = await secure(ours, PAGE.replace('<script>', `$&${script}`).replace('</script>', '})$&'));
    const files = { 'seamline.yaml': 'ca: ca.pem', 'ca.pem': `\uFEFF${ours.ca.replaceAll('\n', '\r\n')}` };
    const { stdout } = await seamline(['snapshot', page.url], folderWith(files));
    expect(stdout).toContain('Locked 1 tool on 1 route');
    expect([sibling.requests[0].path, plain.requests[0].path, stranger.requests]).toEqual(['/asset', '/asset', []]);
  });

  test('is asked for where a certificate is not trusted, and has to be PEM', async () => {
    const { url } = await secure(await throwawayCertificates(), PAGE);
    expect((await seamline(['check', url])).stderr).toContain('Name its issuer under "ca" in the config');
    const { code, stderr } = await seamline(['check', url], folderWith({ 'seamline.yaml': 'ca: a', a: 'text' }));
    expect([code, stderr]).toEqual([2, 'a holds no certificate in PEM form.\n']);
  });
});

test('storageState opens a page behind a login, and its cookie reaches no report', async () => {
  const value = 'session-0123456789abcdef';
  const { url } = await serve(({ headers }) => (headers.cookie === `sid=${value}` ? [200, PAGE] : [401, {}]));
  const state = `\uFEFF${JSON.stringify({ cookies: [{ name: 'sid', value, url }] })}`;
  const check = (text) =>
    seamline(
      ['check', url, '--as', 'page', '--probe', 'webmcp/discovery', '--json'],
      folderWith({ 'seamline.yaml': 'storageState: state.json', 'state.json': text }),
    );
  const { stdout } = await check(state);
  expect(JSON.parse(stdout).found[0].summary).toMatch(/^1 WebMCP tool;/);
  expect(stdout).not.toContain(value);
  expect(await check('[]')).toMatchObject({ code: 2, stderr: expect.stringContaining('not a Playwright storage') });
});

test('a push notification that comes through publicUrl counts for its webhook', async () => {
  const port = await freePort();
  const tunnel = await serve(async ({ method, path, text, headers: { authorization = '' } }) => {
    const headers = { authorization, 'content-type': 'application/a2a+json' };
    const answer = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers, body: text || undefined });
    return [answer.status, await answer.text()];
  });
  const theirs = await startSeamline();
  const config = {
    assistant: { publicUrl: tunnel.url },
    ports: { assistant: port },
    allow: { message: 'Add two mugs' },
  };
  const args = ['check', theirs.urls.agent, '--as', 'agent', '--probe', 'a2a/push', '--json'];
  const { stdout } = await seamline(args, folderWith({ 'seamline.yaml': JSON.stringify(config) }));
  await theirs.close();
  const { checks } = JSON.parse(stdout).runs[0];
  for (const id of ['a2a/push-delivered', 'a2a/push-authenticated'])
    expect(checks).toContainEqual({ id, status: 'passed' });
});

test('through publicUrl, the assistant, page and agent all name a public profile and sign with assistant.key', async () => {
  const port = await freePort();
  const tunnel = await serve(({ path }) =>
    fetch(`http://127.0.0.1:${port}${path}`)
      .then(async (response) => [200, await response.json()])
      .catch(() => [502, {}]),
  );
  const seen = new Set();
  const fetched = [];
  const shop = await ironmonger({
    intercept({ headers }) {
      const [, url] = /"(.*)"/.exec(headers['ucp-agent']) ?? [];
      if (url) seen.add(`${url} ${/keyid="(.*)"/.exec(headers['signature-input'])?.[1]}`);
      if (url) fetched.push(fetch(url).then((response) => response.json()));
    },
  });
  const { jwk, privateKey, kid } = generateSigningKey();
  const folder = folderWith({
    'key.json': JSON.stringify({ ...jwk, ...privateKey.export({ format: 'jwk' }) }),
    'seamline.yaml': JSON.stringify({
      assistant: { publicUrl: tunnel.url, key: 'key.json' },
      ports: { assistant: port },
      headers: { [shop.url]: { 'X-API-Key': 'nyckel-9f3a77' } },
      shop: { payment: { approved: KORT } },
    }),
  });
  const { code } = await seamline(['run', 'purchase', '--checkout', shop.url, '--allow-orders'], folder);
  expect([code, ...seen]).toEqual([0, `${tunnel.url}/profile.json ${kid}`]);
  expect(await Promise.all(fetched)).toContainEqual(expect.objectContaining({ signing_keys: [jwk] }));
});

describe("a business that cannot use the assistant's profile", () => {
  const REFUSAL = [424, { code: 'profile_unreachable', content: 'No route' }];

  test('gets one message and exit code 3, also if its catalog is open to all, and can still be locked', async () => {
    const { url } = await ironmonger({ intercept: ({ path }) => path.includes('/checkout-sessions') && REFUSAL });
    const folder = folderWith();
    const { code, stderr } = await seamline(['check', url, '--probe', 'ucp/discovery,ucp/lifecycle'], folder);
    const { runs } = reportIn(folder);
    expect([code, ...runs.map(({ untested }) => untested?.reason)]).toEqual([3, undefined, NO_PROFILE]);
    expect(stderr).toMatch(/^The business cannot use .* 424 profile_unreachable\.\n.*assistant\.profileUrl\.\n$/);

    const closed = await ironmonger({ intercept: ({ headers }) => headers['ucp-agent'] && REFUSAL });
    expect((await seamline(['snapshot', closed.url])).code).toBe(0);
  });

  test('because it is remote has its documents judged, and the same message', async () => {
    const { url } = await ironmonger();
    const target = await discoverOrigin(url, loadConfig(), {
      catalogue: CATALOGUE,
      browser: createBrowserPool(),
      as: 'checkout',
    });
    const play = (...names) =>
      runAll(
        probeFiles(names).map((file) => ({ scenario: loadScenario(file, CATALOGUE), faults: [], seed: 0 })),
        { catalogue: CATALOGUE, target: { ...target, reach: { ...target.reach, zone: 'public' } } },
      );
    const { runs, interruption } = await play('ucp/discovery', 'ucp/completion');
    expect(runs.map(({ untested }) => untested?.reason)).toEqual([undefined, NO_PROFILE]);
    expect(interruption).toMatch(/^A remote business cannot fetch .*\n.*assistant\.profileUrl\.$/);
    expect((await play('ucp/discovery')).interruption).toBeUndefined();
  });
});

describe('a business that serves two releases', () => {
  async function spoken(args, folder?) {
    const { code, stdout } = await seamline([...args, '--json'], folder);
    const answers = JSON.parse(stdout).runs[0].exchanges.filter(({ operation }) => operation.endsWith('_checkout'));
    return [code, ...new Set(answers.map(({ response }) => JSON.parse(response.body).ucp.version))];
  }

  test('is met in its own, or in that of --release', async () => {
    const { testbed } = await bed();
    const check = ['check', testbed.urls.checkout, '--as', 'checkout', '--probe', 'ucp/lifecycle'];
    expect(await spoken(check)).toEqual([0, '2026-08-25']);
    expect(await spoken([...check, '--release', '2026-04-08'])).toEqual([0, '2026-04-08']);
    expect(await seamline([...check, '--release', '2026-01-23'])).toMatchObject({
      code: 3,
      stderr: 'The business does not serve 2026-01-23. It serves: 2026-08-25, 2026-04-08.\n',
    });
    expect((await seamline([...check, '--release', 'april'])).code).toBe(2);
  });

  test("is met in the release of a hosted profile, and its answers still read as a scenario's author expects", async () => {
    const { testbed } = await bed();
    const folder = folderWith({
      'consent.yaml': `steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: assam }, quantity: 1 }], buyer: { consent: { marketing: true } } }
    expect: { $.buyer.consent.marketing: true }`,
    });
    await seamline(['init', `${testbed.urls.checkout}/.well-known/ucp`], folder);
    const profile = JSON.parse(readFileSync(join(folder, 'seamline/profile.json'), 'utf8'));
    const host = await serve(() => [200, profile, { 'cache-control': 'public, max-age=60' }]);
    const config = readFileSync(join(folder, 'seamline.yaml'), 'utf8');
    writeFileSync(join(folder, 'seamline.yaml'), config.replace(/# profileUrl: \S+/, `profileUrl: ${host.url}/p.json`));
    expect(await spoken(['run', 'consent.yaml'], folder)).toEqual([0, '2026-08-25']);
    expect((await seamline(['check', '--release', '2026-04-08'], folder)).stderr).toContain('is for 2026-08-25.');
  });
});
