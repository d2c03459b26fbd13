import { appendFileSync, existsSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { numberAt, stringAt } from '@seamline/protocols/json';
import { firstProblem } from '@seamline/protocols/shape';
import type * as z from 'zod';
import { messageOf, SetupError, UsageError } from '../errors.ts';
import { readJsonFile, shownPath } from './user-file.ts';

/** A kind of file that Seamline writes and users keep. Every later release has to read it. */
export interface StoredFormat<Content> {
  name: string;
  version: number;
  schema: z.ZodType<Content>;
  /** The command that writes one. */
  writtenBy: string;
}

const LIMIT_BYTES = 500 * 1024 * 1024;

export function readStoredFile<Content>(path: string, format: StoredFormat<Content>): Content {
  if (!existsSync(path))
    throw new UsageError(`There is no ${format.name} at ${shownPath(path)}. "${format.writtenBy}" writes one.`);
  return storedContent(path, readJsonFile(path, LIMIT_BYTES), format);
}

/** Holds a value that was read from `path` against its format. */
export function storedContent<Content>(
  path: string,
  value: unknown,
  { name, version, schema }: StoredFormat<Content>,
): Content {
  const stated = numberAt(value, 'formatVersion') ?? 0;
  if (stated > version) throw new UsageError(`${shownPath(path)} has format ${stated}, which takes a newer Seamline.`);
  const { data, error } = schema.safeParse(value);
  if (error) throw new UsageError(`${shownPath(path)} is not a ${name}. ${firstProblem(error)}`);
  return data;
}

/** Replaces a file in one step, so that a failure leaves the earlier one whole. */
export function writeStoredFile(path: string, text: string | Iterable<string>): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.tmp`, '');
    for (const piece of typeof text === 'string' ? [text] : text) appendFileSync(`${path}.tmp`, piece);
    renameSync(`${path}.tmp`, path);
  } catch (error) {
    const inTheWay = ['ENOTDIR', 'EEXIST'].includes(stringAt(error, 'code') ?? '');
    const reason = inTheWay ? 'a file is where a folder has to be' : messageOf(error);
    throw new SetupError(`Cannot write ${shownPath(path)}: ${reason}.`);
  }
}

/** Saves a result that could not be written to `path` in a temporary folder instead, and says so in a sentence. */
export function rescued(path: string, text: string | Iterable<string>): string {
  try {
    const spare = join(mkdtempSync(join(tmpdir(), 'seamline-')), basename(path));
    writeStoredFile(spare, text);
    return `The result is kept in ${shownPath(spare)}.`;
  } catch {
    return 'No temporary folder can be written either.';
  }
}
