import { isEventStream, sseData } from '../a2a/sse.ts';
import type { HttpHeaders, HttpResponse } from '../http.ts';
import { at, isObject, type JsonObject, type JsonPath, listAt, objectAt, parseJson, stringAt } from '../json.ts';
import { profileUrlIn } from './agent-header.ts';
import { isOperation, OPERATIONS, type Operation, type UcpRequest } from './operations.ts';

/** What a call says about itself in `arguments.meta`, where REST has headers. */
export interface McpMeta {
  profileUrl?: string;
  idempotencyKey?: string;
}

export interface McpCall extends UcpRequest, McpMeta {
  /** Where the body lies in the JSON-RPC request, if the operation has one. */
  path?: JsonPath;
}

export const ARGUMENTS_PATH = ['params', 'arguments'] as const;

/** Completing and cancelling need an idempotency key [checkout-mcp > Request Metadata]. */
export function needsKey(operation: Operation): boolean {
  return /^(complete|cancel)_/.test(operation);
}

/** What the headers of a REST request say, for `meta`. */
export function metaIn(headers: HttpHeaders): McpMeta {
  return { profileUrl: profileUrlIn(headers['ucp-agent']), idempotencyKey: headers['idempotency-key'] };
}

export function metaOf({ profileUrl, idempotencyKey }: McpMeta): JsonObject {
  return {
    'ucp-agent': profileUrl === undefined ? undefined : { profile: profileUrl },
    'idempotency-key': idempotencyKey,
  };
}

/** The `params` of the `tools/call` for a request. */
export function toolCallOf({ operation, id, body = {} }: UcpRequest, meta: McpMeta): JsonObject {
  const { resource, hasBody } = OPERATIONS[operation];
  // REST has the id in the update of a cart, and in January of a checkout. MCP has it only beside [Identifier Pattern].
  const repeatsId = operation === 'update_cart' || (operation === 'update_checkout' && at(body, 'id') === id);
  const payload = repeatsId && isObject(body) ? { ...body, id: undefined } : body;
  return { name: operation, arguments: { meta: metaOf(meta), id, ...(hasBody && { [resource]: payload }) } };
}

/** The UCP request in a JSON-RPC message, with the body that REST would carry. */
export function mcpCallIn(rpc: unknown): McpCall | undefined {
  const operation = at(rpc, 'params', 'name');
  if (at(rpc, 'method') !== 'tools/call' || !isOperation(operation)) return undefined;
  const { resource, hasBody } = OPERATIONS[operation];
  const given = objectAt(rpc, ...ARGUMENTS_PATH);
  const id = stringAt(given, 'id');
  const payload = hasBody ? at(given, resource) : undefined;
  return {
    operation,
    id,
    body: operation === 'update_cart' && isObject(payload) ? { id, ...payload } : payload,
    path: hasBody ? [...ARGUMENTS_PATH, resource] : undefined,
    profileUrl: stringAt(given, 'meta', 'ucp-agent', 'profile'),
    idempotencyKey: stringAt(given, 'meta', 'idempotency-key'),
  };
}

/** The JSON-RPC response in an HTTP answer. In an event stream, notifications may come before it. */
export function rpcAnswerIn({ headers, body }: HttpResponse): unknown {
  if (!isEventStream(headers)) return parseJson(body);
  return sseData(body)
    .map(parseJson)
    .findLast((message) => isObject(message) && !('method' in message));
}

/** Whether a result only says that the request has to be sent again [MCP 2026-07-28, Multi Round-Trip Requests]. */
export function isInterim(answer: unknown): boolean {
  return at(answer, 'result', 'resultType') === 'input_required';
}

export interface Found {
  path: JsonPath;
  value: unknown;
}

/** The JSON that a tool's result repeats as text. */
export function textCopiesIn(answer: unknown): Found[] {
  return listAt(answer, 'result', 'content')
    .map((block, index) => ({ path: ['result', 'content', index, 'text'], value: parseJson(stringAt(block, 'text')) }))
    .filter(({ value }) => isObject(value));
}

/** The business outcome in a JSON-RPC response: where it belongs, or else where servers are known to put it. */
export function outcomeIn(answer: unknown): Found | undefined {
  const found = (...path: JsonPath): Found => ({ path, value: at(answer, ...path) });
  const proper = found('result', 'structuredContent');
  const wrapped = Object.keys(objectAt(proper.value)).map((key) => found(...proper.path, key));
  const marked = ({ value }: Found): boolean => at(value, 'ucp') !== undefined;
  if (marked(proper)) return proper;
  const failed = at(answer, 'result', 'isError') === true;
  const copies = textCopiesIn(answer);
  const elsewhere = [...wrapped, found('result'), ...copies].find(marked);
  return elsewhere ?? (failed ? undefined : [proper, ...copies].find(({ value }) => value !== undefined));
}

/** The first words of a tool's result, which is where MCP's SDKs put the reason for a failure. */
export function resultTextIn(answer: unknown): string | undefined {
  return stringAt(answer, 'result', 'content', 0, 'text');
}

/** The JSON-RPC code of each transport error that has one of its own [overview > Error Handling]. */
export const RPC_CODES: ReadonlyMap<string, number> = new Map([
  ['invalid_profile_url', -32001],
  ['profile_unreachable', -32001],
  ['profile_malformed', -32001],
  ['version_unsupported', -32001],
  ['signature_missing', -32000],
  ['signature_invalid', -32000],
  ['key_not_found', -32000],
  ['digest_mismatch', -32600],
  ['algorithm_unsupported', -32600],
  ['request_too_large', -32602],
]);

/** The JSON-RPC error for what REST answers with this status and body. */
export function rpcErrorOf(status: number, body: unknown): JsonObject {
  const byStatus = { 400: -32602, 500: -32603 }[status] ?? -32000;
  const code = RPC_CODES.get(stringAt(body, 'code') ?? '') ?? byStatus;
  return { code, message: stringAt(body, 'content') ?? `HTTP ${status}`, data: body };
}
