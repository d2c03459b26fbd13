import { unescape as decodePercent } from 'node:querystring';
import { readCall } from '@seamline/protocols/a2a/calls';
import type { HttpRequest } from '@seamline/protocols/http';
import { at, isObject, parseJson, walk } from '@seamline/protocols/json';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { Exchange } from '../../core/trace/trace.ts';
import type { Target } from './target.ts';

/** A request was not sent, because the user has not permitted it. The message says how to. */
export class NotPermitted extends Error {}

export const ASK = {
  orders: 'It places an order. Pass --allow-orders.',
  agentOrders: 'Testing this sends the agent messages that it could act on. Pass --allow-orders.',
  message: 'Testing this sends the agent a message. Set allow.message to a harmless one.',
};

export function toolRefusal({ name, hints }: Tool, allow: Target['config']['allow']): string | undefined {
  if (allow.orders || at(hints, 'readOnly') === true || allow.tools.includes(name)) return undefined;
  return `The tool ${name} is not marked read-only. Add it to allow.tools, or pass --allow-orders.`;
}

/** Over REST or MCP. A body that is not JSON counts too, since a lenient parser might read it. */
export function isCompletion({ method, url, body = '' }: HttpRequest): boolean {
  if (method === 'OPTIONS') return false;
  const text = JSON.stringify(parseJson(body)) ?? body;
  return /\/complete\b/i.test(decodePercent(new URL(url).pathname)) || /\bcomplete_checkout\b/.test(text);
}

/** Whether a body holds content for an agent, under whatever method and in whatever shape, beyond the allowed text. */
function saysSomething(body: string, allowed: string | undefined): boolean {
  const parsed = parseJson(body);
  if (parsed === undefined) return /"(text|data|raw|url|file|action)"\s*:/.test(body);
  let says = false;
  walk(parsed, (value, path) => {
    if (typeof value === 'object' || value === '' || value === allowed) return;
    const inContent = path.some((key) => key === 'parts' || key === 'content') || path.at(-1) === 'message';
    says ||= inContent ? !['kind', 'mediaType'].includes(String(path.at(-1))) : path.at(-1) === 'text';
  });
  return says;
}

/** Why an exchange with a party that is not ours may not begin, if it may not. */
export function refusalOf(opening: Pick<Exchange, 'to' | 'request'>, { config, shop }: Target): string | undefined {
  const { allow } = config;
  const { request, to } = opening;
  if ('tool' in request) return toolRefusal(request.tool, allow);
  if (allow.orders || !('method' in request)) return undefined;
  if (isCompletion(request)) return ASK.orders;
  const body = request.body ?? '';
  if (to !== 'agent' && !body.includes('"parts"')) return undefined;
  // `allow.message` changes the message of the probes, and would not permit another.
  if (saysSomething(body, shop.message)) return ASK.agentOrders;
  if (allow.message) return undefined;
  // Some agents set to work on any message, even an empty one.
  const call = readCall(request);
  const delivers = call?.method?.startsWith('Send') && isObject(at(call.params, 'message'));
  return delivers || saysSomething(body, undefined) ? ASK.message : undefined;
}
