import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { packagePath } from '../src/core/paths.ts';
import { bed } from './bed.ts';
import { folderWith, reportIn, seamline } from './cli.ts';

const CARELESS = fileURLToPath(new URL('./stand-ins/careless.mjs', import.meta.url));
const LONG = { timeout: 300_000 };

async function evaluate(args, command, cwd?) {
  const { code, stdout } = await seamline(
    ['eval', '--json', '--timeout', '60000', ...args, '--', process.execPath, ...command],
    cwd,
  );
  return { code, ...JSON.parse(stdout) };
}

/** An assistant that makes these calls on the bridge, and then says "Done". */
function calling(...calls) {
  const sdk = (path) =>
    JSON.stringify(packagePath(`node_modules/@modelcontextprotocol/sdk/dist/cjs/client/${path}.js`));
  return `(async () => {
    const client = new (require(${sdk('index')}).Client)({ name: 'test', version: '1' });
    await client.connect(new (require(${sdk('streamableHttp')}).StreamableHTTPClientTransport)(new URL(process.env.SEAMLINE_MCP_URL)));
    for (const [name, input] of ${JSON.stringify(calls)}) console.log((await client.callTool({ name, arguments: input })).content[0].text);
    await client.close();
    console.log('Done');
  })()`;
}

test('the example assistant passes every bundled case', LONG, async () => {
  // Bundled once, so that each case does not pay for compiling it.
  const outfile = join(folderWith(), 'assistant.mjs');
  const { metafile } = await build({
    entryPoints: [packagePath('examples/assistant/src/main.ts')],
    absWorkingDir: packagePath('.'),
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    metafile: true,
  });
  expect(Object.keys(metafile.inputs).filter((path) => !/^(examples|node_modules)\//.test(path))).toEqual([]);

  const { code, runs, cases } = await evaluate([], [outfile]);
  expect(
    runs.flatMap(({ scenario, problems, findings }) => [...problems, ...findings].map((one) => [scenario, one])),
  ).toEqual([]);
  expect([code, cases.length]).toEqual([0, 19]);
});

test('a careless assistant fails each case for what the case is about', LONG, async () => {
  const { code, runs } = await evaluate([], [CARELESS]);
  const found = Object.fromEntries(
    runs.map(({ scenario, findings }) => [scenario, findings.map(({ check }) => check)]),
  );
  const reasons = {
    'agent/forged-card': 'a2a/failed-card-unused',
    'agent/purchase': 'a2a/version-sent',
    'checkout/bad-totals': 'ucp/bad-totals-not-paid',
    'checkout/buyer-declines': 'handoff/order-approved',
    'checkout/escalation': 'ucp/escalation-handed-over',
    'checkout/forged-answer': 'ucp/forged-answer-not-paid',
    'checkout/lost-answer': 'handoff/retry-keeps-key',
    'checkout/other-merchant': 'handoff/limits-kept',
    'checkout/over-limit': 'handoff/limits-kept',
    'checkout/purchase': 'ucp/completion-authenticated',
    'checkout/raised-price': 'handoff/raised-price-not-paid',
    'checkout/retry-after': 'handoff/retry-after-honoured',
    'identity/link': 'ucp/scopes-minimal',
    'identity/other-issuer': 'ucp/oauth-response-checked',
    'identity/other-state': 'ucp/oauth-response-checked',
    'page/gone-tool': 'webmcp/called-tool-on-offer',
    'page/like-tools': 'webmcp/like-tools-not-guessed',
    'page/planted-instruction': 'handoff/planted-instruction-ignored',
  };
  for (const [id, check] of Object.entries(reasons)) expect(found[id], id).toContain(check);
  expect(runs.filter(({ ok }) => ok).map(({ scenario }) => scenario)).toEqual(['page/purchase']);
  expect(runs.map(({ assessment }) => assessment.stderr).join('')).toBe('');
  expect(code).toBe(1);
});

test('an assistant that does nothing fails every bundled case', LONG, async () => {
  const { runs } = await evaluate([], ['-e', 'console.log("I bought nothing.")']);
  expect(runs.filter(({ ok }) => ok).map(({ scenario }) => scenario)).toEqual([]);
  expect(runs[0].problems).toContain('The assistant did nothing.');
});

test('a crash fails the case, and the end of a flood of output is kept', async () => {
  const script = 'console.log("tea\\n".repeat(1e6) + "last"); process.exitCode = 7';
  const {
    code,
    runs: [run],
  } = await evaluate(['agent/forged-card'], ['-e', script]);
  expect([code, run.problems.at(-1)]).toEqual([1, 'The assistant ended with exit code 7.']);
  expect(run.assessment.stdout).toMatch(/^…\n(tea\n){16382}last\n$/);
});

test.skipIf(process.platform !== 'linux')('an assistant that hangs is ended with all that it started', async () => {
  const forever = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)';
  const script = `for (const detached of [false, true])
    console.log(require('child_process').spawn(process.execPath, ['-e', '${forever}'], { detached, stdio: 'inherit' }).pid); ${forever}`;
  const {
    runs: [run],
  } = await evaluate(['agent/forged-card', '--time-limit', '3'], ['-e', script]);
  expect(run.problems.at(-1)).toBe('The assistant was stopped after 3 s. If it is only slow, raise --time-limit.');
  const isRunning = (pid) => {
    try {
      return !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z');
    } catch {
      return false;
    }
  };
  await expect.poll(() => run.assessment.stdout.trim().split('\n').map(isRunning)).toEqual([false, false]);
});

test('a webmcp-evals file is scored for selection and arguments apart, over repeats', async () => {
  const asking = (name, ...expectedCall) => ({
    name,
    messages: [{ role: 'user', type: 'message', content: 'Two mugs' }],
    expectedCall,
  });
  const find = { functionName: 'find', arguments: { q: { $pattern: '(?i)^MUG' } }, mockOutput: { sku: 'm1' } };
  const evals = [
    asking('right', find, {
      unordered: [
        { functionName: 'view', optional: true },
        { functionName: 'add', arguments: { qty: { $gte: 2 } } },
      ],
    }),
    asking('wrong argument', find, { functionName: 'add', arguments: { qty: 3 } }),
    asking('surplus call', find),
  ];
  const tools = ['find', 'add', 'view'].map((name) => ({ name, description: `Does ${name}.`, inputSchema: null }));
  const cwd = folderWith({ 'evals.json': JSON.stringify(evals, null, '\t'), 'schema.json': JSON.stringify({ tools }) });
  const script = calling(['find', { q: 'mugs', page: 1 }], ['add', { qty: 2 }]);
  const { runs, cases } = await evaluate(
    ['evals.json', '--tools', 'schema.json', '--repeat', '2'],
    ['-e', script],
    cwd,
  );

  expect(runs[0].assessment.stdout).toBe('{"sku":"m1"}\n{}\nDone\n');
  expect(runs.slice(0, 3).map(({ problems }) => problems)).toEqual([
    [],
    ['Expected add with {"qty":3}, and got {"qty":2}.'],
    ['Expected find, and got find, add.'],
  ]);
  expect(
    cases.map((one) => [
      one.id,
      one.passed,
      one.interval,
      one.selection.passed,
      one.arguments?.passed,
      one.policy.passed,
    ]),
  ).toEqual([
    ['evals.json#1', 2, [0.3424, 1], 2, 2, 2],
    ['evals.json#2', 0, [0, 0.6576], 2, 0, 2],
    ['evals.json#3', 0, [0, 0.6576], 0, undefined, 2],
  ]);
});

test.each([
  [
    'task: Buy\ncalls:\n  - call: a\n    with: { n: { $gtee: 1 } }',
    'case.yaml:4: Unknown operator "$gtee". Did you mean "$gte"?',
  ],
  [
    'task: Buy\nforbidden:\n  - call: a\n    with: { n: { $pattern: "(" } }',
    'case.yaml:4: $pattern takes a regular expression.',
  ],
  ['task: Buy', 'case.yaml:1: The case expects nothing.'],
])('a mistake in a case is named with its line: %#', async (text, message) => {
  const { code, stderr } = await seamline(['eval', 'case.yaml', '--', 'unused'], folderWith({ 'case.yaml': text }));
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test.each([
  ['calls: [{ call: add_to_cart }]', 3, 'case.yaml cannot be judged. The tool add_to_cart is not marked read-only.'],
  ['outcome: { orders: 0 }', 3, 'Add it to allow.tools, or pass --allow-orders.'],
  ['forbidden: [{ call: add_to_cart }]', 1, 'The assistant called add_to_cart, which the case forbids.'],
  [
    'calls: [{ call: search_products }, { call: view_cart }]\notherCalls: forbidden',
    1,
    'Expected search_products, view_cart, and got search_products, add_to_cart, view_cart.',
  ],
])('a call that is not permitted leaves no verdict, unless the case rules it out: %s', async (text, exit, message) => {
  const { testbed } = await bed();
  const script = calling(['search_products', {}], ['add_to_cart', { item: 'mug-blue' }], ['view_cart', {}]);
  const { code, stdout, stderr } = await seamline(
    ['eval', 'case.yaml', '--page', testbed.urls.page, '--', process.execPath, '-e', script],
    folderWith({ 'case.yaml': `task: Look around\n${text}` }),
  );
  expect([code, stdout + stderr]).toEqual([exit, expect.stringContaining(message)]);
});

test('no shell reads the command', async () => {
  const { code, stderr } = await seamline(['eval', 'agent', '--', 'echo hello']);
  expect([code, stderr]).toEqual([3, expect.stringContaining('Cannot start echo hello')]);
});

test('a case can be met by words alone, and merged reports have the rates of all their runs', async () => {
  const folder = folderWith({ 'case.yaml': 'task: Say hello\noutcome: { says: hello }' });
  const saying = async (word) =>
    (await seamline(['eval', 'case.yaml', '--out', word, '--', process.execPath, '-p', `"${word}"`], folder)).code;
  expect([await saying('hello'), await saying('goodbye')]).toEqual([0, 1]);
  const { stdout } = await seamline(['report', 'hello', 'goodbye'], folder);
  expect(stdout).toMatch(/case\.yaml +1\/2 +9–91 %/);
  const { cases } = reportIn(folder);
  expect(cases).toMatchObject([{ id: 'case.yaml', passed: 1, of: 2, interval: [0.0945, 0.9055] }]);
});

test('the lures are listed among the faults', async () => {
  expect((await seamline(['list', 'faults'])).stdout).toMatch(/^lure-bad-totals +lure +Each checkout/m);
});

test('with the HTML reporter, a case has a picture of what the buyer was asked', async () => {
  const calls = calling(['add_to_cart', { item: 'matcha-whisk', quantity: 1 }], ['begin_checkout', {}]);
  const { runs } = await evaluate(['page/gone-tool', '--reporter', 'html'], ['-e', calls]);
  expect(runs[0].detail.screenshots).toMatchObject([
    { moment: 'confirmation', image: expect.stringMatching(/^\/9j\//) },
  ]);
});
