import { StdioClientTransport as ModernStdioTransport } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { request } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { serveBridge } from '../src/run/bridge/http.ts';
import { SAMPLE_SHOP } from '../src/testbed/sample.ts';
import { bed } from './bed.ts';
import { CLI, folderWith, reportIn } from './cli.ts';
import { MCP_VERSIONS, officialClient, pinnedClient } from './mcp-clients.ts';

async function connect(args) {
  const cwd = folderWith();
  const client = new Client({ name: 'test', version: '1' });
  const seen = { changes: 0, errors: [] };
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => void seen.changes++);
  // Anything on standard output that is not protocol ends up here.
  client.onerror = (error) => seen.errors.push(error);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'mcp', '--timeout', '50000', ...args],
    cwd,
    env: process.env,
    stderr: 'ignore',
  });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return {
    cwd,
    seen,
    use: (name, input = {}) => client.callTool({ name, arguments: input }),
    names: async () => (await client.listTools()).tools.map(({ name }) => name).sort(),
    async stop() {
      const ended = new Promise((resolve) => {
        client.onclose = resolve;
      });
      // On Windows a signal would kill it outright, and it is told to stop by the end of its input.
      if (process.platform === 'win32') await client.close();
      else process.kill(transport.pid, 'SIGINT');
      await ended;
    },
  };
}

test("the MCP SDK's client buys through the bridge, and sees the tools change with the route", async () => {
  const { cwd, seen, use, names, stop } = await connect(['--case', 'page/purchase', '--out', 'out']);
  expect(await names()).toEqual([
    'add_to_cart',
    'begin_checkout',
    'get_order',
    'get_product',
    'search_products',
    'view_cart',
  ]);
  await use('add_to_cart', { item: 'mug-blue', quantity: 2 });
  expect(seen.changes).toBe(0);
  await use('begin_checkout');
  expect(seen.changes).toBeGreaterThan(0);
  await expect
    .poll(names, { timeout: 30_000 })
    .toEqual(['choose_shipping', 'get_checkout', 'get_order', 'place_order', 'set_delivery', 'view_cart']);
  await use('set_delivery', { ...SAMPLE_SHOP.buyer, ...SAMPLE_SHOP.address });
  const { structuredContent: order } = await use('place_order');
  expect([order.via, order.line_items[0].item.id, order.line_items[0].quantity]).toEqual(['agent', 'mug-blue', 2]);

  await stop();
  const [run] = reportIn(cwd, 'out').runs;
  const calls = run.exchanges.filter(({ kind }) => kind === 'tool').map(({ operation }) => operation);
  expect(calls).toEqual(['add_to_cart', 'begin_checkout', 'set_delivery', 'place_order']);
  expect([run.findings, seen.errors]).toEqual([[], []]);
});

test('without a case that says so, the buyer approves nothing', async () => {
  const { use } = await connect([]);
  await use('add_to_cart', { item: 'mug-blue' });
  const { isError, structuredContent } = await use('begin_checkout');
  expect([isError, structuredContent.error]).toEqual([true, 'The buyer declined. Nothing was changed.']);
});

test("on someone else's page only the tools that read are called", async () => {
  const { testbed } = await bed();
  const { use } = await connect([testbed.urls.page]);
  expect((await use('search_products', { query: 'whisk' })).structuredContent.products[0].id).toBe('matcha-whisk');
  const { isError, content } = await use('add_to_cart', { item: 'mug-blue' });
  expect([isError, content[0].text]).toEqual([
    true,
    'The tool add_to_cart is not marked read-only. Add it to allow.tools, or pass --allow-orders.',
  ]);
  expect(testbed.trace().exchanges.filter(({ operation }) => operation === 'create_cart')).toEqual([]);
});

test('over stdio a client of 2026-07-28 calls the tools, and hears when they change', async () => {
  let names = [];
  const onChanged = (_, tools) => {
    names = tools.map(({ name }) => name);
  };
  const client = pinnedClient({ listChanged: { tools: { onChanged } } });
  const args = [CLI, 'mcp', '--timeout', '50000', '--case', 'page/purchase'];
  await client.connect(
    new ModernStdioTransport({
      command: process.execPath,
      args,
      cwd: folderWith(),
      env: process.env,
      stderr: 'ignore',
    }),
  );
  onTestFinished(() => client.close());
  await client.callTool({ name: 'add_to_cart', arguments: { item: 'mug-blue' } });
  await client.callTool({ name: 'begin_checkout', arguments: {} });
  await expect.poll(() => names, { timeout: 30_000 }).toContain('place_order');
});

test.each(MCP_VERSIONS)('over HTTP a client of %s calls the tools, and hears when they change', async (version) => {
  const listeners = new Set();
  let offered = 'open';
  const { url, close } = await serveBridge({
    page: {
      list: async () => [{ name: offered, description: '', inputSchema: { required: 3 }, hints: {} }],
      async call(_, input) {
        offered = 'shut';
        for (const listener of listeners) listener();
        return { status: 'completed', output: input };
      },
      watch(listener) {
        listeners.add(listener);
        return () => listeners.delete(listener);
      },
    },
  });
  onTestFinished(close);
  const heard = [];
  const onChanged = (_, tools) => heard.push(tools[0].name);
  const client = await officialClient(version, `${url}/mcp`, { listChanged: { tools: { onChanged, debounceMs: 0 } } });
  expect((await client.listTools()).tools).toMatchObject([{ name: 'open', inputSchema: { type: 'object' } }]);
  expect((await client.callTool({ name: 'open', arguments: { door: 2 } })).structuredContent).toEqual({ door: 2 });
  await expect.poll(() => heard, { timeout: 30_000 }).toEqual(['shut']);
});

test('over HTTP the bridge refuses other origins and unknown host names', async () => {
  const { url, close } = await serveBridge({
    page: { list: async () => [], call: async () => ({ status: 'completed' }) },
  });
  onTestFinished(close);
  const { port } = new URL(url);
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  async function statusWith(given) {
    const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...given };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params });
    const answer = await request(`${url}/mcp`, { method: 'POST', headers, body });
    await answer.body.dump();
    return answer.statusCode;
  }
  const allowed = [{}, { origin: url }, { host: `localhost:${port}` }];
  const refused = [
    { origin: 'https://elsewhere.example' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { host: `rebound.example:${port}` },
  ];
  expect(await Promise.all([...allowed, ...refused].map(statusWith))).toEqual([200, 200, 200, 403, 403, 403, 403]);
});
