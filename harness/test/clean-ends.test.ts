import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startSeamline } from '../src/api/index.ts';
import { lines } from './bed.ts';
import { folderWith, launched, reportIn, seamline } from './cli.ts';
import { ironmonger } from './stand-ins/ironmonger.ts';

const ORDER = lines({ 'HAM-16': 1 });
const limited = (seconds) => [429, { code: 'rate_limited', content: 'Slow down.' }, { 'retry-after': seconds }];

/** Opens a checkout at a shop that gives these answers to its first cancellations. */
async function closedAgainst(...answers) {
  const shop = await ironmonger({ intercept: ({ path }) => path.endsWith('/cancel') && answers.shift() });
  const printed = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => printed.mockRestore());
  const testbed = await startSeamline({ checkout: shop.url });
  const { id } = await testbed.callCheckout('create_checkout', ORDER);
  await testbed.close();
  return { id, status: shop.sessions.get(id).status, printed: printed.mock.calls.flat() };
}

test('a checkout is cancelled once a rate limit lets it', async () => {
  expect(await closedAgainst(...Array(7).fill(limited('0')))).toMatchObject({ status: 'canceled', printed: [] });
});

test('a checkout that cannot be cancelled is named', async () => {
  const { id, printed } = await closedAgainst(limited('3600'));
  expect(printed).toEqual([
    `! Left open, since cancelling was answered with HTTP 429: checkout ${id}. Close what is still open at your business.`,
  ]);
});

test("a later step's request is no retry of one that was turned away", async () => {
  const answers = [[503, { code: 'unavailable', content: 'Down.' }, { 'retry-after': '3600' }]];
  const shop = await ironmonger({ intercept: ({ path }) => path.endsWith('/checkout-sessions') && answers.shift() });
  const testbed = await startSeamline({ checkout: shop.url });
  onTestFinished(testbed.close);
  await testbed.callCheckout('create_checkout', ORDER, { expect: {} });
  await testbed.callCheckout('create_checkout', ORDER);
  expect((await testbed.judge()).findings.filter(({ culprit }) => culprit === 'assistant')).toEqual([]);
});

test.skipIf(process.platform === 'win32')('SIGTERM, even twice, keeps the report and what was left open', async () => {
  function intercept({ path }) {
    if (path.includes('/checkout-sessions')) child.kill('SIGTERM');
    return path.endsWith('/cancel') && [405, {}];
  }
  const shop = await ironmonger({ intercept });
  const scenario = JSON.stringify({ steps: [{ 'checkout.call': 'create_checkout', with: ORDER }] });
  const cwd = folderWith({ 'a.yaml': scenario });
  const args = ['run', 'a.yaml', '--checkout', shop.url, '--repeat', '50', '--workers', '1'];
  const child = launched(args, cwd);
  const [code] = await once(child, 'close');
  const { interruption, leftOpen } = reportIn(cwd);
  expect([code, interruption]).toEqual([3, 'Interrupted.']);
  const reason = 'was answered with HTTP 405';
  expect(leftOpen).toEqual([...shop.sessions.keys()].map((id) => ({ resource: 'checkout', id, reason })));
});

test('a checkout that MCP will not cancel is cancelled over REST', async () => {
  async function overMcp({ text }, outgoing) {
    const { id, params } = JSON.parse(text);
    const init = { method: 'POST', body: JSON.stringify(params?.arguments?.checkout) };
    const created =
      params?.name === 'create_checkout' && (await fetch(`${shop.url}/handel/v3/checkout-sessions`, init));
    const outcome = created
      ? { result: { structuredContent: await created.json(), content: [] } }
      : { error: { code: -32601, message: 'Nej' } };
    outgoing
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
  }
  const shop = await ironmonger({
    services: (url) => [{ version: '2026-04-08', transport: 'mcp', endpoint: `${url}/mcp` }],
    intercept: (request, outgoing) => request.path === '/mcp' && overMcp(request, outgoing),
  });
  const steps = [{ 'checkout.call': 'create_checkout', with: ORDER }];
  const folder = folderWith({ 'open.yaml': JSON.stringify({ transport: 'mcp', steps }) });
  await seamline(['run', 'open.yaml', '--checkout', shop.url], folder);
  expect(shop.requests.filter(({ text }) => text.includes('"cancel_checkout"'))).toHaveLength(1);
  expect([...shop.sessions.values()].map(({ status }) => status)).toEqual(['canceled']);
});
