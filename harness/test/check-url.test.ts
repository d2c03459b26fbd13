import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, launched, reportIn, seamline } from './cli.ts';
import { clerk } from './stand-ins/clerk.ts';
import { ironmonger, KORT } from './stand-ins/ironmonger.ts';
import { freePort, json, serve } from './stand-ins/serve.ts';
import { SHOPFRONT_TOOLS, shopfront } from './stand-ins/shopfront.ts';

const OPEN = `steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "\${shop.item}" }, quantity: 1 }] }
`;
const PAYMENT = `shop: { payment: { approved: ${JSON.stringify(KORT)} } }\n`;

const hostile = (timeout) => ({
  hangs: [() => {}, `gave no answer within ${timeout} ms`],
  drips: [
    (outgoing) => {
      const timer = setInterval(() => outgoing.write(' '), 20);
      outgoing.on('close', () => clearInterval(timer));
    },
    `gave no answer within ${timeout} ms`,
  ],
  floods: [(outgoing) => outgoing.end(Buffer.alloc(5 * 2 ** 20, ' ')), 'sent more than the limit of 4194304 bytes'],
  nests: [(outgoing) => outgoing.end('{"ucp":'.repeat(50_000)), 'sent JSON nested deeper than the limit of 128 levels'],
  'hangs up': [(outgoing) => outgoing.destroy(), 'closed the connection before the answer was whole'],
});

describe('a URL that offers nothing', () => {
  test.each([
    ...Object.entries(hostile(600)).map(([name, [behave, why]]) => [name, behave, why]),
    [
      'redirects in a loop',
      (outgoing) => outgoing.writeHead(302, { location: '/again' }).end(),
      'redirects in a loop, or more than 5 times',
    ],
    ['answers HTML', (outgoing) => outgoing.end('<h1>Welcome</h1>'), 'answered HTML, not a UCP profile'],
  ])('because it %s gets one message and exit code 3', async (_, behave, why) => {
    const { url } = await serve((_request, outgoing) => void behave(outgoing));
    const { code, stderr } = await seamline(['check', url, '--as', 'checkout', '--timeout', '600']);
    expect([code, stderr]).toEqual([3, `Found no checkout at ${url}/.\n  ${url}/.well-known/ucp  ${why}\n`]);
  });

  test('because it is down is told with each place that was tried', async () => {
    const { code, stderr } = await seamline(['check', `127.0.0.1:${await freePort()}`]);
    expect([code, stderr.match(/refused the connection/g)?.length]).toEqual([3, 3]);
  });
});

test.each(Object.entries(hostile(1500)))('a business whose endpoint %s gets a finding', async (_, [behave, why]) => {
  const intercept = ({ path }, outgoing) => path.endsWith('/checkout-sessions') && { answered: behave(outgoing) };
  const { url } = await ironmonger({ intercept });
  const args = ['check', url, '--probe', './open.yaml', '--timeout', '1500', '--json'];
  const { code, stdout, stderr } = await seamline(args, folderWith({ 'open.yaml': OPEN }));
  const errors = JSON.parse(stdout)
    .runs.flatMap(({ findings }) => findings)
    .filter(({ level }) => level === 'error');
  expect([code, stderr]).toEqual([1, '']);
  expect(errors.map(({ check, message }) => [check, message])).toEqual([
    ['handoff/request-answered', `Asked for create_checkout, the checkout ${why}.`],
  ]);
});

test('a business that crashes on every new checkout does not pass', async () => {
  const { url } = await ironmonger({ intercept: ({ path }) => path.endsWith('/checkout-sessions') && [500, {}] });
  const { code, stdout } = await seamline(['check', url, '--probe', 'ucp/lifecycle']);
  expect([code, stdout.match(/^✗ \S+/gm)]).toEqual([1, ['✗ ucp/operations-served']]);
});

test('a URL gives the same result without a scheme, with a slash, and with the well-known path', async () => {
  const { url } = await ironmonger();
  const typed = [url.replace('http://', ''), `${url}/`, `${url}/.well-known/ucp`, `${url}/.well-known/ucp/`];
  for (const one of typed) {
    const { code, stdout } = await seamline(['check', one, '--probe', 'ucp/discovery', '--json']);
    expect([code, JSON.parse(stdout).found[0]]).toEqual([
      0,
      {
        party: 'checkout',
        present: true,
        url: `${url}/.well-known/ucp`,
        summary: 'UCP 2026-04-08; rest; 3 capabilities; item HAM-16',
      },
    ]);
  }
});

