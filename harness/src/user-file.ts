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
