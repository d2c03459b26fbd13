import { randomUUID } from 'node:crypto';
import { unescape as decodePercent } from 'node:querystring';
import type { HttpHeaders, HttpRequest } from '../http.ts';
import { ucpAgentHeader } from './agent-header.ts';
import { OPERATION_NAMES, OPERATIONS, type UcpRequest } from './operations.ts';

export interface RestCaller {
  endpoint: string;
  profileUrl: string;
  /** Added last, so they can replace the binding's own. */
  headers?: HttpHeaders;
}

/** The headers that the binding's OpenAPI file requires. */
export function restHeaders(profileUrl: string, writes: boolean): HttpHeaders {
  return {
    accept: 'application/json',
    'ucp-agent': ucpAgentHeader(profileUrl),
    'request-id': randomUUID(),
    ...(writes && { 'idempotency-key': randomUUID() }),
  };
}

/** The REST form of a request. */
export function restRequest({ operation, id = '', body }: UcpRequest, caller: RestCaller): HttpRequest {
  const { method, path, writes, hasBody } = OPERATIONS[operation];
  return {
    method,
    url: caller.endpoint.replace(/\/$/, '') + path.replace(':id', encodeURIComponent(id)),
    headers: {
      ...restHeaders(caller.profileUrl, writes),
      ...(hasBody && { 'content-type': 'application/json' }),
      ...caller.headers,
    },
    body: hasBody ? JSON.stringify(body ?? {}) : undefined,
  };
}

const ROUTES = OPERATION_NAMES.map((operation) => ({
  operation,
  pattern: new RegExp(`${OPERATIONS[operation].path.replace(':id', '([^/]+)')}$`),
}));

/** The methods that the operations at a path have, if it is UCP's. */
export function methodsAt(pathname: string): string[] {
  return ROUTES.flatMap(({ operation, pattern }) => (pattern.test(pathname) ? OPERATIONS[operation].method : []));
}

/** Which operation a REST request is, behind any path prefix. */
export function restOperation(method: string, pathname: string): UcpRequest | undefined {
  for (const { operation, pattern } of ROUTES) {
    const match = OPERATIONS[operation].method === method && pattern.exec(pathname);
    if (match) return { operation, id: match[1] && decodePercent(match[1]) };
  }
  return undefined;
}
