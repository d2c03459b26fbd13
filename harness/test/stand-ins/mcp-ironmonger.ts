import { randomUUID } from 'node:crypto';
import { McpServer as LegacyServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { createMcpHandler, inputRequired, McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { ironmonger } from './ironmonger.ts';
import { json, serve } from './serve.ts';

const ROUTES = {
  search_catalog: 'POST /catalog/search',
  create_checkout: 'POST /checkout-sessions',
  get_checkout: 'GET /checkout-sessions/ID',
  update_checkout: 'PUT /checkout-sessions/ID',
  complete_checkout: 'POST /checkout-sessions/ID/complete',
  cancel_checkout: 'POST /checkout-sessions/ID/cancel',
  get_order: 'GET /orders/ID',
};
const INFO = { name: 'järnhandel', version: '3' };

function withTools(server, call) {
  const inputSchema = z.looseObject({ id: z.string().meta({ 'x-mcp-header': 'Kassa' }).optional() });
  for (const name of Object.keys(ROUTES))
    server.registerTool(name, { inputSchema, outputSchema: z.looseObject({}) }, (given, { mcpReq }) =>
      // From 2026-07-28 on, a server may take two round trips over a call.
      mcpReq && name === 'complete_checkout' && mcpReq.requestState() !== 'kontrollerad'
        ? inputRequired({ requestState: 'kontrollerad' })
        : call(name, given),
    );
  return server;
}

const SERVERS = {
  'only 2026-07-28': (call) => createMcpHandler(() => withTools(new McpServer(INFO), call), { legacy: 'reject' }).fetch,

  'only 2025-11-25, with sessions': (call, sessions) => async (request) => {
    const id = request.headers.get('mcp-session-id');
    if (id) return sessions.get(id)?.handleRequest(request) ?? new Response('Okänd session', { status: 404 });
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (opened) => void sessions.set(opened, transport),
    });
    await withTools(new LegacyServer(INFO), call).connect(transport);
    return transport.handleRequest(request);
  },

  'only tools/call, in streams that stay open': (call) => async (request) => {
    const { id, method, params } = await request.json();
    if (method !== 'tools/call') return Response.json({ jsonrpc: '2.0', id, error: { code: -32601, message: 'Nej' } });
    const event = `data: ${JSON.stringify({ jsonrpc: '2.0', id, result: await call(params.name, params.arguments) })}\n\n`;
    const stream = new ReadableStream({ start: (controller) => controller.enqueue(Buffer.from(event)) });
    return new Response(stream, { headers: { 'content-type': 'text/event-stream' } });
  },
};

export const MCP_KINDS = Object.keys(SERVERS);

/** The ironmonger behind an MCP server, which is all that its profile offers. */
export async function mcpIronmonger(kind) {
  const shop = await ironmonger();
  const mcpSessions = new Map();
  const handle = SERVERS[kind](async (name, { id, checkout, catalog }) => {
    const [method, path] = ROUTES[name].replace('ID', encodeURIComponent(id)).split(' ');
    const init = { method, headers: { 'x-api-key': 'intern' }, body: JSON.stringify(checkout ?? catalog) };
    const text = await (await fetch(`${shop.url}/handel/v3${path}`, init)).text();
    return { structuredContent: json(text), content: [{ type: 'text', text }] };
  }, mcpSessions);

  const front = await serve(async ({ method, path, headers, text }, outgoing) => {
    if (path === '/.well-known/ucp') {
      const profile = await (await fetch(shop.url + path)).json();
      const [offer] = profile.ucp.services['dev.ucp.shopping'];
      const schema = offer.schema.replace('rest.openapi', 'mcp.openrpc');
      Object.assign(offer, { transport: 'mcp', endpoint: `${front.url}/mcp`, schema });
      return [200, profile, { 'cache-control': 'public, max-age=600' }];
    }
    if (path !== '/mcp') return [404, {}];
    const response = await handle(new Request(front.url + path, { method, headers, body: text || undefined }));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    for await (const chunk of response.body ?? []) outgoing.write(chunk);
    outgoing.end();
  });
  const received = () => front.requests.flatMap(({ headers, text }) => (text ? { headers, ...json(text) } : []));
  return { url: front.url, orders: shop.orders, mcpSessions, received };
}
