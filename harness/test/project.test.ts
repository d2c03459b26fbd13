import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { packagePath } from '../src/core/paths.ts';
import { folderWith, launched, seamline, spawned } from './cli.ts';
import { ironmonger, KORT } from './stand-ins/ironmonger.ts';
import { freePort } from './stand-ins/serve.ts';

const FRONT = readFileSync(packagePath('harness/test/stand-ins/front.mjs'));
const OPEN =
  'steps:\n  - checkout.call: create_checkout\n    with: { line_items: [{ item: { id: HAM-16 }, quantity: 1 }] }\n';

/** A team's folder, with a server that the config starts unless it is `bare`. */
async function project({ bare = false, ...options } = {}) {
  const shop = await ironmonger(options);
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const config = `targets: { checkout: "${url}" }\nwebServer: { command: node server.mjs, url: "${url}" }\n`;
  const folder = folderWith({ 'server.mjs': FRONT, 'open.yaml': OPEN, ...(!bare && { 'seamline.yaml': config }) });
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const pids = () => read('pids').trim().split('\n');
  const states = () => spawnSync('ps', ['-o', 'stat=', '-p', pids().join()], { encoding: 'utf8' }).stdout;
  const env = { BEHIND: shop.url, PORT: `${port}` };
  const start = (...args) => launched(args, folder, env);
  return { shop, url, folder, read, pids, env, start, running: () => states().match(/^\s*[^Z\s]/gm)?.length ?? 0 };
}

function problemsBy(name, value) {
  const schema = JSON.parse(readFileSync(packagePath(`harness/dist/${name}.schema.json`), 'utf8'));
  const validate = new Ajv({ strict: false }).compile(schema);
  return validate(value) ? [] : validate.errors;
}

test('after init and a few lines, the steps of the workflow start the shop, buy, apply a house rule and stop it', async () => {
  const { shop, url, folder, read, env, running } = await project({ bare: true });
  writeFileSync(join(folder, '.gitignore'), 'node_modules');
  const init = await seamline(['init', url, '--ci', '--json'], folder, env);
  expect(read('.gitignore')).toBe('node_modules\nseamline-report/\n');
  expect(JSON.parse(init.stdout).wrote.map(({ file }) => file)).toContain('.github/workflows/seamline.yml');
  expect(problemsBy('config', parse(read('seamline.yaml')))).toEqual([]);
  expect(problemsBy('scenario', parse(read('seamline/first.yaml')))).toEqual([]);

  writeFileSync(
    join(folder, 'seamline.yaml'),
    read('seamline.yaml').replace(/# (?=payment:| {2}approved:|orders:|checks:)/g, ''),
  );
  writeFileSync(
    join(folder, 'seamline/rules.js'),
    `import { checkoutCalls, holds, inside, onEach } from 'seamline';
     export default { id: 'shop/in-euros', judge: onEach(checkoutCalls, ({ resource }) =>
       holds(resource.value.currency === 'EUR', inside(resource, 'currency'), 'We sell in euros.')) };`,
  );
  const step = parse(read('.github/workflows/seamline.yml')).jobs.seamline.steps.find(({ run }) => / check /.test(run));
  expect(step.env.PAY_APPROVED).toBe('${{ secrets.PAY_APPROVED }}');
  const args = [...step.run.split(' ').slice(3), '--probe', 'ucp/completion', '--json'];
  const { code, stdout, stderr } = await seamline(args, folder, {
    ...env,
    PAY_APPROVED: KORT.credential.token,
    GITHUB_STEP_SUMMARY: '',
  });
  expect([code, running()], stderr).toEqual([1, 0]);
  expect(shop.orders.size).toBeGreaterThan(0);
  expect(stderr).toMatch(/^::error title=shop\/in-euros.*We sell in euros/m);
  expect(problemsBy('report', JSON.parse(stdout))).toEqual([]);
});

test('a server that dies is one message with its output, and no finding', async () => {
  const { folder, env } = await project();
  const { code, stdout, stderr } = await seamline(['run', 'open.yaml', '--json'], folder, {
    ...env,
    CRASH_AT: 'checkout-sessions',
  });
  expect(code).toBe(3);
  expect(stderr).toMatch(
    /^The webServer "node server.mjs" ended with exit code 1 .*seamline run open.yaml.*The database has gone/s,
  );
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, runs: [] });
});

test('a server that dies under fuzz is named with the seed of the journeys', async () => {
  const { folder, env } = await project();
  const { code, stderr } = await seamline(['fuzz', '--seed', '7'], folder, { ...env, CRASH_AT: 'checkout-sessions' });
  expect(code).toBe(3);
  expect(stderr).toMatch(/ended with exit code 1 .*\nTo play the same journeys, fuzz again with --seed 7\.\n/);
});

