import { expect, test } from 'vitest';
import { folderWith, seamline } from './cli.ts';
import { clerk } from './stand-ins/clerk.ts';
import { STALL_CONFIG, stall } from './stand-ins/stall.ts';

/** One step of the generated inputs, at an agent whose config has a form for a new checkout alone. */
async function probed(step, basket) {
  const shop = await stall();
  const agent = await clerk(shop.url);
  const messages = `messages:\n  create_checkout: { verb: öppna, korg: ${basket} }\n`;
  const config = `${folderWith({ 'seamline.yaml': STALL_CONFIG + messages })}/seamline.yaml`;
  const probe = ['--probe', 'a2a/checkout-inputs', '--step', step];
  const flags = ['--as', 'agent', '--allow-orders', '--config', config, '--json'];
  const { stdout } = await seamline(['check', agent.url, ...probe, ...flags]);
  const findings = JSON.parse(stdout).runs.flatMap((run) => run.findings);
  return { requests: shop.requests, stdout, checks: findings.map(({ check }) => check) };
}

test('an agent is not blamed for what the form in the config has dropped from a generated request', async () => {
  const line = '{ item: { id: "${with.line_items[0].item.id}" }, quantity: "${with.line_items[0].quantity}" }';
  const { requests, checks } = await probed('1', `{ line_items: [${line}] }`);
  expect(checks.filter((check) => check.startsWith('handoff/'))).toEqual([]);
  // What the form does carry is still tried.
  expect(requests.map(({ body }) => body?.line_items?.[0].quantity)).toContain(2 ** 31);
});

test('an agent with a form of its own is not sent generated updates in ours', async () => {
  const { requests, stdout } = await probed('2', '"${with}"');
  expect(requests).toEqual([]);
  expect(stdout).toContain("Give the agent's form of update_checkout too");
});
