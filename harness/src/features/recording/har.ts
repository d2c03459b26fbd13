import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { HttpHeaders, HttpRequest, HttpResponse } from '@seamline/protocols/http';
import * as z from 'zod';
import { isMedia } from '../../net/copy.ts';
import { joined } from '../../net/wire.ts';

const fields = z.array(z.object({ name: z.string(), value: z.string() })).default([]);
const size = z.number().nullish();
const text = z.string().nullish();
const params = z.array(z.object({ name: z.string(), value: text })).nullish();
/** Playwright names an attached body in `_file`, and in `_sha1` in a trace. */
const content = z.object({ text, encoding: text, mimeType: text, size, params, _file: text, _sha1: text }).nullish();

const entry = z.object({
  startedDateTime: z.string().refine((text) => !Number.isNaN(Date.parse(text)), 'Expected a date and time'),
  time: size,
  request: z.object({ method: z.string(), url: z.string(), headers: fields, postData: content, bodySize: size }),
  response: z.object({ status: z.number(), headers: fields, content, bodySize: size }),
});

const ATTACHMENT_LIMIT_BYTES = 16 * 1024 * 1024;

/** HAR 1.2, as far as it is read. */
export const HAR = z.object({ log: z.object({ entries: z.array(entry) }) });

export interface Captured {
  at: number;
  durationMs: number;
  request: HttpRequest;
  /** Absent if none came. */
  response?: HttpResponse;
  /** The recorder left out a body that was sent. */
  incomplete: boolean;
}

/** HTTP/2 pseudo-headers are no fields of the message. */
function headersOf(given: z.infer<typeof fields>): HttpHeaders {
  const headers = new Map<string, string>();
  for (const { name, value } of given.filter((field) => !field.name.startsWith(':'))) {
    const earlier = headers.get(name.toLowerCase());
    headers.set(name.toLowerCase(), earlier === undefined ? value : joined(name.toLowerCase(), [earlier, value]));
  }
  return Object.fromEntries(headers);
}

/** A recording may be someone else's, so it can name only a file that lies beside it. */
function attached(name: string, folder: string): string | undefined {
  const path = join(folder, name);
  if (!existsSync(path) || dirname(realpathSync(path)) !== realpathSync(folder)) return undefined;
  const file = statSync(path);
  return file.isFile() && file.size <= ATTACHMENT_LIMIT_BYTES ? readFileSync(path, 'utf8') : undefined;
}

/** Undefined if the recorder kept no text. */
function textOf(body: z.infer<typeof content>, folder: string): string | undefined {
  if (body?.text) return body.encoding === 'base64' ? Buffer.from(body.text, 'base64').toString() : body.text;
  const name = body?._file ?? body?._sha1;
  if (name) return isMedia(body?.mimeType ?? '') ? '' : attached(name, folder);
  const form = body?.params?.map(({ name: key, value }): [string, string] => [key, value ?? '']) ?? [];
  return form.length > 0 ? new URLSearchParams(form).toString() : undefined;
}

/** Whether a message without a text had a body. Recorders write a size of -1 or 0 where they do not know it. */
function hadBody(headers: HttpHeaders, body: z.infer<typeof content>, bodySize: number | null | undefined): boolean {
  if (headers['content-length'] !== undefined) return Number(headers['content-length']) > 0;
  if (body?._file || body?._sha1 || headers['transfer-encoding'] || Number(body?.size) > 0) return true;
  const isKnownEmpty = body?.text === '' && body.size === 0;
  return !isKnownEmpty && (Number(bodySize) > 0 || (headers['content-type'] !== undefined && bodySize !== 0));
}

/** The HTTP exchanges of a recording, in the order in which they began. Attached bodies are read from `folder`. */
export function capturedIn(har: z.infer<typeof HAR>, folder: string): Captured[] {
  return har.log.entries
    .filter(({ request }) => /^https?:$/.test(URL.parse(request.url)?.protocol ?? ''))
    .map(({ startedDateTime, time, request, response }): Captured => {
      const [sent, received] = [textOf(request.postData, folder), textOf(response.content, folder)];
      const [asked, answered] = [headersOf(request.headers), headersOf(response.headers)];
      const [method, { status }] = [request.method.toUpperCase(), response];
      const maySend = !['GET', 'HEAD', 'DELETE'].includes(method);
      const mayAnswer = method !== 'HEAD' && status >= 200 && ![204, 205, 304].includes(status);
      return {
        at: Date.parse(startedDateTime),
        durationMs: Math.max(time ?? 0, 0),
        request: { method, url: request.url, headers: asked, body: sent || undefined },
        response: status > 0 ? { status, headers: answered, body: received ?? '' } : undefined,
        incomplete:
          (maySend && sent === undefined && hadBody(asked, request.postData, request.bodySize)) ||
          (mayAnswer && received === undefined && hadBody(answered, response.content, response.bodySize)),
      };
    })
    .sort((a, b) => a.at - b.at);
}
