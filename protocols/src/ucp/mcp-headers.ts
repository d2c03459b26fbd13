import type { HttpHeaders } from '../http.ts';
import { at, objectAt, stringAt } from '../json.ts';

/** A value that a header cannot hold as it is goes in Base64 [MCP 2026-07-28, Streamable HTTP > Value Encoding]. */
function headerValue(text: string): string {
  const plain = /^[\t -~]*$/.test(text) && text === text.trim() && !/^=\?base64\?.*\?=$/.test(text);
  return plain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}

/** The arguments that a tool's schema marks with `x-mcp-header`, at any depth of `properties`. */
function paramHeaders(schema: unknown, value: unknown): [string, string][] {
  const name = stringAt(schema, 'x-mcp-header') ?? '';
  if (value === undefined || value === null) return [];
  if (typeof value !== 'object')
    return /^[\w!#$%&'*+.^`|~-]+$/.test(name) ? [[`mcp-param-${name.toLowerCase()}`, headerValue(String(value))]] : [];
  return Object.entries(objectAt(schema, 'properties')).flatMap(([key, inner]) => paramHeaders(inner, at(value, key)));
}

/** What a request repeats from its body, for gateways [MCP 2026-07-28, Streamable HTTP > Request Metadata]. */
export function mirroredHeaders(method: string, params: unknown, tools: readonly unknown[]): HttpHeaders {
  const name = stringAt(params, 'name') ?? stringAt(params, 'uri');
  const tool = method === 'tools/call' ? tools.find((one) => at(one, 'name') === name) : undefined;
  return {
    'mcp-method': method,
    ...(name !== undefined && { 'mcp-name': headerValue(name) }),
    ...Object.fromEntries(paramHeaders(at(tool, 'inputSchema'), at(params, 'arguments'))),
  };
}
