import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import type { HttpHeaders, HttpResponse } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import { sha256 } from '@seamline/protocols/signatures/http-base';
import decompressResponse from 'decompress-response';
import { bodyBytes, headOf } from './wire.ts';

/** Kept beside the trace, since a report could not redact them. */
const compressedBodies = new WeakMap<HttpResponse, Buffer>();

/** Other values of Content-Encoding, such as "utf-8", are mistakes that leave the body as it is. */
export function isCompression(coding: string): boolean {
  return /gzip|deflate|\bbr\b|zstd|compress/i.test(coding);
}

export function digestsOf(sent: Buffer, body: string): HttpResponse['digests'] {
  return { sent: sha256(sent).toString('base64'), decoded: sha256(body).toString('base64') };
}

/** The body of an answer without its content coding. Destroying it ends the connection too. */
export function decoded(response: IncomingMessage): Readable {
  const plain = decompressResponse(response);
  const coding = response.headers['content-encoding'] ?? '';
  if (plain !== response) return plain.once('close', () => response.destroy());
  if (isCompression(coding))
    throw new Error(
      `answered with Content-Encoding ${JSON.stringify(coding)}. Seamline reads one of gzip, deflate and br`,
    );
  return response;
}

/** The size limit holds both for the bytes that come and for what they expand to. */
export async function wholeAnswer(response: IncomingMessage): Promise<HttpResponse> {
  const head = headOf(response);
  const plain = decoded(response);
  if (plain === response) return { ...head, body: (await bodyBytes(response)).toString() };
  try {
    const [sent, bytes] = await Promise.all([bodyBytes(response), bodyBytes(plain)]);
    const body = bytes.toString();
    const answer = { ...head, body, digests: digestsOf(sent, body) };
    compressedBodies.set(answer, sent);
    return answer;
  } catch (error) {
    if (!/^(Z_|ERR__ERROR)/.test(stringAt(error, 'code') ?? '')) throw error;
    throw new Error(`sent a body that is not ${head.headers['content-encoding']}, as its Content-Encoding says`);
  } finally {
    plain.destroy();
  }
}

export function withoutCoding({ 'content-encoding': _, ...headers }: HttpHeaders): HttpHeaders {
  return headers;
}

/** An answer as it is passed on: in the very bytes that came, unless a fault has changed it. */
export function onward(answer: HttpResponse): { headers: HttpHeaders; body: Buffer | string } {
  const body = compressedBodies.get(answer);
  if (body) return { headers: answer.headers, body };
  return answer.digests ? { ...answer, headers: withoutCoding(answer.headers) } : answer;
}
