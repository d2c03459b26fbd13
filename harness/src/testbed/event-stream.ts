import type { Readable } from 'node:stream';
import { type HttpResponse, MAX_BODY_BYTES, type StreamReader } from '@seamline/protocols/http';

/**
 * Reads an event stream as it comes. Whatever stops it before its server does (the reader, the size limit, a broken
 * connection) leaves it `open`, with all that had come.
 */
export async function readEventStream(
  head: Omit<HttpResponse, 'body'>,
  chunks: Readable,
  { signal, forward, onText }: StreamReader,
): Promise<HttpResponse> {
  const decoder = new TextDecoder();
  const stop = (): void => void chunks.destroy();
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  let [body, size] = ['', 0];
  try {
    forward?.(head, '');
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) return { ...head, body, open: true };
      const text = decoder.decode(chunk, { stream: true });
      body += text;
      forward?.(head, text);
      onText?.(text);
    }
    return { ...head, body };
  } catch {
    return { ...head, body, open: true };
  } finally {
    signal.removeEventListener('abort', stop);
  }
}
