import type { Readable } from 'node:stream';
import { readCall } from '@seamline/protocols/a2a/calls';
import { streams } from '@seamline/protocols/a2a/methods';
import { sseData } from '@seamline/protocols/a2a/sse';
import { type HttpRequest, type HttpResponse, MAX_BODY_BYTES, type StreamReader } from '@seamline/protocols/http';
import { at, parseJson } from '@seamline/protocols/json';

/** How long a server has to close a stream after its answer, so that the connection can be used again. */
const CLOSING_MS = 1000;
const BLANK_LINE = /(?:\r\n|\n|\r(?!\n)){2}/;

/** Which event answers a request that has one answer: a JSON-RPC request, or an A2A call that does not stream. */
function answerTo(request: HttpRequest): ((event: unknown) => boolean) | undefined {
  const body = parseJson(request.body);
  const call = readCall(request, body);
  if (streams(call?.method)) return undefined;
  if (call?.binding === 'HTTP+JSON') return (event) => event !== undefined;
  const id = at(body, 'id');
  if (id === undefined || at(body, 'jsonrpc') === undefined) return undefined;
  // The server's own requests have ids too.
  return (event) => at(event, 'id') === id && at(event, 'method') === undefined;
}

/**
 * Reads an event stream until its server closes it, or until the request's one answer has come. If a reader follows it,
 * whatever stops it earlier (the reader, the size limit, a broken connection) leaves it `open`, with all that had come.
 * Without a reader that is a failure, as for any other body.
 */
export async function readEventStream(
  request: HttpRequest,
  head: Omit<HttpResponse, 'body'>,
  chunks: Readable,
  reader?: StreamReader,
): Promise<HttpResponse> {
  const decoder = new TextDecoder();
  // A digest is of the whole body, so there is an end to wait for.
  const isAnswer = head.headers['content-digest'] ? undefined : answerTo(request);
  const stop = (): void => void chunks.destroy();
  reader?.signal.addEventListener('abort', stop);
  if (reader?.signal.aborted) stop();
  let [body, unread, size] = ['', '', 0];
  try {
    reader?.forward?.(head, '');
    for await (const chunk of chunks.iterator({ destroyOnReturn: false })) {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) throw new RangeError(`sent more than the limit of ${MAX_BODY_BYTES} bytes`);
      const text = decoder.decode(chunk, { stream: true });
      body += text;
      reader?.forward?.(head, text);
      reader?.onText?.(text);
      unread += text;
      if (!isAnswer || !/[\r\n]/.test(text)) continue;
      if (sseData(unread).map(parseJson).some(isAnswer)) break;
      unread = unread.split(BLANK_LINE).at(-1) ?? '';
    }
    chunks.on('error', stop).resume();
    setTimeout(stop, CLOSING_MS).unref();
    return { ...head, body };
  } catch (error) {
    stop();
    if (!reader) throw error;
    return { ...head, body, open: true };
  } finally {
    reader?.signal.removeEventListener('abort', stop);
  }
}
