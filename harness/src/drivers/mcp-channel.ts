import { type HttpHeaders, type HttpResponse, isSuccess } from '@seamline/protocols/http';
import { at, stringAt } from '@seamline/protocols/json';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { outcomeIn, rpcAnswerIn, toolCallOf } from '@seamline/protocols/ucp/mcp';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import { restHeaders } from '@seamline/protocols/ucp/rest';
import manifest from '../../../package.json' with { type: 'json' };
import type { Testbed } from '../testbed/testbed.ts';
import { type Channel, type SendOptions, withHeaders } from './channel.ts';
import type { Discovery } from './discovery.ts';
import { sendSigned } from './signed-send.ts';

const MCP_VERSION = '2025-11-25';

/** Sends one JSON-RPC request to the business's MCP endpoint. The answer is the JSON-RPC response. */
export type McpSession = (
  method: string,
  params: unknown,
  options?: SendOptions,
) => Promise<{ status: number; body: unknown }>;

/** MCP over Streamable HTTP. The first request opens the session. */
export function mcpSession(testbed: Testbed, discovery: Discovery, service?: string): McpSession {
  let serial = 0;
  let opened: Promise<HttpHeaders> | undefined;

  async function post(message: object, session: HttpHeaders, options: SendOptions = {}): Promise<HttpResponse> {
    const url = endpointOf(await discovery.profile(), 'mcp', service);
    if (!url) throw new Error("The business's profile offers no MCP endpoint.");
    const own = {
      ...restHeaders(testbed.assistantProfileUrl, false),
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      ...session,
    };
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    return sendSigned(testbed, { method: 'POST', url, headers: withHeaders(own, options), body }, options);
  }

  async function open(): Promise<HttpHeaders> {
    const { target } = testbed;
    if (target?.toolsOnly) return {};
    const clientInfo = { name: manifest.name, version: manifest.version };
    const params = { protocolVersion: MCP_VERSION, capabilities: {}, clientInfo };
    const answer = await post({ id: ++serial, method: 'initialize', params }, {});
    const version = stringAt(rpcAnswerIn(answer), 'result', 'protocolVersion');
    // UCP asks for no handshake, and some businesses know only the tools.
    if (target && at(rpcAnswerIn(answer), 'error', 'code') === -32601) target.toolsOnly = true;
    if (!isSuccess(answer.status) || !version) return {};
    const id = answer.headers['mcp-session-id'];
    const session = { 'mcp-protocol-version': version, ...(id && { 'mcp-session-id': id }) };
    await post({ method: 'notifications/initialized' }, session);
    return session;
  }

  return async (method, params, options) => {
    opened ??= open();
    const session = await opened;
    const response = await post({ id: ++serial, method, params }, session, options);
    return { status: response.status, body: rpcAnswerIn(response) };
  };
}

/** UCP's MCP binding. `meta` says what the headers say, and the answer is what REST would have as its body. */
export function mcpChannel(testbed: Testbed, session: McpSession): Channel {
  return async (asked, options = {}) => {
    const { accept: _, ...own } = restHeaders(testbed.assistantProfileUrl, OPERATIONS[asked.operation].writes);
    const stated = withHeaders(own, options);
    const meta = { profileUrl: profileUrlIn(stated['ucp-agent']), idempotencyKey: stated['idempotency-key'] };
    const headers = { ...own, ...options.headers };
    const { status, body } = await session('tools/call', toolCallOf(asked, meta), { ...options, headers });
    return { status, body: outcomeIn(body)?.value ?? at(body, 'error', 'data') ?? body };
  };
}
