import { jsonIn } from '@seamline/protocols/a2a/answers';
import { isEventStream } from '@seamline/protocols/a2a/sse';
import type { HttpResponse } from '@seamline/protocols/http';
import { at, below, isObject, type JsonPath } from '@seamline/protocols/json';
import { LRUCache } from 'lru-cache';
import type { Sender } from '../parties.ts';
import { type Exchange, view } from './trace.ts';

export type Side = 'request' | 'response';

/** One half of an exchange, and a place in its body. */
export interface Place {
  exchange: Exchange;
  side: Side;
  path: JsonPath;
}

/** A place with what is there. */
export interface Located extends Place {
  value: unknown;
}

/** The same text, as a profile's is in every fetch, gives the same value, so that what is known of it is reused. */
const recent = new LRUCache<string, object>({ maxSize: 256 * 1024, sizeCalculation: (_, text) => text.length });

const parsedBody = view((message: Partial<Pick<HttpResponse, 'headers' | 'body'>>): unknown => {
  const { headers, body = '' } = message;
  if (isEventStream(headers)) return jsonIn(message);
  const known = recent.get(body);
  const value = known ?? jsonIn(message);
  if (!known && isObject(value)) recent.set(body, value);
  return value;
});

/** The JSON that one half of an exchange carried: a body, the events of a stream, a tool's input or output, or a list of tools. */
export function bodyOf(exchange: Exchange, side: Side): unknown {
  if (exchange.kind === 'tool') return side === 'request' ? exchange.request.input : exchange.response?.output;
  if (exchange.kind === 'tools') return side === 'request' ? undefined : exchange.response;
  const message = exchange[side];
  return message && parsedBody(message);
}

export function locate(exchange: Exchange, side: Side, path: JsonPath = []): Located {
  return { exchange, side, path, value: at(bodyOf(exchange, side), ...path) };
}

export function inside({ exchange, side, path, value }: Located, ...deeper: JsonPath): Located {
  return { exchange, side, path: deeper.reduce(below, path), value: at(value, ...deeper) };
}

export function senderOf({ exchange, side }: Pick<Place, 'exchange' | 'side'>): Sender {
  return side === 'request' ? exchange.from : exchange.to;
}

export function receiverOf({ exchange, side }: Place): Sender {
  return side === 'request' ? exchange.to : exchange.from;
}

export function tickOf({ exchange, side }: Place): number {
  return side === 'request' ? exchange.start : exchange.end;
}
