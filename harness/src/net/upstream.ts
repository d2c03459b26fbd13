import {
  Agent,
  type ClientRequest,
  type IncomingMessage,
  type InformationEvent,
  request,
  type ServerResponse,
} from 'node:http';
import { Agent as SecureAgent, request as secureRequest } from 'node:https';
import { connect, isIP, type Socket } from 'node:net';
import { connect as connectSecurely } from 'node:tls';
import { isEventStream } from '@seamline/protocols/a2a/sse';
import type { HttpResponse } from '@seamline/protocols/http';
import { brokeConnection } from '@seamline/protocols/retry';
import { extended } from '../core/extended.ts';
import { answerOf, type Copy, copyOf, isMedia, Unreadable } from './copy.ts';
import { causeOf } from './network.ts';
import { headOf } from './wire.ts';

/** Node's own limit of 16 KiB would refuse what the two ends accept. */
export const MAX_HEAD_BYTES = 256 * 1024;
/** An idle connection is dropped before any usual server would, so that no reset is the tap's own doing. */
const REUSE = { keepAlive: true, timeout: 1000 };

/** The server behind a tap. */
export interface Upstream {
  /** Begins a request with the method and target of `incoming`. Node adds no header to a list, except for framing. */
  call(incoming: IncomingMessage, rawHeaders: readonly string[]): ClientRequest;
  connect(): Socket;
  close(): void;
}

export function openUpstream(url: string, ca?: string[]): Upstream {
  const place = new URL(url);
  const secure = place.protocol === 'https:';
  const host = place.hostname.replace(/^\[|\]$/g, '');
  // Node would take the name for the certificate from the Host header, which is the tap's.
  const address = { host, port: Number(place.port || (secure ? 443 : 80)), ca, servername: isIP(host) ? '' : host };
  const agent = new (secure ? SecureAgent : Agent)(REUSE);
  const options = { ...address, agent, setHost: false, maxHeaderSize: MAX_HEAD_BYTES };
  return {
    call({ method, url: path }, headers) {
      const call = (secure ? secureRequest : request)(extended(options, { method, path, headers }));
      call.maxHeadersCount = 0;
      return call;
    },
    connect: () => (secure ? connectSecurely(address) : connect(address)),
    close: () => agent.destroy(),
  };
}

/** Why no whole answer came. */
export class NoAnswer extends Error {
  constructor(
    message: string,
    /** `unreached`: no connection was made. `left`: the caller hung up first. `unreadable`: an answer did come. */
    readonly kind: 'unreached' | 'broken' | 'left' | 'unreadable',
  ) {
    super(message);
  }
}

function pairsOf(raw: readonly string[]): [string, string][] {
  return raw.flatMap((name, index): [string, string][] => (index % 2 === 0 ? [[name, raw[index + 1] ?? '']] : []));
}

export function headBytes(firstLine: string, rawHeaders: readonly string[]): Buffer {
  const fields = pairsOf(rawHeaders).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`${firstLine}\r\n${fields.join('')}\r\n`, 'latin1');
}

export function without(raw: readonly string[], name: string): string[] {
  return pairsOf(raw).flatMap((pair) => (pair[0].toLowerCase() === name ? [] : pair));
}

/** Passes a body on as it comes, no faster than it is taken, and its trailers after it. */
export function passOn(from: IncomingMessage, to: ClientRequest | ServerResponse): void {
  from.once('end', () => from.rawTrailers.length > 0 && to.addTrailers(pairsOf(from.rawTrailers)));
  from.pipe(to);
}

export function passHead({ statusCode = 502, statusMessage, rawHeaders }: IncomingMessage, to: ServerResponse): void {
  // HTTP/1.0 has no chunks.
  const headers = to.req.httpVersion === '1.0' ? without(rawHeaders, 'transfer-encoding') : rawHeaders;
  to.writeHead(statusCode, statusMessage, headers);
}

/** Node's server has said 100 Continue by itself, and can write no other interim answer as it came. HTTP/1.0 has none. */
function passInterim({ statusCode, statusMessage, rawHeaders }: InformationEvent, to: ServerResponse): void {
  if (statusCode === 100 || to.headersSent || to.req.httpVersion === '1.0') return;
  to.socket?.write(headBytes(`HTTP/1.1 ${statusCode} ${statusMessage}`, rawHeaders));
}

export interface Received {
  answer: HttpResponse;
  response: IncomingMessage;
  copy?: Copy;
}

/**
 * Waits for the answer to a call, and passes it on as it comes unless it is `held`. Where either end breaks off, so does
 * the other. `timeoutMs` ends nothing: it tells a caller who was impatient from a server that was silent.
 */
export function receive(
  call: ClientRequest,
  outgoing: ServerResponse,
  held: (head: Omit<HttpResponse, 'body'>) => boolean,
  timeoutMs: number,
): Promise<Received> {
  const began = performance.now();
  return new Promise((resolve, reject) => {
    let left = false;
    outgoing.once('close', () => {
      left = !outgoing.writableFinished;
      if (left) call.destroy();
    });
    function fail(error: unknown): void {
      if (!left) reject(new NoAnswer(causeOf(error), brokeConnection(error) ? 'broken' : 'unreached'));
      else if (performance.now() - began < timeoutMs) reject(new NoAnswer('was given up by its caller', 'left'));
      else reject(new NoAnswer(`gave no answer within ${timeoutMs} ms`, 'broken'));
    }
    function take(response: IncomingMessage): void {
      const head = headOf(response);
      const streams = isEventStream(head.headers);
      const holding = held(head);
      if (!holding) {
        passHead(response, outgoing);
        // A stream may be silent for a long time after its head.
        if (head.headers['content-type']?.includes('json') !== true) outgoing.flushHeaders();
        passOn(response, outgoing);
      }
      const copy = holding || !isMedia(head.headers['content-type']) ? copyOf(response) : undefined;
      function finish(): void {
        try {
          resolve({ answer: answerOf(response, head, copy), response, copy });
        } catch (error) {
          reject(new NoAnswer(causeOf(error), error instanceof Unreadable ? 'unreadable' : 'broken'));
        }
      }
      response.on('end', finish).on('error', (error) => {
        if (streams) finish();
        else fail(error);
        outgoing.destroy();
      });
    }
    call.on('error', fail).on('response', (response) => {
      try {
        take(response);
      } catch (error) {
        // Node reads some heads that it will not write, such as one with a status below 100.
        reject(new NoAnswer(causeOf(error), 'broken'));
        call.destroy();
      }
    });
    call.on('information', (head) => passInterim(head, outgoing));
    call.on('upgrade', (_, socket) => {
      socket.destroy();
      reject(new NoAnswer('switched to another protocol, unasked', 'broken'));
    });
  });
}
