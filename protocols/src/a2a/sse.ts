import { createParser } from 'eventsource-parser';
import type { HttpHeaders } from '../http.ts';
import { mediaType } from './names.ts';

export const EVENT_STREAM = 'text/event-stream';

export function isEventStream(headers: HttpHeaders | undefined): boolean {
  return mediaType(headers?.['content-type']) === EVENT_STREAM;
}

export function sseEvent(data: unknown): string {
  return `data: ${JSON.stringify(data)}\n\n`;
}

/** The data of each event in the text of a stream. As in a browser, an event that no blank line ends does not count. */
export function sseData(text: string): string[] {
  const events: string[] = [];
  // The parser takes a byte order mark for text, and after a last CR waits for more.
  createParser({ onEvent: ({ data }) => events.push(data) }).feed(text.replace(/^\uFEFF/, '').replace(/\r$/, '\r\n'));
  return events.filter(Boolean);
}
