import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { startTestbed } from '../src/testbed/testbed.ts';
import { CLI, folderWith, seamline } from './cli.ts';
import { BASKET, solutionOf, visit } from './studio.ts';

async function up(...args) {
  const child = spawn(process.execPath, [CLI, 'up', '--port', '0', '--json', ...args]);
  onTestFinished(() => void child.kill());
  const [line] = await once(createInterface(child.stdout), 'line');
  const urls = JSON.parse(line);
  return { child, urls, me: await visit({ urls: [urls.studio] }) };
}

test('up serves the parties in a currency, and judges an outside client as it calls', async () => {
  const { child, urls, me } = await up('--currency', 'CHF');
  const complaints = on(createInterface(child.stderr), 'line');

  const body = JSON.stringify(BASKET);
  const { status } = await fetch(`${urls.checkout}/ucp/checkout-sessions`, { method: 'POST', body });
  expect(status).toBe(400);
  for await (const [complaint] of complaints) {
    if (!complaint.startsWith('✗')) continue;
    expect(complaint).toBe('✗ ucp/platform-named   assistant → checkout   culprit: assistant');
    break;
  }
  await me.act('call', { step: { 'checkout.call': 'create_checkout', with: BASKET } });
  expect((await me.view()).sent.value.currency).toBe('CHF');
  // The lessons are written for dollars.
  expect((await me.act('exercise', { lesson: '6-mandates', text: solutionOf('6-mandates') })).passed).toBe(true);
});

test("up says which of its faults show only in the studio's runs", async () => {
  const faults = ['card-unsigned', 'tool-description-placeholder'].flatMap((id) => ['--fault', id]);
  const { child } = await up(...faults);
  expect(await once(createInterface(child.stderr), 'line')).toEqual([
    "! The fault tool-description-placeholder patches the page inside Seamline's own browser, which shows only in the studio's runs. An outside visitor does not get it.",
  ]);
});

test("up plays with the config's checkout, buys nothing there, and cancels what it opened", async () => {
  const theirs = await startTestbed({ catalogue: CATALOGUE });
  onTestFinished(() => theirs.close());
  const shop = { item: 'assam', payment: theirs.shop.payment };
  const headers = { checkout: { 'x-staging-key': 'only-for-staging' } };
  const config = JSON.stringify({ targets: { checkout: theirs.urls.checkout }, shop, headers });
  const received = (name) => theirs.tap.exchanges.filter(({ operation }) => operation === name);
  const { child, urls, me } = await up('--config', join(folderWith({ 'seamline.yaml': config }), 'seamline.yaml'));
  expect(urls.checkout).toBe(theirs.urls.checkout);

  await expect(me.act('start', { scenario: 'purchase' })).rejects.toThrow('--allow-orders');
  await me.act('call', { step: { 'checkout.call': 'create_checkout', with: BASKET } });
  const view = await me.view();
  const created = received('create_checkout').at(-1);
  expect([view.theirs, view.sent.value.id]).toEqual([['checkout'], JSON.parse(created.response.body).id]);
  expect(created.request.headers['x-staging-key']).toBe('only-for-staging');

  await expect(me.act('call', { step: { 'checkout.call': 'complete_checkout' } })).rejects.toThrow('--allow-orders');
  const { exchange } = view.sent;
  const draft = await me.act('draft', { exchange });
  expect(JSON.stringify([view, draft])).not.toContain('only-for-staging');
  const request = { ...draft, url: `${draft.url}/${view.sent.value.id}/complete` };
  await expect(me.act('resend', { exchange, request })).rejects.toThrow('--allow-orders');

  await me.act('playLesson', { lesson: '6-mandates', text: solutionOf('6-mandates') });
  expect(await me.view()).toMatchObject({ theirs: [], run: { orders: 1 } });
  expect(received('complete_checkout')).toEqual([]);
  expect(received('cancel_checkout').at(-1).request.url).toContain(view.sent.value.id);
  await me.act('reset');
  expect((await me.view()).urls).toEqual(view.urls);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test.each([
  [['--currency', 'euro'], '--currency: "euro" is no ISO 4217 code'],
  [['--currency', 'EUR', '--checkout', 'http://shop.test'], "--currency sets up Seamline's checkout"],
])('up refuses %j', async (args, message) => {
  const { code, stderr } = await seamline(['up', ...args]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