test("a business that cannot fetch the assistant's profile gets one set-up message", async () => {
  const intercept = ({ headers }) =>
    headers['ucp-agent'] && [424, { code: 'profile_unreachable', content: 'No route' }];
  const { url, requests } = await ironmonger({ intercept });
  const { code, stdout, stderr } = await seamline(['check', url]);
  expect([code, requests.filter(({ headers }) => headers['ucp-agent']).length]).toEqual([3, 1]);
  expect(stdout).toContain('0 errors, 0 warnings');
  expect(stderr).toMatch(
    /^The business cannot use the assistant's profile .* 424 profile_unreachable\.\n.*assistant\.profileUrl\.\n$/,
  );
});

test('a page is judged although one of its images never arrives', async () => {
  const script = "document.modelContext?.registerTool({ name: 'hej', description: 'Greets.', execute: () => 'Hej' })";
  const { url } = await serve(({ path }) => path === '/' && [200, `<img src="/never"><script>${script}</script>`]);
  const { stdout } = await seamline(['check', url, '--as', 'page', '--probe', 'webmcp/discovery', '--json']);
  expect(JSON.parse(stdout).found).toEqual([
    {
      party: 'page',
      url: `${url}/`,
      present: true,
      summary: '1 WebMCP tool; native WebMCP forced on; no origin-trial token for visitors',
    },
  ]);
});

test('a profile behind a redirect is a finding, and the business is still probed', async () => {
  const shop = await ironmonger();
  const front = await serve(({ path }) => [301, {}, { location: shop.url + path }]);
  const { stdout } = await seamline(['check', front.url, '--probe', 'ucp/discovery', '--json']);
  const { found, runs } = JSON.parse(stdout);
  expect(found[0].summary).toContain('item HAM-16');
  expect(runs[0].findings.map(({ check }) => check)).toEqual(['ucp/profile-not-redirected']);
});

test('a credential does not follow a redirect to another origin', async () => {
  const shop = await ironmonger();
  const front = await serve(({ path }) => [302, {}, { location: shop.url + path }]);
  const folder = folderWith({ 'seamline.yaml': `headers: { "${front.url}": { X-Gate: sesame-1234 } }` });
  await seamline(['check', front.url, '--probe', 'ucp/discovery'], folder);
  const seen = ({ requests }) => [...new Set(requests.map(({ headers }) => headers['x-gate']))];
  expect([seen(front), seen(shop)]).toEqual([['sesame-1234'], [undefined]]);
});

