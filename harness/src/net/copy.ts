import type { IncomingMessage } from 'node:http';
import { brotliDecompressSync, constants, inflateRawSync, unzipSync } from 'node:zlib';
import { isEventStream } from '@seamline/protocols/a2a/sse';
import { type HttpHeaders, type HttpRequest, type HttpResponse, MAX_BODY_BYTES } from '@seamline/protocols/http';
import { extended } from '../core/extended.ts';
import { digestsOf, isCompression } from './compression.ts';
import { headersOf } from './wire.ts';

/** The first bytes of a message, as many as the size limit allows. */
export interface Copy {
  chunks: Buffer[];
  /** All that have come, also past the limit. */
  size: number;
}

const TOO_LARGE = `sent more than the limit of ${MAX_BODY_BYTES} bytes`;
const MEDIA = /^(image|font|video|audio)\/|javascript|css/;

/** Whether a media type is that of a page's pictures, scripts and the like, which no check reads. */
export function isMedia(type = ''): boolean {
  return MEDIA.test(type);
}

/** Listens beside whoever else reads the message. `onFull` is called with the chunk that passes the limit. */
export function copyOf(message: IncomingMessage, onFull?: (chunk: Buffer) => void): Copy {
  const copy: Copy = { chunks: [], size: 0 };
  message.on('data', function keep(chunk: Buffer) {
    copy.size += chunk.length;
    if (copy.size <= MAX_BODY_BYTES) return void copy.chunks.push(chunk);
    message.off('data', keep);
    onFull?.(chunk);
  });
  return copy;
}

/** It does not wait, so that an exchange ends in the trace before anything that its answer sets off. */
function expanded(bytes: Buffer, coding: string): Buffer {
  // A stream that is still open lacks its last block.
  const zlib = { maxOutputLength: MAX_BODY_BYTES, finishFlush: constants.Z_SYNC_FLUSH };
  const brotli = { ...zlib, finishFlush: constants.BROTLI_OPERATION_FLUSH };
  try {
    if (coding === 'br') return brotliDecompressSync(bytes, brotli);
    // Some servers send "deflate" without zlib's header, whose first four bits are 8.
    return coding === 'deflate' && (bytes[0] ?? 0) % 16 !== 8 ? inflateRawSync(bytes, zlib) : unzipSync(bytes, zlib);
  } catch (error) {
    if (error instanceof RangeError) throw new Error(TOO_LARGE);
    throw new Error(`sent a body that is not ${coding}, as its Content-Encoding says`);
  }
}

/** Client and server have agreed on a coding that Seamline does not read, which is the fault of neither. */
export class Unreadable extends Error {}

function textOf(headers: HttpHeaders, { chunks }: Copy): Pick<HttpResponse, 'body' | 'digests'> {
  const bytes = Buffer.concat(chunks);
  const coding = bytes.length > 0 ? (headers['content-encoding']?.toLowerCase() ?? '') : '';
  if (/^((x-)?gzip|deflate|br)$/.test(coding)) {
    const body = expanded(bytes, coding).toString();
    return { body, digests: digestsOf(bytes, body) };
  }
  if (isCompression(coding)) throw new Unreadable(`a body in the Content-Encoding ${JSON.stringify(coding)}`);
  return { body: bytes.toString() };
}

/** The URL as its sender wrote it, and as a signature covers it. */
function urlOf({ url = '/', headers, socket }: IncomingMessage): string {
  const scheme = headers['x-forwarded-proto'] === 'https' ? 'https' : 'http';
  const origin = URL.parse(`${scheme}://${headers.host ?? ''}`)?.origin ?? `http://127.0.0.1:${socket.localPort}`;
  if (url.startsWith('/')) return origin + url;
  return /^https?:/i.test(url) && URL.canParse(url) ? url : `${origin}/`;
}

/** A request as the trace holds it. Without a copy, it has no body. */
export function requestOf(incoming: IncomingMessage, copy?: Copy): HttpRequest {
  const headers = headersOf(incoming);
  const body = (copy && textOf(headers, copy).body) || undefined;
  return { method: incoming.method ?? 'GET', url: urlOf(incoming), headers, body };
}

/** An answer as the trace holds it. Only an event stream is of use without its end. */
export function answerOf(response: IncomingMessage, head: Omit<HttpResponse, 'body'>, copy?: Copy): HttpResponse {
  if (!copy) return { ...head, body: '' };
  const cut = copy.size > MAX_BODY_BYTES;
  if (cut && !isEventStream(head.headers)) throw new Error(TOO_LARGE);
  const answer = extended(head, textOf(head.headers, copy));
  return cut || !response.complete ? { ...answer, open: true } : answer;
}
