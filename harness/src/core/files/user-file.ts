import { existsSync, readFileSync, statSync } from 'node:fs';
import platformPaths from 'node:path';
import { messageOf, UsageError } from '../errors.ts';

/**
 * A path as short as it can be written from the working folder. It has slashes on Windows too, because baselines and
 * reports that name it go from one system to another.
 */
export function shownPath(path: string, from = process.cwd(), { relative, isAbsolute, sep } = platformPaths): string {
  const near = relative(from, path);
  return (near.split(sep)[0] === '..' || isAbsolute(near) ? path : near).replaceAll(sep, '/');
}

/** Says that a file is missing. What does not look like a path is not repeated: it may be the key itself. */
export function noSuchFile(path: string): string {
  const isPath = !/[\n{}"]|-----/.test(path) && (/\.\w{1,5}$/.test(path) || !/[^/\\]{16}|[+=]/.test(path));
  return isPath ? `There is no file ${path}.` : 'There is no such file. Give the path of a file, and not its content.';
}

function notUtf8(path: string): string {
  const [first = 0] = readFileSync(path);
  return `It is not UTF-8, but ${first >= 0xfe ? 'UTF-16' : 'an older encoding such as Windows-1252'}. Save it as UTF-8.`;
}

/** The text of a file that a user wrote, without a byte order mark. */
export function readUserFile(path: string, limitBytes: number): string {
  if (!existsSync(path)) throw new UsageError(noSuchFile(shownPath(path)));
  try {
    if (statSync(path).size > limitBytes) throw new Error(`It is larger than the limit of ${limitBytes} bytes.`);
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new UsageError(`${shownPath(path)}: ${error instanceof TypeError ? notUtf8(path) : messageOf(error)}`);
  }
}

function isUnexpected(start: string): boolean {
  try {
    JSON.parse(start);
    return false;
  } catch (error) {
    return messageOf(error).startsWith('Unexpected token');
  }
}

/** The parser gives no position for an unexpected token or end. The first lines that show the token are searched for. */
function lineOfMistake(text: string, complaint: string): number {
  const [, offset] = /JSON at position (\d+)(?: \(.*\))?$/.exec(complaint) ?? [];
  if (offset !== undefined) return text.trimEnd().slice(0, Number(offset)).split('\n').length;
  const lines = text.trimEnd().split('\n');
  let [sound, flawed] = [0, lines.length];
  while (flawed - sound > 1) {
    const middle = Math.floor((sound + flawed) / 2);
    if (isUnexpected(`${lines.slice(0, middle).join('\n')}\n`)) flawed = middle;
    else sound = middle;
  }
  return flawed;
}

export function readJsonFile(path: string, limitBytes: number): unknown {
  const text = readUserFile(path, limitBytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message may quote the file, and a recording holds secrets.
    throw new UsageError(`${shownPath(path)}:${lineOfMistake(text, messageOf(error))}: This is not valid JSON.`);
  }
}
