import { type HttpHeaders, type HttpResponse, isSuccess } from '../http.ts';
import { at, type JsonObject, listAt, objectAt, stringAt } from '../json.ts';
import { isInterim, rpcAnswerIn } from './mcp.ts';
import { mirroredHeaders } from './mcp-headers.ts';

/** MCP calls a version legacy if it opens with `initialize`, and modern if each request states it. */
const LEGACY_VERSION = '2025-11-25';
const MODERN_VERSION = '2026-07-28';
const METHOD_NOT_FOUND = -32601;
const MOST_TOOL_PAGES = 20;
const MOST_ROUND_TRIPS = 5;
/** These turn a caller away for now, and say nothing of what the server speaks. */
const INCONCLUSIVE = [401, 403, 429, 503];

/** Posts a body to the MCP endpoint, with MCP's headers and whichever the caller adds. */
export type McpPost = (body: string, headers: HttpHeaders) => Promise<HttpResponse>;

export interface RpcAnswer {
  status: number;
  /** The JSON-RPC response. */
  body: unknown;
}

/** Sends one request by `post`. What has to come before it, which is no caller's in particular, goes by `prepare`. */
export type McpClient = (
  method: string,
  params: unknown,
  by: { post: McpPost; prepare: McpPost },
) => Promise<RpcAnswer>;

/** How a server is spoken to. UCP asks for no handshake, and a `bare` server knows only the tools. */
export type McpEra =
  { era: 'legacy'; headers: HttpHeaders } | { era: 'modern'; tools: readonly unknown[] } | { era: 'bare' };

export interface McpClientOptions {
  clientInfo: { name: string; version: string };
  /** Shared by the clients of one endpoint, so that only the first has to find out that it opens no sessions. */
  memory?: { mcpEra?: McpEra };
}

/**
 * MCP over Streamable HTTP. The SDK's client hides the HTTP status, which UCP goes by, and refuses to send or hand over
 * a malformed message. `initialize` is tried first: a legacy server may do anything with a modern request, whereas a
 * modern one has to refuse a legacy request [MCP 2026-07-28, Versioning > Compatibility Matrix].
 */
export function mcpClient({ clientInfo, memory = {} }: McpClientOptions): McpClient {
  let serial = 0;
  let opened: Promise<McpEra | undefined> | undefined;

  function send(post: McpPost, message: JsonObject, headers?: HttpHeaders): Promise<HttpResponse> {
    const types = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };
    return post(JSON.stringify({ jsonrpc: '2.0', ...message }), { ...types, ...headers });
  }

  function request(post: McpPost, method: string, params: unknown, server?: McpEra): Promise<HttpResponse> {
    const id = ++serial;
    if (server?.era !== 'modern')
      return send(post, { id, method, params }, server?.era === 'legacy' ? server.headers : {});
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': MODERN_VERSION,
      'io.modelcontextprotocol/clientInfo': clientInfo,
      'io.modelcontextprotocol/clientCapabilities': {},
      ...objectAt(params, '_meta'),
    };
    const headers = { 'mcp-protocol-version': MODERN_VERSION, ...mirroredHeaders(method, params, server.tools) };
    return send(post, { id, method, params: { ...objectAt(params), _meta } }, headers);
  }

  /** A modern server's tools say which of their arguments it wants as headers too. */
  async function discover(post: McpPost): Promise<McpEra | undefined> {
    const server: McpEra = { era: 'modern', tools: [] };
    const found = rpcAnswerIn(await request(post, 'server/discover', {}, server));
    if (!listAt(found, 'result', 'supportedVersions').includes(MODERN_VERSION)) return undefined;
    let cursor: string | undefined;
    for (let page = 0; page < MOST_TOOL_PAGES; page++) {
      const listed = rpcAnswerIn(await request(post, 'tools/list', { cursor }, server));
      server.tools = server.tools.concat(listAt(listed, 'result', 'tools'));
      cursor = stringAt(listed, 'result', 'nextCursor');
      if (cursor === undefined) break;
    }
    return server;
  }

  async function open(post: McpPost): Promise<McpEra | undefined> {
    if (memory.mcpEra) return memory.mcpEra;
    const answer = await request(post, 'initialize', { protocolVersion: LEGACY_VERSION, capabilities: {}, clientInfo });
    const rpc = rpcAnswerIn(answer);
    const version = stringAt(rpc, 'result', 'protocolVersion');
    if (isSuccess(answer.status) && version) {
      const id = answer.headers['mcp-session-id'];
      const headers = { 'mcp-protocol-version': version, ...(id && { 'mcp-session-id': id }) };
      await send(post, { method: 'notifications/initialized' }, headers);
      return { era: 'legacy', headers };
    }
    if (INCONCLUSIVE.includes(answer.status)) return undefined;
    const server = (await discover(post)) ?? { era: 'bare' };
    if (server.era === 'modern' || at(rpc, 'error', 'code') === METHOD_NOT_FOUND) memory.mcpEra = server;
    return server;
  }

  const inSession: McpClient = async (method, params, { post, prepare }) => {
    for (let attempt = 1; ; attempt++) {
      opened ??= open(prepare);
      const opening = opened;
      const forget = (): void => {
        if (opened === opening) opened = undefined;
      };
      const server = await opening.catch((error: unknown) => {
        forget();
        throw error;
      });
      const response = await request(post, method, params, server);
      const body = rpcAnswerIn(response);
      // The server has ended the session [MCP 2025-11-25, Transports > Session Management]. UCP's own 404 has data.
      const hasSession = server?.era === 'legacy' && 'mcp-session-id' in server.headers;
      const ended = hasSession && response.status === 404 && at(body, 'error', 'data', 'code') === undefined;
      if (ended || !server) forget();
      if (!ended || attempt > 1) return { status: response.status, body };
    }
  };

  return async (method, params, by) => {
    let answer = await inSession(method, params, by);
    // This client declares no capability, so a server may ask nothing of it but to send the server's state back.
    for (let trip = 1; trip < MOST_ROUND_TRIPS && isInterim(answer.body); trip++) {
      const requestState = at(answer.body, 'result', 'requestState');
      answer = await inSession(method, { ...objectAt(params), requestState }, by);
    }
    return answer;
  };
}
