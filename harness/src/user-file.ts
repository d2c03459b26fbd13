import { readFileSync, statSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { messageOf, UsageError } from './errors.ts';

/** A path as short as it can be written from the working folder. */
export function shownPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near.startsWith('..') || isAbsolute(near) ? path : near;
}

/** The text of a file that a user wrote, without a byte order mark. */
export function readUserFile(path: string, limitBytes: number): string {
  try {
    if (statSync(path).size > limitBytes) throw new Error(`It is larger than the limit of ${limitBytes} bytes.`);
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new UsageError(
      `${shownPath(path)}: ${error instanceof TypeError ? 'It is not UTF-8. Save it as UTF-8.' : messageOf(error)}`,
    );
  }
}

export function readJsonFile(path: string, limitBytes: number): unknown {
  const text = readUserFile(path, limitBytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message may quote the file, and a recording holds secrets.
    const [, offset] = /at position (\d+)/.exec(messageOf(error)) ?? [];
    const line = offset === undefined ? '' : `:${text.slice(0, Number(offset)).split('\n').length}`;
    throw new UsageError(`${shownPath(path)}${line}: This is not valid JSON.`);
  }
}
