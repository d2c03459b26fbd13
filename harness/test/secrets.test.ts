import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FORMAT_VERSION } from '../src/report/model/report.ts';
import { junitReport } from '../src/report/reporters/junit.ts';
import { listReport } from '../src/report/reporters/list.ts';
import { bed } from './bed.ts';
import { folderWith, spawned } from './cli.ts';
import { plan, played } from './plans.ts';

/** What the traffic really carried, found by other means than the redaction uses. */
const CARRIERS = {
  header: /"(?:authorization|x-api-key)":"(?:Bearer |Basic )?([^"]+)/g,
  cookie: /"cookie":"[^="]+=([^";]+)/g,
  issued: /(?:access|refresh)_token\\":\\"([^\\]+)/g,
  parameter: /[?&"](?:code|code_verifier|password)=([^&"]+)/g,
  credential: /credential\\":\{[^{}]*token\\":\\"([^\\]+)/g,
  mandate: /checkout_mandate\\":\\"([^\\]+)/g,
};

function usedIn(exchanges) {
  const raw = JSON.stringify(exchanges);
  return Object.entries(CARRIERS).flatMap(([kind, pattern]) =>
    [...raw.matchAll(pattern)].map(([, secret]) => ({ kind, secret })),
  );
}

function leaks(output, used) {
  const shows = (secret) =>
    [secret, encodeURIComponent(secret), btoa(secret).slice(0, -4)].some((one) => output.includes(one));
  return used.filter(({ secret }) => shows(secret));
}

test.each([
  ['identity/one-person', ['header', 'cookie', 'issued', 'parameter', 'credential']],
  ['identity/token-expired', ['header', 'issued', 'parameter', 'credential']],
  ['faults/credential-echoed', ['credential']],
  ['mandates/agent', ['credential', 'mandate']],
])('no rendering of %s holds a secret that the run used', async (name, kinds) => {
  const used = [];
  const onTrace = ({ exchanges }) => void used.push(...usedIn(exchanges));
  const run = await played(plan(name), { onTrace });
  const report = { formatVersion: FORMAT_VERSION, ok: run.ok, environment: {}, durationMs: 0, runs: [run] };
  const output =
    JSON.stringify(report) + junitReport(report) + listReport(report, { paint: (_, text) => text, verbose: true });

  expect(run.ok).toBe(true);
  expect([...new Set(used.map(({ kind }) => kind))]).toEqual(expect.arrayContaining(kinds));
  expect(leaks(output, used)).toEqual([]);
});

test("the command's files, stdout and stderr hold none of the secrets that a target received or gave", async () => {
  const { testbed } = await bed({ gates: ['dev.ucp.shopping.checkout:manage'] });
  const folder = folderWith({
    'seamline.yaml': `
targets: { checkout: "${testbed.urls.checkout}" }
buyers: [{ username: buyer-1, password: "\${PASS}" }]
headers: { checkout: { x-tenant: "\${TENANT}" } }
secrets: [a-note/that+is-private]
shop:
  item: assam
  payment: ${JSON.stringify(testbed.shop.payment)}`,
    'leaky.yaml': `
steps:
  - identity.link: buyer-1
    save: { tokens: $ }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: assam }, quantity: 1 }], attribution: { note: a-note/that+is-private } }
  - checkout.call: complete_checkout
    expect: { $.attribution.note: "\${tokens.refresh_token}" }`,
  });
  const env = { PASS: 'tea-for-buyer-1', TENANT: 'tenant-4711-of-the-test' };
  const reporters =
    /--reporter <[^>]+>\s+\D*?((?:\w+,\s+)+\w+)/.exec((await spawned(['run', '--help'])).stdout)?.[1] ?? '';
  const args = ['run', 'leaky.yaml', '--allow-orders', '--verbose', '--reporter', reporters.replace(/\s/g, '')];
  const { code, stdout, stderr } = await spawned(args, folder, env);
  const names = readdirSync(join(folder, 'seamline-report'));
  const files = names.map((name) => readFileSync(join(folder, 'seamline-report', name), 'utf8'));
  const used = [
    ...usedIn(testbed.trace().exchanges),
    ...[env.TENANT, 'a-note/that+is-private'].map((secret) => ({ kind: 'named', secret })),
  ];

  expect(code).toBe(1);
  expect(stdout).toMatch(/Expected \$.attribution.note to be "\[secret-\d+\]", and got "\[secret-\d+\]"/);
  expect(names).toEqual(expect.arrayContaining(['report.json', 'junit.xml']));
  expect([...new Set(used.map(({ kind }) => kind))]).toEqual(['header', 'issued', 'parameter', 'credential', 'named']);
  expect(leaks([stdout, stderr, ...files].join('\n'), used)).toEqual([]);
});