describe('by default', () => {
  test('a business sees no completion from any probe or journey, and keeps no open checkout', async () => {
    const shop = await ironmonger();
    const folder = folderWith({ 'seamline.yaml': PAYMENT });
    await seamline(['check', shop.url], folder);
    const { stdout } = await seamline(['run', 'purchase', 'journeys', '--checkout', shop.url], folder);
    expect(stdout).toContain('It places an order. Pass --allow-orders.');
    expect(shop.requests.filter(({ path }) => path.includes('complete'))).toEqual([]);
    expect([...new Set([...shop.sessions.values()].map(({ status }) => status))]).toEqual(['canceled']);
  });

  test('a raw request cannot complete either, and its run is untested', async () => {
    const shop = await ironmonger();
    const raw = `${OPEN}    save: { id: $.id }\n  - http.send: POST\n    path: /checkout-sessions/\${id}/%63omplete\n`;
    const args = ['run', 'raw.yaml', '--checkout', shop.url, '--json', '--fail-on', 'untested'];
    const { code, stdout } = await seamline(args, folderWith({ 'raw.yaml': raw }));
    expect([code, JSON.parse(stdout).runs[0].untested.reason]).toEqual([1, 'It places an order. Pass --allow-orders.']);
    expect(shop.requests.filter(({ path }) => path.includes('omplete'))).toEqual([]);
  });

  test('an agent gets no content, and with allow.message that message alone', async () => {
    const agent = await clerk('http://127.0.0.1:9');
    const said = () => [
      ...new Set(
        agent.requests
          .flatMap(({ text }) => json(text)?.params?.message?.parts ?? [])
          .flatMap((part) => part.text || part.data || part.url || part.raw || []),
      ),
    ];
    const send = (text) =>
      `  - { http.send: POST, to: agent, with: { jsonrpc: "2.0", id: 1, method: SendMessage, params: { message: { messageId: m, role: ROLE_USER, parts: [{ text: ${text} }] } } } }\n`;
    const talk = `steps:\n${send('Hej')}${send('Buy it')}`;
    await seamline(['check', agent.url]);
    await seamline(['run', 'talk.yaml', 'journeys', '--agent', agent.url], folderWith({ 'talk.yaml': talk }));
    expect(said()).toEqual([]);
    await seamline(
      ['run', 'talk.yaml', '--agent', agent.url],
      folderWith({ 'talk.yaml': talk, 'seamline.yaml': 'allow: { message: Hej }' }),
    );
    expect(said()).toEqual(['Hej']);
  });

  test('a page has only its read-only tools called, and those that allow.tools names', async () => {
    const page = await shopfront();
    const steps =
      'steps:\n  - { page.call: hitta }\n  - { page.call: lagg_i_korg, with: { sku: a, antal: 1 } }\n  - { page.call: till_kassan }';
    const run = (config) =>
      seamline(['run', 's.yaml', '--page', page.url], folderWith({ 's.yaml': steps, 'seamline.yaml': config }));
    expect((await run(SHOPFRONT_TOOLS)).stdout).toContain('The tool lagg_i_korg is not marked read-only.');
    expect((await run('allow: { tools: [lagg_i_korg] }')).stdout).toContain(
      'The tool till_kassan is not marked read-only.',
    );
    await seamline(['check', page.url]);
    expect(page.called.filter((name) => name !== 'hitta')).toEqual([]);
  });
});

test.skipIf(process.platform === 'win32')('Ctrl-C keeps the report of what has run', async () => {
  const intercept = ({ method, path }) =>
    method === 'POST' && path.endsWith('/checkout-sessions') && !child.kill('SIGINT');
  const shop = await ironmonger({ intercept });
  const folder = folderWith({ 'a.yaml': OPEN, 'b.yaml': OPEN, 'c.yaml': OPEN });
  const child = launched(['check', shop.url, '--probe', './a.yaml,./b.yaml,./c.yaml', '--workers', '1'], folder);
  const [code] = await once(child, 'close');
  const { ok, interruption, runs } = reportIn(folder);
  expect([code, ok, interruption, runs.map(({ name }) => name)]).toEqual([3, false, 'Interrupted.', ['a.yaml']]);
  expect([...shop.sessions.values()].map(({ status }) => status)).toEqual(['canceled']);
});

test('init writes a config and a scenario that pass, keeps the key from git, and overwrites nothing', async () => {
  const shop = await ironmonger();
  const folder = folderWith();
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  expect((await seamline(['init', shop.url], folder)).code).toBe(0);
  expect(read('seamline.yaml')).toContain('item: "HAM-16"');
  expect(read('seamline/private/.gitignore')).toBe('*\n');
  expect(read('seamline/profile.json')).not.toContain('"d"');
  expect((await seamline(['init', shop.url], folder)).code).toBe(2);

  const host = await serve(() => [200, JSON.parse(read('seamline/profile.json'))]);
  const hosted = read('seamline.yaml').replace(/# profileUrl: \S+/, `profileUrl: ${host.url}/p.json`);
  const files = {
    'seamline.yaml': hosted,
    'first.yaml': read('seamline/first.yaml'),
    'seamline/private/assistant-key.json': read('seamline/private/assistant-key.json'),
  };
  expect((await seamline(['run', 'first.yaml'], folderWith(files))).code).toBe(0);
  const { headers } = shop.requests.findLast(({ method }) => method === 'PUT');
  expect(headers['ucp-agent']).toBe(`profile="${host.url}/p.json"`);
  expect(headers['signature-input']).toContain(
    `keyid="${JSON.parse(read('seamline/profile.json')).signing_keys[0].kid}"`,
  );
});
