import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { platformProfile } from '@seamline/protocols/ucp/profile';
import { describe, expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { bareServices } from '../bench/services.ts';
import { ucpClient } from '../bench/ucp-client.ts';
import { startSeamline } from '../src/api/index.ts';
import { CONFIG_FORMAT } from '../src/core/config/format.ts';
import { judgeTaps } from '../src/run/live/tapped.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { CLI, folderWith, seamline } from './cli.ts';
import { clerk } from './stand-ins/clerk.ts';
import { ironmonger, KORT } from './stand-ins/ironmonger.ts';
import { freePort, serve } from './stand-ins/serve.ts';

const CLIENT = fileURLToPath(new URL('stand-ins/agent-client.mjs', import.meta.url));
const at = (port) => `http://127.0.0.1:${port}`;
const errorsIn = ({ findings }) =>
  findings.filter(({ level }) => level === 'error').map(({ check, culprit, from, to }) => [check, culprit, from, to]);

/** An agent that reaches its checkout through a tap's port. Either bug has the buyer get three hammers for two. */
async function services(bug?) {
  const port = await freePort();
  function intercept(request) {
    if (bug === 'checkout') request.text = request.text.replace('"quantity":2', '"quantity":3');
  }
  const checkout = await ironmonger({ intercept, publicUrl: at(port) });
  const agent = await clerk(at(port), { actions: true, extra: bug === 'agent' ? 1 : 0 });
  return { port, checkout, agent };
}

const BUGS = [
  [undefined, []],
  ['agent', [['handoff/items-preserved', 'agent', 'agent', 'checkout']]],
  ['checkout', [['handoff/items-preserved', 'checkout', 'checkout', 'agent']]],
];

describe('seamline tap', () => {
  async function purchase({ port, checkout, agent }, { tapsAgent = true, flags = [], files = {} } = {}) {
    const platform = await serve(() => [200, platformProfile([CAPABILITY.checkout], [])]);
    const front = tapsAgent ? await freePort() : agent.port;
    const pairs = [`${port}=${checkout.url}`, ...(tapsAgent ? [`${front}=${agent.url}`] : [])];
    const folder = folderWith(files);
    const command = ['--', process.execPath, CLIENT, at(front), platform.url];
    const result = await seamline(['tap', ...pairs, '--reporter', 'list,json,html', ...flags, ...command], folder);
    const written = (name) => readFileSync(join(folder, 'seamline-report', name), 'utf8');
    return { ...result, json: written('report.json'), run: JSON.parse(written('report.json')).runs[0] };
  }

  test.each(BUGS)('with a bug in the %s, it blames that', async (bug, errors) => {
    const { code, run, stdout, stderr, json } = await purchase(await services(bug));
    expect([code, errorsIn(run)]).toEqual([bug ? 1 : 0, errors]);
    expect(stderr.includes(`culprit: ${bug}`)).toBe(Boolean(bug));
    expect(stdout).not.toContain('several requests');
    // Nobody fetched the card through the tap.
    expect(run.checks).toContainEqual({ id: 'a2a/card-schema', status: 'passed' });
    expect(stdout + stderr + json).not.toMatch(/hemlig-4711|kund-8f3a|ylva@/);
  });

  test("it names no party whose calls it cannot place, and applies the team's checks and levels", async () => {
    const files = {
      'seamline.yaml': 'checks: [./no-posts.js]\nlevels: { ucp/completion-authenticated: "off" }',
      'no-posts.js': `export default { id: 'house/no-posts', judge: ({ exchanges }) => exchanges
        .filter(({ request }) => request.method === 'POST')
        .map((exchange) => ({ kind: 'fail', place: { exchange, side: 'request', path: [] }, message: 'A POST.' })) };`,
    };
    const unknown = await purchase(await services(), { tapsAgent: false, files });
    expect(errorsIn(unknown.run)).toEqual([['house/no-posts', 'caller', 'caller', 'checkout']]);
    expect(unknown.stdout).toContain('The traffic does not show which party "caller" is.');
    expect(unknown.stderr).not.toContain('completion-authenticated');
    const named = await purchase(await services(), { tapsAgent: false, files, flags: ['--caller', 'agent'] });
    expect(errorsIn(named.run)).toEqual([['house/no-posts', 'agent', 'agent', 'checkout']]);
  });

  test('requests that overlap at the agent are untested, and their calls are not said to be unseen', async () => {
    const port = await freePort();
    const checkout = await ironmonger({ publicUrl: at(port) });
    const held = [];
    // Neither checkout is opened until the agent has asked for both.
    const gate = await serve(async ({ method, path, headers, text: body }) => {
      if (method === 'POST')
        await new Promise((resolve) => {
          if (held.push(resolve) >= 2) for (const release of held) release();
        });
      const answer = await fetch(checkout.url + path, { method, headers, body: body || undefined });
      return [answer.status, await answer.json()];
    });
    const agent = await clerk(at(port), { actions: true, extra: 1 });
    const platform = await serve(() => [200, platformProfile([CAPABILITY.checkout], [])]);
    const front = await freePort();
    const client = `"${process.execPath}" "${CLIENT}" ${at(front)} ${platform.url}`;
    const pairs = [`${port}=${gate.url}`, `${front}=${agent.url}`];
    const { stdout } = await seamline(['tap', ...pairs, '--', 'sh', '-c', `${client} & ${client}; wait`], folderWith());
    expect(stdout).toContain('Untested: The agent served several requests at once');
    expect(stdout).not.toContain('saw no call');
  });

  test('a command that fails is a failure, and one that sends nothing is no verdict', async () => {
    const pair = `${await freePort()}=${(await serve(() => [200, {}])).url}`;
    const failed = await seamline(['tap', pair, '--', process.execPath, '-e', 'process.exit(7)']);
    expect([failed.code, failed.stdout]).toEqual([1, expect.stringContaining('ended with exit code 7.')]);
    const idle = await seamline(['tap', pair, '--', process.execPath, '-e', '0']);
    expect([idle.code, idle.stderr]).toEqual([3, expect.stringContaining('Nothing was judged: no request came.')]);
  });

  test("the config's taps and webServer serve a command, and the server is stopped after it", async () => {
    const [port, behind] = [await freePort(), await freePort()];
    const server = `require('http').createServer((_, out) => out.writeHead(500).end()).listen(${behind}, '127.0.0.1')`;
    const config = { taps: { [port]: at(behind) }, webServer: { command: `node -e "${server}"`, port: behind } };
    const call = `fetch('${at(port)}/checkout-sessions/1', { headers: { 'ucp-agent': 'profile="${at(behind)}/p"' } })`;
    const folder = folderWith({ 'seamline.yaml': stringify(config) });
    const { stdout } = await seamline(['tap', '--json', '--', process.execPath, '-e', call], folder);
    expect(JSON.parse(stdout).runs[0].exchanges).toMatchObject([
      { operation: 'get_checkout', response: { status: 500 } },
    ]);
    await expect(fetch(at(behind))).rejects.toThrow();
  });

  test.each([
    [['4001'], 'Write each tap as PORT=URL'],
    [['4001=localhost:3000/ucp'], 'give the origin alone: http://localhost:3000'],
    [['4001=localhost:4001'], 'The tap would lead to itself.'],
    [['70000=localhost:3000'], 'A port is a whole number from 1 to 65535.'],
    [[], 'Give a port and the URL behind it'],
  ])('it refuses %j', async (pairs, message) => {
    expect(await seamline(['tap', ...pairs])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });

  test("a signal reaches the command once, and the command's output keeps clear of the JSON report", async () => {
    const script = `for (const name of ['SIGINT', 'SIGTERM'])
      process.on(name, () => { console.log('got', name); setTimeout(process.exit, 100, 5); });
      console.log('waiting'); setTimeout(() => {}, 30000);`;
    const pair = `${await freePort()}=${(await serve(() => [200, {}])).url}`;
    const args = [CLI, 'tap', pair, '--json', '--', process.execPath, '-e', script];
    const tap = spawn(process.execPath, args, { cwd: folderWith() });
    let stderr = '';
    tap.stderr.on('data', (chunk) => {
      stderr += chunk;
      if (String(chunk).includes('waiting')) tap.kill('SIGTERM');
    });
    const [stdout, [code]] = await Promise.all([text(tap.stdout), once(tap, 'close')]);
    expect([code, JSON.parse(stdout).ok, stderr.match(/got \w+/g)]).toEqual([1, false, ['got SIGTERM']]);
  });

  async function tapping(upstream, caller?) {
    const port = await freePort();
    const config = CONFIG_FORMAT.parse({ taps: { [port]: upstream } });
    return {
      url: at(port),
      ...(await judgeTaps({ config, catalogue: CATALOGUE, caller, onFinding: () => undefined })),
    };
  }

  test('signed requests and answers verify at the business and in the checks', async () => {
    const { urls, direct, shop, close } = await bareServices();
    const client = await ucpClient({ checkout: urls.checkout, direct, shop });
    onTestFinished(() => Promise.all([close(), client.close()]));
    const tap = await tapping(urls.checkout);
    await client.buy(tap.url);
    const { judgement, trace } = await tap.close();
    expect(errorsIn(judgement)).toEqual([]);
    for (const id of ['ucp/signature-verifies', 'ucp/digest-matches'])
      expect(judgement.checks).toContainEqual({ id, status: 'passed' });
    expect(trace.exchanges.find(({ operation }) => operation === 'create_checkout').from).toBe('assistant');
  });

  test("the buyer's visit to a continue_url cannot be seen, so their hand-over is untested", async () => {
    const escalated = { ucp: { version: '2026-04-08' }, id: '1', status: 'requires_escalation' };
    const checkout = await serve(() => [200, { ...escalated, continue_url: 'https://shop.example/go/1' }]);
    const tap = await tapping(checkout.url, 'assistant');
    const headers = { 'ucp-agent': `profile="${checkout.url}/platform"` };
    await fetch(`${tap.url}/checkout-sessions/1`, { headers });
    await fetch(`${tap.url}/checkout-sessions/1/complete`, { method: 'POST', headers, body: '{}' });
    const { checks } = (await tap.close()).judgement;
    expect(checks.find(({ id }) => id === 'ucp/escalation-handed-over').status).toBe('untested');
  });

  test('a checkout that is down gives 502 and a finding', async () => {
    const checkout = await serve(() => undefined);
    const tap = await tapping(checkout.url);
    checkout.close();
    const headers = { 'ucp-agent': `profile="${checkout.url}/platform"` };
    expect((await fetch(`${tap.url}/checkout-sessions/1`, { headers })).status).toBe(502);
    expect(errorsIn((await tap.close()).judgement)).toContainEqual([
      'handoff/request-answered',
      'checkout',
      'checkout',
      'caller',
    ]);
  });
});

describe('a tap in a run', () => {
  const steps = [
    { 'agent.send': 'create_checkout', with: { line_items: [{ item: { id: 'HAM-16' }, quantity: 2 }] } },
    { 'agent.send': 'complete_checkout' },
  ];

  async function run({ port, checkout, agent }, scenario = {}, ...flags) {
    const config = {
      targets: { agent: agent.url, checkout: checkout.url },
      taps: { [port]: checkout.url },
      shop: { item: 'HAM-16', payment: { approved: KORT } },
    };
    const folder = folderWith({
      'seamline.yaml': stringify(config),
      'buy.yaml': stringify({ name: 'Buying', steps, ...scenario }),
    });
    const { stdout, stderr } = await seamline(['run', 'buy.yaml', '--allow-orders', '--json', ...flags], folder);
    expect(stdout, stderr).toContain('"runs"');
    return JSON.parse(stdout).runs;
  }

  test('a fault on the hop of an agent that calls past the tap says so', async () => {
    const checkout = await ironmonger();
    const agent = await clerk(checkout.url, { actions: true });
    const folder = folderWith({ 'buy.yaml': stringify({ name: 'Buying', steps: steps.slice(0, 1) }) });
    const flags = ['--agent', agent.url, '--allow-orders', '--fault', 'reset:agent-checkout:create_checkout'];
    const { code, stderr } = await seamline(['run', 'buy.yaml', ...flags], folder);
    expect([code, stderr]).toEqual([3, expect.stringContaining('Point the agent at a port under "taps"')]);
  });

  test.each(BUGS)('with a bug in the %s, it blames that', async (bug, errors) => {
    expect(errorsIn((await run(await services(bug)))[0])).toEqual(errors);
  });

  test("each run has its own calls, and the assistant's call through the port is there once", async () => {
    const scenario = {
      steps: [steps[0], { ...steps[0], 'agent.send': undefined, 'checkout.call': 'create_checkout' }],
    };
    const runs = await run(await services(), scenario, '--repeat', '3', '--workers', '3');
    const creates = ({ exchanges }) =>
      exchanges.filter(({ operation }) => operation === 'create_checkout').map(({ from, to }) => `${from} ${to}`);
    expect(runs.map(creates)).toEqual(Array(3).fill(['assistant agent', 'agent checkout', 'assistant checkout']));
  });

  test('the API sees the hop too, and lets no second testbed take it away', async () => {
    const { port, checkout, agent } = await services('agent');
    const config = { targets: { agent: agent.url, checkout: checkout.url }, taps: { [port]: checkout.url } };
    const folder = folderWith({ 'seamline.yaml': stringify({ ...config, shop: { item: 'HAM-16' } }) });
    const options = { config: join(folder, 'seamline.yaml'), allowOrders: true };
    await (await startSeamline(options)).close();
    const api = await startSeamline(options);
    onTestFinished(api.close);
    await expect(startSeamline(options)).rejects.toThrow(`The tap on port ${port} serves one testbed at a time.`);
    await api.step(steps[0]);
    expect(errorsIn(await api.judge())).toEqual([['handoff/items-preserved', 'agent', 'agent', 'checkout']]);
  });

  test('a fault acts on the hop', async () => {
    const sound = await services();
    const [faulty] = await run(sound, {}, '--fault', 'quantity-changed');
    expect(errorsIn(faulty)).toEqual([['handoff/items-preserved', 'agent', 'agent', 'checkout']]);
    expect([...sound.checkout.sessions.values()].at(-1).line_items[0].quantity).not.toBe(2);
  });
});
