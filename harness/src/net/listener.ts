import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { MAX_BODY_BYTES, type StreamReader, type Transport } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import type { Hono } from 'hono';
import { messageOf, SetupError } from '../core/errors.ts';
import { onward, withoutCoding } from './compression.ts';
import { TAPPED } from './network.ts';
import { bodyText, headersOf } from './wire.ts';

/** In PEM: a server's certificate and private key, and the certificate of its issuer. */
export interface Certificates {
  ca: string;
  cert: string;
  key: string;
}

export interface Listener {
  url: string;
  /** `outside` takes the requests that have not passed the tap yet. Without it they go straight to the app. */
  serve(createApp: () => Hono, outside?: Transport): void;
  close(): void;
}

export const IDLE_MS = 120_000;
const LONGEST_STREAM_MS = 10 * 60_000;

/** Passes an event stream on as it comes, until the caller leaves or has been there for too long. */
function forwarder(outgoing: ServerResponse): StreamReader {
  const leaving = new AbortController();
  const timer = setTimeout(() => leaving.abort(), LONGEST_STREAM_MS).unref();
  outgoing.once('close', () => {
    clearTimeout(timer);
    leaving.abort();
  });
  return {
    signal: leaving.signal,
    forward({ status, headers }, text) {
      if (!outgoing.headersSent) outgoing.writeHead(status, withoutCoding(headers)).flushHeaders();
      outgoing.write(text);
    },
  };
}

async function relay(url: string, incoming: IncomingMessage, outgoing: ServerResponse, send: Transport): Promise<void> {
  try {
    // The target is made a path on our own origin, so that the listener is no proxy to anywhere else.
    const target = url + (incoming.url?.startsWith('/') ? incoming.url : '/');
    const request = { method: incoming.method ?? 'GET', url: target, headers: headersOf(incoming) };
    const answer = await send({ ...request, body: (await bodyText(incoming)) || undefined }, forwarder(outgoing));
    const { headers, body } = onward(answer);
    if (outgoing.headersSent) outgoing.end();
    else outgoing.writeHead(answer.status, headers).end(body);
  } catch (error) {
    if (error instanceof RangeError)
      outgoing.writeHead(413, { connection: 'close' }).end(`A request holds at most ${MAX_BODY_BYTES} bytes.`);
    else outgoing.destroy();
  }
}

export function cannotListen(port: number, error: unknown, remedy: string): SetupError {
  const reason = stringAt(error, 'code') === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
  return new SetupError(`Cannot listen on port ${port}: ${reason}. Choose another with ${remedy}.`);
}

/** Binds first and serves later, because each party needs the others' URLs. The app is made on its first request. */
export async function listen(
  port = 0,
  tls?: Certificates,
  remedy = '--port, or "ports" in the config',
): Promise<Listener> {
  // UCP's REST binding wants TLS 1.3 [checkout-rest > Transport Security].
  const server = tls ? createSecureServer({ cert: tls.cert, key: tls.key, minVersion: 'TLSv1.3' }) : createServer();
  // After a busy moment timers fire before sockets are read, and Node's 5 s would reset a request that has come meanwhile.
  server.keepAliveTimeout = IDLE_MS;
  server.listen(port, '127.0.0.1');
  await once(server, 'listening').catch((error: unknown) => {
    throw cannotListen(port, error, remedy);
  });
  const url = `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    serve(createApp, outside) {
      let app: Hono | undefined;
      const direct = getRequestListener((request) => {
        app ??= createApp();
        return app.fetch(request);
      });
      server.on('request', (incoming, outgoing) =>
        outside && incoming.headers[TAPPED.header] !== TAPPED.value
          ? relay(url, incoming, outgoing, outside)
          : direct(incoming, outgoing),
      );
    },
    close() {
      server.close().closeAllConnections();
    },
  };
}