test('SIGTERM stops the server after the open checkout has been cancelled', async () => {
  const intercept = ({ path }) => void (path.endsWith('checkout-sessions') && child.kill('SIGTERM'));
  const { shop, start, running } = await project({ intercept });
  const child = start('run', 'open.yaml', '--repeat', '50', '--workers', '1');
  expect([(await once(child, 'exit'))[0], running()]).toEqual([3, 0]);
  expect(new Set([...shop.sessions.values()].map(({ status }) => status))).toEqual(new Set(['canceled']));
});

test('--watch starts the server once, and it ends even when Seamline is killed', async () => {
  const { url, folder, start, pids } = await project();
  const child = start('run', 'open.yaml', '--watch');
  await vi.waitFor(() => expect(child.output()).toMatch(/Waiting/), 30_000);
  writeFileSync(join(folder, 'open.yaml'), OPEN);
  await vi.waitFor(() => expect(child.output()).toMatch(/Waiting.*Waiting/s), 30_000);
  expect(pids()).toHaveLength(2);
  child.kill('SIGKILL');
  // Only the server's own group can be ended then.
  process.kill(Number(pids()[1]));
  await vi.waitFor(() => expect(fetch(url)).rejects.toThrow(), 10_000);
});

test.each([
  [['explain', 'ucp/totals-add-up'], 0, { id: 'ucp/totals-add-up', level: 'error' }],
  [['explain', 'nothing'], 2, { ok: false, exitCode: 2, error: expect.stringContaining('Unknown check or fault') }],
  [['snapshot', '--lok'], 2, { ok: false, exitCode: 2, error: expect.stringContaining("unknown option '--lok'") }],
])('%j prints one JSON object under --json', async (args, exitCode, expected) => {
  const { code, stdout } = await seamline([...args, '--json']);
  expect([code, JSON.parse(stdout)]).toMatchObject([exitCode, expected]);
});

test("prove holds a team's check against its fault, and ours against a shop that breaks the team's rule", async () => {
  const rule = (id, test, faults) =>
    `{ id: '${id}', faults: ${JSON.stringify(faults)}, judge: onEach(checkoutCalls, ({ resource }) => holds(${test}, inside(resource, 'links'), 'No.')) }`;
  const rules = [{ on: { to: 'checkout' }, response: [{ set: '$.links', to: [] }] }];
  const fault = { id: 'no-links', culprit: 'checkout', scenario: 'open.yaml', rules };
  const folder = folderWith({
    'seamline.yaml': 'checks: [rules.js]',
    'open.yaml': OPEN.replace('HAM-16', 'assam'),
    'rules.js': `import { checkoutCalls, holds, inside, onEach } from 'seamline';
      export default [${rule('shop/linked', 'resource.value.links.length', [fault])}, ${rule('shop/never', '!resource.exchange.response', [])}];`,
  });
  const { code, stdout, stderr } = await seamline(['prove', 'shop/', 'quantity-changed', '--json'], folder);
  expect(JSON.parse(stdout).runs.map(({ faults, problems }) => [faults, problems])).toEqual([
    [['quantity-changed'], []],
    [['no-links'], []],
  ]);
  expect([code, stderr]).toEqual([0, 'shop/never has no fault, and is not proven.\n']);
});

test("prove names the scenario in which a team's check fails without its fault", async () => {
  const rules = [{ on: { to: 'checkout' }, response: [{ set: '$.links', to: [] }] }];
  const faults = [{ id: 'no-links', culprit: 'checkout', scenario: 'open.yaml', rules }];
  const folder = folderWith({
    'seamline.yaml': 'checks: [rules.js]',
    'open.yaml': OPEN.replace('HAM-16', 'assam'),
    'rules.js': `import { checkoutCalls, fail, onEach } from 'seamline';
      export default { id: 'shop/never', faults: ${JSON.stringify(faults)}, judge: onEach(checkoutCalls, ({ resource }) => fail(resource, 'No.')) };`,
  });
  const { code, stdout } = await seamline(['prove', 'shop/'], folder);
  expect(code).toBe(1);
  expect(stdout).toMatch(/shop\/never has to pass in the scenario \S*open\.yaml\. Its status there is "failed"\./);
});

test("what a team's check prints keeps clear of the JSON", async () => {
  const folder = folderWith({
    'seamline.yaml': 'checks: [rules.js]',
    'rules.js': "console.log('Loaded.'); export default { id: 'shop/any', *judge() {} };",
  });
  const { stdout, stderr } = await spawned(['explain', 'shop/any', '--json'], folder);
  expect([JSON.parse(stdout).id, stderr]).toEqual(['shop/any', 'Loaded.\n']);
});
