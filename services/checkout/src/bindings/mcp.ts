import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ClientRequestSchema,
  ErrorCode,
  isJSONRPCRequest,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  type JSONRPCRequest,
  ListToolsRequestSchema,
  SUPPORTED_PROTOCOL_VERSIONS,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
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

/** Each server would otherwise set up an Ajv of its own, which takes longer than the request. */
const jsonSchemaValidator = new AjvJsonSchemaValidator();
const SERVER_ERROR = -32000;

function refusal(status: number, code: number, message: string): Reply {
  return jsonReply(status, { jsonrpc: '2.0', id: null, error: { code, message } });
}

async function callTool(enter: Entry, http: HttpRequest, rpc: JSONRPCRequest): Promise<CallToolResult> {
  const call = mcpCallIn(rpc);
  if (!call) throw new TransportError('invalid_request', `There is no tool ${JSON.stringify(rpc.params?.name)}.`);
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

async function answerOf(server: Server, request: JSONRPCRequest): Promise<JSONRPCMessage> {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  return new Promise((resolve, reject) => {
    near.onmessage = resolve;
    near.send(request).catch(reject);
  });
}

/**
 * MCP over Streamable HTTP, without sessions. The SDK's own HTTP transport answers every error with 200, where UCP
 * requires the error's status [overview > Error Handling], so its server is given one message at a time.
 */
export function mcpBinding(enter: Entry, { shop, capabilities, url, pageUrl }: Business): Binding {
  let tools: Tool[] | undefined;

  async function serve(http: HttpRequest, rpc: JSONRPCRequest): Promise<Reply> {
    // The SDK would call parameters that it cannot parse an internal error.
    const flaw = ClientRequestSchema.options
      .find(({ shape }) => shape.method.value === rpc.method)
      ?.safeParse(rpc).error;
    if (flaw) {
      const error = { code: ErrorCode.InvalidParams, message: firstProblem(flaw) };
      return jsonReply(400, { jsonrpc: '2.0', id: rpc.id, error });
    }
    let failure: Failure | undefined;
    const server = new Server({ name: shop.name, version: '1' }, { capabilities: { tools: {} }, jsonSchemaValidator });
    server.setRequestHandler(ListToolsRequestSchema, () => {
      tools ??= toolsFor(capabilities);
      return { tools };
    });
    server.setRequestHandler(CallToolRequestSchema, () =>
      callTool(enter, http, rpc).catch((error: unknown) => {
        failure = failureOf(error);
        throw error;
      }),
    );
    const answer = await answerOf(server, rpc);
    const body = failure ? { ...answer, error: rpcErrorOf(failure.status, failure.body) } : answer;
    return { ...jsonReply(failure?.status ?? 200, body, failure?.headers), operation: mcpCallIn(rpc)?.operation };
  }

  return async (http) => {
    const { origin, 'mcp-protocol-version': version } = http.headers;
    if (origin && ![url, pageUrl].includes(origin)) return refusal(403, SERVER_ERROR, 'This origin may not call.');
    if (version && !SUPPORTED_PROTOCOL_VERSIONS.includes(version)) {
      return refusal(
        400,
        ErrorCode.InvalidRequest,
        `This server speaks MCP ${SUPPORTED_PROTOCOL_VERSIONS.join(', ')}.`,
      );
    }
    const json = parseJson(http.body);
    if (json === undefined) return refusal(400, ErrorCode.ParseError, 'The body is not JSON.');
    const { data: message } = JSONRPCMessageSchema.safeParse(json);
    if (!message) return refusal(400, ErrorCode.InvalidRequest, 'The body is not one JSON-RPC 2.0 message.');
    return isJSONRPCRequest(message) ? serve(http, message) : { status: 202, headers: {}, body: '' };
  };
}
