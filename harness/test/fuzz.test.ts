import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { startTestbed } from '../src/testbed/testbed.ts';
import { folderWith, seamline } from './cli.ts';
import { ironmonger, KORT } from './stand-ins/ironmonger.ts';
import { json, serve } from './stand-ins/serve.ts';

const PATIENT = { timeout: 300_000 };
const savedIn = (folder, name) => readFileSync(join(folder, 'seamline-report/fuzz', `${name}.yaml`), 'utf8');

async function fuzz(args, folder?) {
  const { code, stdout, stderr } = await seamline(['fuzz', '--json', '--timeout', '60000', ...args], folder);
  expect(stderr).toBe('');
  return { code, runs: JSON.parse(stdout).runs };
}

/**
 * Our business behind a proxy with a bug: once a quantity changes on another transport than the one that brought the
 * code, the code takes off double. Every answer still adds up, so no check can see it.
 */
async function shopWithBug() {
  const testbed = await startTestbed({ catalogue: CATALOGUE });
  onTestFinished(testbed.close);
  const checkouts = new Map();
  const passable = ([name]) => !/^(signature|content-(digest|length)|host|connection|keep-alive|transfer-)/.test(name);
  const proxy = await serve(async ({ method, path, headers, text }) => {
    const transport = path === '/mcp' ? 'mcp' : 'rest';
    const quantities = text.match(/"quantity":\d+/g)?.join();
    const known = checkouts.get(/chk_\w+/.exec(path + text)?.[0]);
    if (known?.codeOver && known.codeOver !== transport && quantities && quantities !== known.quantities)
      known.doubled = true;

    const answer = await fetch(testbed.urls.checkout + path, {
      method,
      headers: Object.entries(headers).filter(passable),
      body: (known?.doubled ? text.replace('WELCOME10', 'SOLO20') : text) || undefined,
    });
    const said = (await answer.text()).replaceAll(testbed.urls.checkout, proxy.url).replaceAll('SOLO20', 'WELCOME10');
    const id = /chk_\w+/.exec(said)?.[0];
    if (id && quantities) {
      const codeOver = text.includes('WELCOME10') && (known?.codeOver || transport);
      checkouts.set(id, { ...known, quantities, codeOver });
    }
    return [answer.status, json(said) ?? said, Object.fromEntries([...answer.headers].filter(passable))];
  });
  return proxy.url;
}

test('generated journeys find nothing in our own parties', PATIENT, async () => {
  const { code, runs } = await fuzz(['--runs', '24', '--seed', '1']);
  expect(runs.map(({ name, findings }) => [name.replace(/\d+ steps/, 'steps'), findings])).toEqual([
    ['24 generated journeys, steps, seed 1', []],
  ]);
  expect(runs[0].checks).toContainEqual({ id: 'ucp/totals-add-up', status: 'passed' });
  expect(code).toBe(0);
});

test('the summary counts journeys, and not the entries of the report', PATIENT, async () => {
  const folder = folderWith();
  const { runs } = await fuzz(['--fault', 'dearer-over-mcp', '--seed', '2', '--reporter', 'markdown'], folder);
  const summary = readFileSync(join(folder, 'seamline-report/summary.md'), 'utf8');
  const played = Number.parseInt(runs[0].name, 10);
  expect(summary).toMatch(new RegExp(`^${played} journeys?, 1 failed, `, 'm'));
});

test('a bug that needs a discount, then a quantity change on another transport, shrinks to that', PATIENT, async () => {
  const url = await shopWithBug();
  const folder = folderWith({ 'seamline.yaml': 'shop: { item: matcha-whisk, discountCode: WELCOME10 }' });
  const { code, runs } = await fuzz(['--checkout', url, '--seed', '1'], folder);
  const found = runs.at(-1);
  const { steps, faults } = parse(savedIn(folder, 'wrong-total'));
  expect(code).toBe(1);
  expect(faults).toBeUndefined();
  expect(steps.length).toBeLessThanOrEqual(5);
  expect(found.steps.at(-1).message).toBe("Expected $.totals[?@.type=='total'].amount to be 800, and got 900.");

  const replay = await seamline([...found.rerun.split(' ').slice(1), '--json'], folder);
  expect(replay.code).toBe(1);
  expect(JSON.parse(replay.stdout).runs[0].steps).toEqual(found.steps);
});

test('the same seed saves the same scenario, whatever the number of workers', PATIENT, async () => {
  const saved: string[] = [];
  for (const workers of ['1', '6']) {
    const folder = folderWith();
    await fuzz(['--fault', 'dearer-over-mcp', '--seed', '2', '--workers', workers], folder);
    saved.push(savedIn(folder, 'wrong-total'));
  }
  expect(saved[1]).toBe(saved[0]);
  expect(parse(saved[0])).toMatchObject({
    faults: ['dearer-over-mcp'],
    steps: [{ 'checkout.call': 'create_checkout', over: 'mcp' }],
  });
});

test(
  "at another's business nothing is ordered, nothing stays open, and what is left out is named",
  PATIENT,
  async () => {
    const shop = await ironmonger();
    const folder = folderWith({
      'seamline.yaml': JSON.stringify({
        headers: { [shop.url]: { 'X-API-Key': 'nyckel-9f3a77' } },
        shop: { payment: { approved: KORT } },
        // It knows no idempotency keys, which the network faults would find.
        levels: { 'ucp/repeat-replayed': 'off' },
      }),
    });
    const { code, runs } = await fuzz(['--checkout', shop.url, '--runs', '8', '--seed', '1'], folder);
    expect(shop.orders.size).toBe(0);
    expect([...new Set([...shop.sessions.values()].map(({ status }) => status))]).toEqual(['canceled']);
    expect(runs.find(({ name }) => name === 'payment').untested.reason).toBe(
      'It places an order. Pass --allow-orders.',
    );
    expect(code).toBe(0);
  },
);

test('a free-shipping code with nothing to take off shuts out no other, and its lapse raises no warning', async () => {
  const line_items = [{ item: { id: 'matcha-whisk' }, quantity: 2 }];
  const coded = (...codes) => ({ 'checkout.call': 'create_checkout', with: { line_items, discounts: { codes } } });
  const shipped = { 'checkout.call': 'prepare_checkout', with: { shipping: 'express' } };
  const steps = [
    { ...coded('FREESHIP', 'SOLO20'), expect: { '$.discounts.applied[0].code': 'SOLO20' } },
    coded('UNKNOWN', 'FREESHIP'),
    shipped,
    shipped,
  ];
  const folder = folderWith({ 'codes.yaml': JSON.stringify({ steps }) });
  const { code, stdout } = await seamline(['run', 'codes.yaml', '--json'], folder);
  expect([code, JSON.parse(stdout).runs[0].findings]).toEqual([0, []]);
});
