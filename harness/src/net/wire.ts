import { type ClientRequest, type IncomingMessage, request } from 'node:http';
import { type RequestOptions, request as secureRequest } from 'node:https';
import type { Readable } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { type HttpHeaders, type HttpRequest, type HttpResponse, MAX_BODY_BYTES } from '@seamline/protocols/http';

/** These describe one connection, and would be wrong on the next once a fault has changed the body. */
const FRAMING = new Set(['content-length', 'transfer-encoding', 'connection', 'keep-alive', 'expect', 'upgrade']);

/** The one value of a field that is repeated [RFC 9110, 5.3], as HTTP/2 does with each cookie [RFC 9113, 8.2.3]. */
export function joined(name: string, values: readonly string[]): string {
  return values.join(name === 'cookie' ? '; ' : ', ');
}

/** Node's own `headers` would keep only the first value of some fields. */
export function headersOf({ rawHeaders }: IncomingMessage): HttpHeaders {
  const headers: HttpHeaders = {};
  for (let index = 0; index < rawHeaders.length; index += 2) {
    const [name, value] = [rawHeaders[index]?.toLowerCase() ?? '', rawHeaders[index + 1] ?? ''];
    if (!FRAMING.has(name))
      headers[name] = Object.hasOwn(headers, name) ? joined(name, [headers[name] ?? '', value]) : value;
  }
  return headers;
}

export function headOf(response: IncomingMessage): Omit<HttpResponse, 'body'> {
  const tls = response.socket instanceof TLSSocket && response.socket.getProtocol();
  return { status: response.statusCode ?? 0, headers: headersOf(response), ...(tls && { tls }) };
}

/** Rejects with a `RangeError` past the size limit, and leaves the connection to the caller. */
export function bodyBytes(message: Readable): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    message.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_BODY_BYTES) chunks.push(chunk);
      else reject(new RangeError(`sent more than the limit of ${MAX_BODY_BYTES} bytes`));
    });
    message.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}

export async function bodyText(message: IncomingMessage): Promise<string> {
  return (await bodyBytes(message)).toString();
}

/** The options of a request that decide on its connection. */
export type Dialling = Pick<RequestOptions, 'agent' | 'lookup' | 'ca' | 'path'>;

/** Sends a request. `answer` settles with the head of the response. Destroying `call` abandons both. */
export function dispatch(
  place: URL,
  { method, headers, body }: Omit<HttpRequest, 'url'>,
  dialling: Dialling,
): { call: ClientRequest; answer: Promise<IncomingMessage> } {
  // Node states no length by itself for the body of a GET or a DELETE.
  const sent = body ? { ...headers, 'content-length': Buffer.byteLength(body) } : headers;
  // Without `auth`, a name and password in the URL would become a header that the trace does not show.
  const call = (place.protocol === 'https:' ? secureRequest : request)(place, {
    ...dialling,
    method,
    headers: sent,
    auth: null,
  });
  const answer = new Promise<IncomingMessage>((resolve, reject) => {
    call.on('response', resolve).on('error', reject);
    // The proxy's agent would pass this refusal off as the answer of the host.
    call.on('proxyConnect', ({ statusCode = 200 }: { statusCode?: number }) => {
      if (statusCode !== 200) reject(new Error(`it answered CONNECT with ${statusCode}`));
    });
    call.on('upgrade', (_, socket) => {
      socket.destroy();
      reject(new Error('switched to another protocol, unasked'));
    });
  });
  call.end(body);
  return { call, answer };
}
