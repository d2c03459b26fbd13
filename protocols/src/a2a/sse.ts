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
  const blocks = text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .split('\n\n');
  return blocks.slice(0, -1).flatMap((block) => {
    const lines = block.split('\n').flatMap((line) => (/^data(:|$)/.test(line) ? line.replace(/^data:? ?/, '') : []));
    return lines.join('\n') || [];
  });
}
