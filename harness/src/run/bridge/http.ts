import { randomUUID } from 'node:crypto';
import {
  createMcpHandler,
  WebStandardStreamableHTTPServerTransport as HttpTransport,
  isLegacyRequest,
} from '@modelcontextprotocol/server';
import { MAX_BODY_BYTES } from '@seamline/protocols/http';
import { isObject, parseJson } from '@seamline/protocols/json';
import { type Handler, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { listen } from '../../net/listener.ts';
import { mcpServer } from './mcp-server.ts';
import type { Toolbox } from './toolbox.ts';

/** Beyond this, a new session ends the oldest: few clients say goodbye. */
const MOST_SESSIONS = 64;

export interface Bridge {
  url: string;
  close(): Promise<void>;
}

interface Toolboxes {
  /** Served as MCP at `/mcp`. */
  page: Toolbox;
  /** Served as MCP at `/buyer/mcp`, and each tool as plain JSON at `/buyer/NAME`. */
  buyer?: Toolbox;
}

/** Any site that the user visits can send requests to loopback, under its own origin or a name that it has rebound. */
function isLocal(request: Request, port: string): boolean {
  const hosts = [`127.0.0.1:${port}`, `localhost:${port}`];
  const origin = request.headers.get('origin');
  return (
    hosts.includes(request.headers.get('host')?.toLowerCase() ?? '') &&
    (origin === null || hosts.some((host) => origin === `http://${host}`))
  );
}

/** Serves toolboxes over Streamable HTTP, on loopback, to clients of MCP 2026-07-28 and of the legacy versions. */
export async function serveBridge({ page, buyer }: Toolboxes, port?: number): Promise<Bridge> {
  const listener = await listen(port, undefined, '--http');
  const sessions = new Map<string, HttpTransport>();
  const closers: (() => Promise<void>)[] = [];

  async function end(id: string): Promise<void> {
    const session = sessions.get(id);
    sessions.delete(id);
    await session?.close();
  }

  async function serveLegacy(request: Request, toolbox: Toolbox): Promise<Response> {
    const id = request.headers.get('mcp-session-id');
    if (id !== null)
      return sessions.get(id)?.handleRequest(request) ?? new Response('No such session.', { status: 404 });
    const transport: HttpTransport = new HttpTransport({
      sessionIdGenerator: randomUUID,
      async onsessioninitialized(opened) {
        const [oldest] = sessions.set(opened, transport).keys();
        if (oldest && sessions.size > MOST_SESSIONS) await end(oldest);
      },
      onsessionclosed: (closed) => void sessions.delete(closed),
    });
    await mcpServer(toolbox).connect(transport);
    return transport.handleRequest(request);
  }

  /** A modern client hears of changes by subscribing. A legacy one needs a session, which the SDK's handler lacks. */
  function endpoint(toolbox: Toolbox): Handler {
    const modern = createMcpHandler(() => mcpServer(toolbox), { legacy: 'reject' });
    const unwatch = toolbox.watch?.(() => modern.notify.toolsChanged());
    closers.push(() => {
      unwatch?.();
      return modern.close();
    });
    return async ({ req: { raw } }) => ((await isLegacyRequest(raw)) ? serveLegacy(raw, toolbox) : modern.fetch(raw));
  }

  const app = new Hono()
    .use(async (c, next) =>
      isLocal(c.req.raw, new URL(listener.url).port) ? next() : c.text('The bridge serves this machine alone.', 403),
    )
    .use(bodyLimit({ maxSize: MAX_BODY_BYTES }))
    .all('/mcp', endpoint(page));
  if (buyer) {
    app.all('/buyer/mcp', endpoint(buyer));
    app.post('/buyer/:tool', async (c) => {
      const input = parseJson(await c.req.text());
      if (!isObject(input)) return c.json({ error: 'Send a JSON object.' }, 400);
      const { status, output, error } = await buyer.call(c.req.param('tool'), input);
      return status === 'completed' ? Response.json(output) : c.json({ error }, 400);
    });
  }
  listener.serve(() => app);
  return {
    url: listener.url,
    async close() {
      await Promise.all([...[...sessions.keys()].map(end), ...closers.map((close) => close())]);
      listener.close();
    },
  };
}
