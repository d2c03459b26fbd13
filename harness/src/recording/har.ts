import type { HttpHeaders, HttpRequest, HttpResponse } from '@seamline/protocols/http';
import * as z from 'zod';
import { joined } from '../testbed/wire.ts';

const fields = z.array(z.object({ name: z.string(), value: z.string() })).default([]);
const size = z.number().nullish();
const content = z.object({ text: z.string().nullish(), encoding: z.string().nullish(), size }).nullish();

const entry = z.object({
  startedDateTime: z.string().refine((text) => !Number.isNaN(Date.parse(text)), 'Expected a date and time'),
  time: size,
  request: z.object({ method: z.string(), url: z.string(), headers: fields, postData: content, bodySize: size }),
  response: z.object({ status: z.number(), headers: fields, content }),
});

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

function textOf(body: z.infer<typeof content>): string {
  return body?.encoding === 'base64' ? Buffer.from(body.text ?? '', 'base64').toString() : (body?.text ?? '');
}

/** The HTTP exchanges of a recording, in the order in which they began. */
export function capturedIn(har: z.infer<typeof HAR>): Captured[] {
  return har.log.entries
    .filter(({ request }) => /^https?:$/.test(URL.parse(request.url)?.protocol ?? ''))
    .map(({ startedDateTime, time, request, response }): Captured => {
      const [sent, received] = [textOf(request.postData), textOf(response.content)];
      const [asked, answered] = [headersOf(request.headers), headersOf(response.headers)];
      const lost = (text: string, ...sizes: unknown[]): boolean => text === '' && sizes.some((one) => Number(one) > 0);
      const bodiless = request.method === 'HEAD' || response.status === 304;
      return {
        at: Date.parse(startedDateTime),
        durationMs: Math.max(time ?? 0, 0),
        request: { method: request.method.toUpperCase(), url: request.url, headers: asked, body: sent || undefined },
        response: response.status > 0 ? { status: response.status, headers: answered, body: received } : undefined,
        incomplete:
          lost(sent, request.bodySize, asked['content-length']) ||
          (!bodiless &&
            lost(received, response.content?.size, answered['content-length'], answered['transfer-encoding']?.length)),
      };
    })
    .sort((a, b) => a.at - b.at);
}
