import {
  type CallToolResult,
  classifyInboundRequest,
  createMcpHandler,
  INVALID_PARAMS,
  INVALID_REQUEST,
  InMemoryTransport,
  isJSONRPCRequest,
  isSpecType,
  type JSONRPCMessage,
  PARSE_ERROR,
  Server,
  SUPPORTED_PROTOCOL_VERSIONS,
  type Tool,
} from '@modelcontextprotocol/server';
import type { HttpRequest } from '@seamline/protocols/http';
import { at, parseJson } from '@seamline/protocols/json';
import { firstProblem } from '@seamline/protocols/shape';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { TransportError } from '@seamline/protocols/ucp/errors';
import { ARGUMENTS_PATH, mcpCallIn, rpcErrorOf } from '@seamline/protocols/ucp/mcp';
import type { Business } from '../business.ts';
import type { Entry } from '../entry.ts';
import { type Failure, failureOf } from '../failures.ts';
import { type Binding, jsonReply, type Reply } from './binding.ts';
import { envelopeOf, toolsFor } from './mcp-tools.ts';

const SERVER_ERROR = -32000;

function refusal(status: number, code: number, message: string): Reply {
  return jsonReply(status, { jsonrpc: '2.0', id: null, error: { code, message } });
}

async function callTool(enter: Entry, http: HttpRequest, rpc: JSONRPCMessage): Promise<CallToolResult> {
  const call = mcpCallIn(rpc);
  if (!call)
    throw new TransportError('invalid_request', `There is no tool ${JSON.stringify(at(rpc, 'params', 'name'))}.`);
  const header = http.headers['ucp-agent'];
  // A signature vouches for the profile in the header, so the call may not act for another.
  if (!call.profileUrl || (header !== undefined && profileUrlIn(header) !== call.profileUrl)) {
    const advice = 'Name your profile in arguments.meta["ucp-agent"].profile, and the same one in any UCP-Agent.';
    throw new TransportError('invalid_profile_url', advice);
  }
  const { error } = envelopeOf(call.operation).safeParse(at(rpc, ...ARGUMENTS_PATH));
  if (error) throw new TransportError('invalid_request', firstProblem(error));
  const text = JSON.stringify(await enter({ ...call, http, parameters: JSON.stringify(call.body) ?? '' }));
  return { structuredContent: JSON.parse(text), content: [{ type: 'text', text }] };
}

/**
 * A client of the versions that open with `initialize`, which is optional here. The SDK's HTTP transport for these
 * refuses a caller that accepts only JSON, so its server is given the one message directly.
 */
async function serveLegacy(server: Server, http: HttpRequest, message: JSONRPCMessage): Promise<Reply> {
  const version = http.headers['mcp-protocol-version'];
  if (version && !SUPPORTED_PROTOCOL_VERSIONS.includes(version))
    return refusal(400, INVALID_REQUEST, `This server does not speak MCP ${version}. Ask it with server/discover.`);
  if (!isJSONRPCRequest(message)) return { status: 202, headers: {}, body: '' };
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  const answer = await new Promise<JSONRPCMessage>((resolve, reject) => {
    near.onmessage = resolve;
    near.send(message).catch(reject);
  });
  return jsonReply(at(answer, 'error', 'code') === INVALID_PARAMS ? 400 : 200, answer);
}

/** A client of 2026-07-28. The tools never change, so the SDK ends a subscription at once and every answer is whole. */
async function serveModern(server: Server, { url, method, headers, body }: HttpRequest): Promise<Reply> {
  const handler = createMcpHandler(() => server, { legacy: 'reject' });
  const response = await handler.fetch(new Request(url, { method, headers, body }));
  const type = response.headers.get('content-type');
  return { status: response.status, headers: type ? { 'content-type': type } : {}, body: await response.text() };
}

/** MCP over Streamable HTTP in both of its eras, without sessions. */
export function mcpBinding(enter: Entry, { shop, capabilities, url, pageUrl }: Business): Binding {
  let tools: Tool[] | undefined;

  async function serve(http: HttpRequest, rpc: JSONRPCMessage): Promise<Reply> {
    let failure: Failure | undefined;
    const server = new Server({ name: shop.name, version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', () => {
      tools ??= toolsFor(capabilities);
      return { tools };
    });
    server.setRequestHandler('tools/call', () =>
      callTool(enter, http, rpc).catch((error: unknown) => {
        failure = failureOf(error);
        throw error;
      }),
    );
    const protocolVersionHeader = http.headers['mcp-protocol-version'];
    const { kind } = classifyInboundRequest({ httpMethod: http.method, protocolVersionHeader, body: rpc });
    const reply = await (kind === 'legacy' ? serveLegacy(server, http, rpc) : serveModern(server, http));
    const operation = mcpCallIn(rpc)?.operation;
    if (!failure) return { ...reply, operation };
    // The SDK sends a tool's error with 200, where UCP requires the error's status [overview > Error Handling].
    const error = rpcErrorOf(failure.status, failure.body);
    return { ...jsonReply(failure.status, { jsonrpc: '2.0', id: at(rpc, 'id'), error }, failure.headers), operation };
  }

  return async (http) => {
    const { origin } = http.headers;
    if (origin && ![url, pageUrl].includes(origin)) return refusal(403, SERVER_ERROR, 'This origin may not call.');
    const json = parseJson(http.body);
    if (json === undefined) return refusal(400, PARSE_ERROR, 'The body is not JSON.');
    if (!isSpecType.JSONRPCMessage(json))
      return refusal(400, INVALID_REQUEST, 'The body is not one JSON-RPC 2.0 message.');
    return serve(http, json);
  };
}
