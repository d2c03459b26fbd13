import { type Call, readCall } from '@seamline/protocols/a2a/calls';
import { A2aError, ERRORS, restError, rpcError } from '@seamline/protocols/a2a/errors';
import { LEGACY_SCHEMAS } from '@seamline/protocols/a2a/legacy-schemas';
import { rpcRequest } from '@seamline/protocols/a2a/messages';
import type { Method } from '@seamline/protocols/a2a/methods';
import { A2A_JSON, type Binding, EXTENSION_HEADERS, LEGACY_VERSION, mediaType } from '@seamline/protocols/a2a/names';
import { EVENT_STREAM, sseEvent } from '@seamline/protocols/a2a/sse';
import { eventToLegacy, resultToLegacy } from '@seamline/protocols/a2a/to-legacy';
import type { HttpHeaders, HttpRequest } from '@seamline/protocols/http';
import { isObject, parseJson, withoutNulls } from '@seamline/protocols/json';
import { firstProblem } from '@seamline/protocols/shape';
import { extensionUri } from '@seamline/protocols/ucp/a2a-binding';
import { callerOf } from './caller.ts';
import { INTERFACES } from './card.ts';
import type { Handler } from './methods.ts';
import type { AgentOptions } from './options.ts';
import type { Streamed } from './streams.ts';

const JSON_TYPES = ['application/json', A2A_JSON];

function checkedCall(binding: Binding, request: HttpRequest, body: unknown): Call & { method: Method } {
  if (request.body && !JSON_TYPES.includes(mediaType(request.headers['content-type']))) {
    throw new A2aError('ContentTypeNotSupported', `Send ${JSON_TYPES.join(' or ')}.`);
  }
  if (body === undefined && (request.body || binding === 'JSONRPC')) {
    throw new A2aError('ParseError', 'The body is not JSON.');
  }
  const flaw = binding === 'JSONRPC' && rpcRequest.safeParse(body).error;
  if (flaw) throw new A2aError('InvalidRequest', firstProblem(flaw));
  if (body !== undefined && !isObject(body)) throw new A2aError('InvalidRequest', 'The body is not an object.');

  const call = readCall(request, body);
  if (call?.binding !== binding) throw new A2aError('MethodNotFound', 'There is no such method.');
  const versions = INTERFACES.filter((one) => one.binding === binding).map(({ version }) => version);
  if (!versions.includes(call.version)) {
    throw new A2aError('VersionNotSupported', `Send A2A-Version: ${versions.join(' or ')}. None means 0.3.`);
  }
  if (!call.method || call.legacy !== (call.version === LEGACY_VERSION)) {
    throw new A2aError('MethodNotFound', `A2A ${call.version} has no such method. Set the version with A2A-Version.`);
  }
  // A message is checked as 1.0 writes it, since UCP's own examples of 0.3 leave out the kind of a part.
  const schema = call.legacy ? LEGACY_SCHEMAS[call.method]?.params : undefined;
  const issue = schema?.safeParse(withoutNulls(call.written)).error?.issues.find(({ path }) => path[0] !== 'message');
  if (issue) throw new A2aError('InvalidParams', `${issue.path.join('.')}: ${issue.message}`);
  return { ...call, method: call.method };
}

/** Serves the methods over JSON-RPC or HTTP+JSON. */
export async function serve(
  binding: Binding,
  request: HttpRequest,
  methods: Record<Method, Handler>,
  options: AgentOptions,
): Promise<Response> {
  const rpc = binding === 'JSONRPC';
  const body = parseJson(request.body);
  const envelope = { jsonrpc: '2.0', id: rpcRequest.pick({ id: true }).safeParse(body).data?.id ?? null };
  const wrapped = (result: unknown): unknown => (rpc ? { ...envelope, result } : result);
  const headers: HttpHeaders = { 'content-type': rpc ? 'application/json' : A2A_JSON, 'cache-control': 'no-store' };

  try {
    const { method, params, legacy } = checkedCall(binding, request, body);
    const caller = await callerOf(request.headers, options);
    if (caller.release) for (const name of EXTENSION_HEADERS) headers[name] = extensionUri(caller.release.version);
    const result = await methods[method](params, caller, legacy);
    if (!(result instanceof ReadableStream)) {
      return new Response(JSON.stringify(wrapped(legacy ? resultToLegacy(method, result) : result)), { headers });
    }
    const encoder = new TransformStream<Streamed, Uint8Array>({
      transform: ({ event, last }, out) =>
        out.enqueue(Buffer.from(sseEvent(wrapped(legacy ? eventToLegacy(event, last) : event)))),
    });
    return new Response(result.pipeThrough(encoder), { headers: { ...headers, 'content-type': EVENT_STREAM } });
  } catch (thrown) {
    const error = thrown instanceof A2aError ? thrown : new A2aError('Internal', 'The agent failed.');
    const challenged = error.kind === 'Unauthenticated';
    if (challenged)
      headers['www-authenticate'] = request.headers.authorization ? 'Bearer error="invalid_token"' : 'Bearer';
    const answer = rpc ? { ...envelope, error: rpcError(error) } : { error: restError(error) };
    return new Response(JSON.stringify(answer), {
      status: rpc && !challenged ? 200 : ERRORS[error.kind].http,
      headers,
    });
  }
}
