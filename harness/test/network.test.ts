import { expect, test } from 'vitest';
import { createHosts } from '../src/net/hosts.ts';
import { openNetwork } from '../src/net/network.ts';
import { folderWith, seamline } from './cli.ts';

test('a scenario whose network fault hits nothing is no pass', async () => {
  const folder = folderWith({ 'mine.yaml': 'journey: journeys/rest-alone\nfaults: ["reset:checkout:complete"]\n' });
  const { code, stdout } = await seamline(['run', 'mine.yaml'], folder);
  expect(code).toBe(1);
  expect(stdout).toContain('The fault reset:checkout:complete never took effect: Seamline saw no such exchange.');
});

test('a fault that is aimed at no exchange is told what there was', async () => {
  const args = ['run', 'journeys/rest-alone', '--fault', 'reset:checkout:create'];
  const { code, stderr } = await seamline(args, folderWith());
  expect(code).toBe(3);
  expect(stderr).toMatch(/never took effect here\. Aim it at one of these: .*assistant-checkout:create_checkout, /);
});

test('the assistant gives up after three attempts, and nobody is blamed for the network', async () => {
  const args = ['run', 'journeys/rest-alone', '--fault', 'http-503:checkout:complete_checkout:3', '--json'];
  const [run] = JSON.parse((await seamline(args, folderWith())).stdout).runs;
  const completions = run.exchanges.filter(({ operation }) => operation === 'complete_checkout');
  expect(completions.map(({ network }) => network)).toEqual(['http-503', 'http-503', 'http-503']);
  expect(run).toMatchObject({ ok: false, findings: [] });
});

test('a name that never resolves is given up at the time-out', async () => {
  const reach = { named: new Map(), zone: 'public', resolve: () => new Promise(() => undefined) };
  const network = openNetwork(() => false, 20, { reach, config: {}, hosts: createHosts() });
  await expect(network.send({ method: 'GET', url: 'https://shop.invalid/', headers: {} })).rejects.toThrow(
    /^GET https:\/\/shop.invalid\/ (gave no answer within 20 ms|has a name that was not resolved in time)$/,
  );
  await network.close();
});
