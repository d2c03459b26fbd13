import { isEventStream, sseData } from '@seamline/protocols/a2a/sse';
import { parseJson } from '@seamline/protocols/json';
import { toolValue } from '@seamline/protocols/webmcp/tool';
import type { Side } from '../../src/core/trace/message.ts';
import type { Exchange } from '../../src/core/trace/trace.ts';

/** A body, under a title. Findings point into the one that is `pointed`. */
export interface BodyText {
  title: string;
  text: string;
  pointed: boolean;
}

function json(title: string, value: unknown, pointed = false): BodyText[] {
  return value === undefined ? [] : [{ title, text: JSON.stringify(value), pointed }];
}

/** What one half of an exchange carried. `pointers` decides between a tool's result and the value wrapped in it. */
export function bodyTexts(exchange: Exchange, side: Side, pointers: readonly string[]): BodyText[] {
  if (exchange.kind === 'tools') return side === 'request' ? [] : json('Tools', exchange.response, true);
  if (exchange.kind === 'tool') {
    const { request, response } = exchange;
    if (side === 'request') return [...json('Input', request.input, true), ...json('Tool', request.tool)];
    const value = toolValue(response?.output);
    const rest = [...json('Error', response?.error), ...json('What the page did meanwhile', response?.observed)];
    if (value === response?.output || value === undefined) return [...json('Output', response?.output, true), ...rest];
    const outer = pointers.some((pointer) => /^\/(content|structuredContent|isError)\b/.test(pointer));
    return [...json('Output', value, !outer), ...json('As it was wrapped', response?.output, outer), ...rest];
  }
  const body = exchange[side]?.body;
  const headers = exchange.kind === 'http' ? exchange[side]?.headers : undefined;
  if (!body) return [];
  if (!isEventStream(headers)) return [{ title: 'Body', text: body, pointed: true }];
  const events = sseData(body).map((data) => (parseJson(data) === undefined ? JSON.stringify(data) : data));
  return [
    { title: 'Events', text: `[${events.join()}]`, pointed: true },
    { title: 'As it was streamed', text: body, pointed: false },
  ];
}
