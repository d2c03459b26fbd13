import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { type HttpHeaders, MAX_BODY_BYTES, type Transport } from '@seamline/protocols/http';
import { Agent, request } from 'undici';
import { messageOf } from '../errors.ts';

/** Tells our own listeners that a request has already passed the tap. It is sent to no one else. */
export const TAPPED = { header: 'x-seamline-tapped', value: randomUUID() };

/** These describe one connection, and would be wrong on the next once a fault has changed the body. */
const FRAMING: readonly string[] = [
  'content-length',
  'transfer-encoding',
  'connection',
  'keep-alive',
  'expect',
  'upgrade',
];

export function messageHeaders(headers: IncomingHttpHeaders): HttpHeaders {
  return Object.fromEntries(
    Object.entries(headers)
      .filter(([name]) => !FRAMING.includes(name))
      .map(([name, value]) => [name, Array.isArray(value) ? value.join(', ') : (value ?? '')]),
  );
}

export interface Network {
  send: Transport;
  close(): Promise<void>;
}

/** Real HTTP, bounded in time and size. */
export function openNetwork(isOurs: (origin: string) => boolean, timeoutMs: number): Network {
  const dispatcher = new Agent({ maxResponseSize: MAX_BODY_BYTES });
  return {
    async send({ url, method, headers, body }) {
      const sent = isOurs(new URL(url).origin) ? { ...headers, [TAPPED.header]: TAPPED.value } : headers;
      const signal = AbortSignal.timeout(timeoutMs);
      try {
        const response = await request(url, { dispatcher, method, headers: sent, body, signal });
        const text = Buffer.from(await response.body.arrayBuffer()).toString();
        return { status: response.statusCode, headers: messageHeaders(response.headers), body: text };
      } catch (error) {
        throw new Error(`${method} ${url}: ${signal.aborted ? `no answer within ${timeoutMs} ms` : messageOf(error)}`, {
          cause: error,
        });
      }
    },
    close: () => dispatcher.destroy(),
  };
}
