import { unescape as decodePercent } from 'node:querystring';
import type { HttpHeaders, HttpRequest } from '../http.ts';
import { at, type JsonObject, type JsonPath, objectAt, parseJson, stringAt } from '../json.ts';
import { paramsFromLegacy } from './from-legacy.ts';
import type { SpokenInterface } from './interfaces.ts';
import { isMethod, METHOD_NAMES, METHODS, type Method, streams } from './methods.ts';
import { A2A_JSON, type Binding, LEGACY_VERSION, requestedVersion } from './names.ts';
import { EVENT_STREAM } from './sse.ts';
import { paramsToLegacy } from './to-legacy.ts';

/** A request to an agent, read in the same way on either binding and in either version. */
export interface Call {
  binding: Binding;
  /** Whether it is written as 0.3, whatever version it asks for. */
  legacy: boolean;
  /** The version that it asks for. */
  version: string;
  /** Absent if it names no known method. */
  method?: Method;
  /** The parameters as they were written, and where in the body. Those of an HTTP+JSON URL are among them. */
  written: unknown;
  path: JsonPath;
  /** The parameters as 1.0 would write them. */
  params: unknown;
}

const ROUTES = METHOD_NAMES.map((method) => {
  const path = METHODS[method].path.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)');
  return { method, pattern: new RegExp(method === 'GetExtendedAgentCard' ? `(${path}|/v1/card)$` : `${path}$`) };
});

function queryValue(name: string, value: string): unknown {
  return ['historyLength', 'pageSize', 'includeArtifacts'].includes(name) ? (parseJson(value) ?? value) : value;
}

function overRest(verb: string, url: URL, body: unknown, version: string): Omit<Call, 'params'> | undefined {
  for (const { method, pattern } of ROUTES) {
    // The prose subscribes with POST and the proto with GET.
    const allowed = METHODS[method].verb === verb || (method === 'SubscribeToTask' && verb === 'GET');
    const match = allowed && pattern.exec(url.pathname);
    if (!match) continue;
    const query = [...url.searchParams].filter(([name]) => name !== 'A2A-Version');
    const written = {
      ...Object.fromEntries(query.map(([name, value]) => [name, queryValue(name, value)])),
      ...objectAt(body),
      ...Object.fromEntries(Object.entries(match.groups ?? {}).map(([name, value]) => [name, decodePercent(value)])),
    };
    const legacy = version === LEGACY_VERSION && url.pathname.slice(0, match.index + 4).includes('/v1/');
    return { binding: 'HTTP+JSON', legacy, version, method, written, path: [] };
  }
  return undefined;
}

function overRpc(body: unknown, version: string): Omit<Call, 'params'> {
  const name = stringAt(body, 'method');
  const old = METHOD_NAMES.find((one) => name !== undefined && METHODS[one].legacy === name);
  const method = isMethod(name) ? name : old;
  const legacy = method ? old !== undefined : version === LEGACY_VERSION;
  return { binding: 'JSONRPC', legacy, version, method, written: at(body, 'params') ?? {}, path: ['params'] };
}

/** A POST that fits no route of HTTP+JSON is read as JSON-RPC, however broken. Any other such request is no call. */
export function readCall(request: HttpRequest, body: unknown = parseJson(request.body)): Call | undefined {
  const url = new URL(request.url);
  const version = requestedVersion(request.headers['a2a-version'] || (url.searchParams.get('A2A-Version') ?? ''));
  const rest = at(body, 'jsonrpc') === undefined ? overRest(request.method, url, body, version) : undefined;
  const call = rest ?? (request.method === 'POST' ? overRpc(body, version) : undefined);
  if (!call) return undefined;
  return { ...call, params: call.legacy && call.method ? paramsFromLegacy(call.method, call.written) : call.written };
}

function restRequest(target: SpokenInterface, method: Method, params: JsonObject, headers: HttpHeaders): HttpRequest {
  const legacy = target.version === LEGACY_VERSION;
  const { verb, path } = METHODS[method];
  const base = target.url.replace(/\/$/, '') + (target.tenant ? `/${encodeURIComponent(target.tenant)}` : '');
  const route = legacy ? `/v1${path.replace('/extendedAgentCard', '/card')}` : path;
  const url = new URL(base + route.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(params[name]))));
  const others = Object.entries(params).filter(([name, value]) => value !== undefined && !path.includes(`{${name}}`));
  if (verb !== 'POST') {
    for (const [name, value] of others) url.searchParams.set(name, String(value));
    return { method: verb, url: url.href, headers };
  }
  const type = { 'content-type': legacy ? 'application/json' : A2A_JSON };
  const body = JSON.stringify(Object.fromEntries(others));
  return { method: verb, url: url.href, headers: { ...headers, ...type }, body };
}

/** The request for a method at an interface. `params` are as in 1.0, and `id` is for JSON-RPC. */
export function writeCall(target: SpokenInterface, method: Method, params: JsonObject, id: number): HttpRequest {
  const legacy = target.version === LEGACY_VERSION;
  const rest = target.binding === 'HTTP+JSON';
  const written = legacy ? paramsToLegacy(method, params, target) : params;
  const headers = { 'a2a-version': target.version, ...(streams(method) && { accept: EVENT_STREAM }) };
  if (rest) return restRequest(target, method, written, headers);
  const name = (legacy && METHODS[method].legacy) || method;
  const body = JSON.stringify({ jsonrpc: '2.0', id, method: name, params: { tenant: target.tenant, ...written } });
  return { method: 'POST', url: target.url, headers: { ...headers, 'content-type': 'application/json' }, body };
}
