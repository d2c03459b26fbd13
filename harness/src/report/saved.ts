import { statSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson } from '@seamline/protocols/json';
import * as z from 'zod';
import { UsageError } from '../core/errors.ts';
import { readStoredFile, type StoredFormat, storedContent } from '../core/files/stored-file.ts';
import { shownPath } from '../core/files/user-file.ts';
import { ENTRY } from './model/baseline.ts';
import { reportPieces } from './model/json.ts';
import { pack, unpackOnDemand } from './model/packed.ts';
import { FORMAT_VERSION, type Report, type RunReport } from './model/report.ts';

const list = z.array(z.looseObject({}));
const run = z.looseObject({
  name: z.string(),
  ok: z.boolean(),
  checks: list,
  findings: list,
  steps: list,
  exchanges: list,
});
const outline = z.looseObject({
  formatVersion: z.literal(FORMAT_VERSION),
  environment: z.looseObject({}),
  shard: z.looseObject({ baseline: z.object({ entries: z.array(ENTRY) }).optional() }).optional(),
  runs: z.array(run),
});

const FORMAT: StoredFormat<Report> = {
  name: 'report',
  version: FORMAT_VERSION,
  // Only the outline is checked, and everything else is kept as it was written.
  schema: z.custom<Report>().superRefine((value, context) => {
    for (const { message, path } of outline.safeParse(value).error?.issues ?? [])
      context.addIssue({ code: 'custom', message, path });
  }),
  writtenBy: 'seamline run',
};

/** A larger report is read a run at a time, and its runs are kept compressed. */
const MOST_PLAIN_BYTES = 16 * 1024 * 1024;

/** Undefined if the file has been laid out in another way. */
async function readByRun(path: string): Promise<Report | undefined> {
  let head: Report | undefined;
  const runs: RunReport[] = [];
  for await (const piece of reportPieces(path)) {
    const value = parseJson(piece);
    if (value === undefined && !head) return undefined;
    if (value === undefined) throw new UsageError(`${shownPath(path)}:${runs.length + 2}: This is not valid JSON.`);
    const part: Report = storedContent(path, head ? { ...head, runs: [value] } : value, FORMAT);
    head ??= part;
    runs.push(...part.runs.map((one) => unpackOnDemand(pack(one))));
  }
  return head && { ...head, runs };
}

/** `place` is a JSON report, or the folder that a command wrote it to. */
export async function readReport(place: string): Promise<Report> {
  const path = statSync(place, { throwIfNoEntry: false })?.isDirectory() ? join(place, 'report.json') : place;
  const large = (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MOST_PLAIN_BYTES;
  return (large && (await readByRun(path))) || readStoredFile(path, FORMAT);
}
