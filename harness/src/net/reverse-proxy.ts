import { once } from 'node:events';
import { type ClientRequest, createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { isEventStream } from '@seamline/protocols/a2a/sse';
import { type HttpRequest, type HttpResponse, MAX_BODY_BYTES } from '@seamline/protocols/http';
import { messageOf } from '../core/errors.ts';
import { withoutCoding } from './compression.ts';
import { type Copy, copyOf, requestOf, Unreadable } from './copy.ts';
import { withinLimits } from './depth.ts';
import { cannotListen, IDLE_MS } from './listener.ts';
import {
  headBytes,
  MAX_HEAD_BYTES,
  NoAnswer,
  openUpstream,
  passHead,
  passOn,
  type Received,
  receive,
  type Upstream,
  without,
} from './upstream.ts';

/**
 * Gets the upstream's answer to a request, or rejects with `NoAnswer`. The answer goes on to the caller as it comes,
 * except for the kind that is named in `hold`.
 */
export type Forward = (request: HttpRequest, hold?: 'any' | 'all but a stream') => Promise<HttpResponse>;

/** Whoever is shown what passes a proxy. */
export interface Observer {
  /** Whether a fault may change a request, which then has to wait until it is whole. */
  edits(): boolean;
  /** Gives the answer for the caller, which counts only if none has been passed on yet. */
  carry(request: HttpRequest, forward: Forward): Promise<HttpResponse>;
  /** A request has passed that cannot be recorded. It is given without its body. */
  missed(request: HttpRequest, because: string): void;
  /** While the observer is too far behind: what new requests wait for. */
  busy?(): Promise<void> | undefined;
}

export interface ProxyOptions {
  port: number;
  upstream: string;
  ca?: string[];
  timeoutMs: number;
}

/** Node would send a request that states no length in chunks, although it has no body. */
function framed({ method = '', headers, rawHeaders }: IncomingMessage): string[] {
  const stated = headers['content-length'] ?? headers['transfer-encoding'];
  return stated || /^(GET|HEAD|DELETE|OPTIONS|TRACE)$/.test(method)
    ? rawHeaders
    : [...rawHeaders, 'Content-Length', '0'];
}

function editedCall(upstream: Upstream, incoming: IncomingMessage, { headers, body = '' }: HttpRequest): ClientRequest {
  const length = { 'content-length': String(Buffer.byteLength(body)) };
  return upstream.call(incoming, Object.entries({ ...withoutCoding(headers), ...length }).flat()).end(body);
}

/** An answer that was held goes on in the very bytes that came, unless a fault has changed it. */
function answerWith(outgoing: ServerResponse, answer: HttpResponse, received?: Received): void {
  if (received?.answer === answer) passHead(received.response, outgoing);
  else outgoing.writeHead(answer.status, withoutCoding(answer.headers));
  outgoing.end(received?.answer === answer ? Buffer.concat(received.copy?.chunks ?? []) : answer.body);
}

function giveUp(outgoing: ServerResponse, error: unknown, { upstream }: ProxyOptions): void {
  if (outgoing.headersSent) return;
  if (!(error instanceof NoAnswer) || error.kind !== 'unreached') return void outgoing.destroy();
  outgoing.writeHead(502, { 'content-type': 'text/plain', connection: 'close' });
  outgoing.end(`Seamline's tap could not pass this on: ${upstream} ${error.message}.\n`);
}

/** The request for the trace, or why there is none. */
function recordable(incoming: IncomingMessage, copy: Copy): HttpRequest | string {
  if (copy.size > MAX_BODY_BYTES) return `a request of more than ${MAX_BODY_BYTES} bytes`;
  if (!incoming.readableEnded) return 'a request that was not sent to its end';
  try {
    const request = requestOf(incoming, copy);
    return request.body ? withinLimits(request) : request;
  } catch (error) {
    return error instanceof Unreadable ? error.message : `a caller that ${messageOf(error)}`;
  }
}

async function pass(
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  upstream: Upstream,
  observer: Observer,
  options: ProxyOptions,
): Promise<void> {
  const { timeoutMs } = options;
  let streamed: Promise<Received> | undefined;
  function stream(earlier: readonly Buffer[]): void {
    const call = upstream.call(incoming, framed(incoming));
    for (const chunk of earlier) call.write(chunk);
    passOn(incoming, call);
    // What is left of a request that nobody reads any more must not block its connection.
    call.once('close', () => incoming.resume());
    streamed = receive(call, outgoing, () => false, timeoutMs);
    streamed.catch((error: unknown) => giveUp(outgoing, error, options));
  }
  if (!observer.edits()) stream([]);
  const copy: Copy = copyOf(incoming, (chunk) => streamed ?? stream([...copy.chunks, chunk]));
  await new Promise((resolve) => {
    incoming.once('end', resolve).once('close', resolve);
    outgoing.once('close', resolve);
  });

  const request = recordable(incoming, copy);
  const asCame = (): ClientRequest => upstream.call(incoming, framed(incoming)).end(Buffer.concat(copy.chunks));
  if (typeof request === 'string') {
    observer.missed(requestOf(incoming), request);
    if (!streamed && incoming.readableEnded) await receive(asCame(), outgoing, () => false, timeoutMs);
    return;
  }
  let received: Received | undefined;
  const answer = await observer.carry(request, async (sent, hold) => {
    if (outgoing.destroyed && !streamed) throw new NoAnswer('was given up by its caller', 'left');
    const held = ({ headers }: Pick<HttpResponse, 'headers'>): boolean =>
      hold === 'any' || (hold !== undefined && !isEventStream(headers));
    const call = (): ClientRequest => (sent === request ? asCame() : editedCall(upstream, incoming, sent));
    const next = await (streamed ?? receive(call(), outgoing, held, timeoutMs));
    received ??= next;
    return next.answer;
  });
  if (!outgoing.headersSent) answerWith(outgoing, answer, received);
}

function headAsSent({ method, url, httpVersion }: IncomingMessage, rawHeaders: readonly string[]): Buffer {
  return headBytes(`${method} ${url} HTTP/${httpVersion}`, rawHeaders);
}

/** Joins a connection that asks for another protocol, such as WebSocket, to one of its own to the upstream. */
function tunnel(socket: Duplex, first: Buffer, upstream: Upstream): void {
  const far = upstream.connect();
  far.write(first);
  far.on('error', () => {
    if (far.bytesRead > 0) socket.destroy();
    else socket.end('HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\nContent-Length: 0\r\n\r\n');
  });
  socket.on('error', () => far.destroy()).on('close', () => far.destroy());
  socket.pipe(far).pipe(socket);
}

/** Listens on loopback, and passes each request to the one upstream and its answer back, both as they came. */
async function openReverseProxy(options: ProxyOptions, observer: Observer): Promise<{ close(): void }> {
  const upstream = openUpstream(options.upstream, options.ca);
  const tunnels = new Set<Duplex>();
  const limits = { maxHeaderSize: MAX_HEAD_BYTES, requestTimeout: 0, keepAliveTimeout: IDLE_MS };
  const server = createServer({ ...limits, requireHostHeader: false }, async (incoming, outgoing) => {
    outgoing.sendDate = false;
    try {
      await observer.busy?.();
      if (!incoming.destroyed) await pass(incoming, outgoing, upstream, observer, options);
    } catch (error) {
      giveUp(outgoing, error, options);
    }
  });
  server.maxHeadersCount = 0;
  server.on('upgrade', (incoming, socket, early) => {
    const { headers, rawHeaders } = incoming;
    if (headers.upgrade === 'h2c') {
      // Java's client offers HTTP/2 with every request, and nothing would be seen after the switch.
      socket.unshift(Buffer.concat([headAsSent(incoming, without(rawHeaders, 'upgrade')), early]));
      server.emit('connection', socket);
      return;
    }
    observer.missed(requestOf(incoming), 'a connection that asked for another protocol');
    tunnels.add(socket.once('close', () => tunnels.delete(socket)));
    tunnel(socket, Buffer.concat([headAsSent(incoming, rawHeaders), early]), upstream);
  });
  await once(server.listen(options.port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw cannotListen(options.port, error, 'PORT=URL, or "taps" in the config');
  });
  return {
    close() {
      server.close().closeAllConnections();
      for (const socket of tunnels) socket.destroy();
      // The callers go first, so that no call that is under way looks broken by its server.
      setImmediate(() => setImmediate(upstream.close));
    },
  };
}

/** Opens all of the proxies, or none. */
export async function openReverseProxies(
  all: readonly ProxyOptions[],
  observerFor: (options: ProxyOptions) => Observer,
): Promise<() => void> {
  const opened = await Promise.allSettled(all.map((one) => openReverseProxy(one, observerFor(one))));
  function close(): void {
    for (const one of opened) if (one.status === 'fulfilled') one.value.close();
  }
  const refused = opened.find((one) => one.status === 'rejected');
  if (!refused) return close;
  close();
  throw refused.reason;
}
