import { statSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson } from '@seamline/protocols/json';
import * as z from 'zod';
import { UsageError } from '../errors.ts';
import { ratesByCase } from '../eval/rates.ts';
import { readStoredFile, type StoredFormat, storedContent } from '../stored-file.ts';
import { shownPath } from '../user-file.ts';
import { reportPieces } from './json.ts';
import { pack, unpackOnDemand } from './packed.ts';
import { FORMAT_VERSION, type Report, type RunReport } from './report.ts';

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

function missingShards(reports: readonly Report[]): string | undefined {
  const shards = reports.flatMap(({ shard }) => shard ?? []);
  const total = shards[0]?.total ?? 0;
  if (shards.some((shard) => shard.total !== total))
    throw new UsageError('These reports are shards of different splits.');
  const twice = shards.find(({ index }, place) => shards.findIndex((other) => other.index === index) !== place);
  if (twice) throw new UsageError(`Shard ${twice.index}/${total} is given twice.`);
  const missing = Array.from({ length: total }, (_, at) => at + 1).filter(
    (index) => !shards.some((shard) => shard.index === index),
  );
  return missing.length > 0 ? `Of ${total} shards, these are missing: ${missing.join(', ')}.` : undefined;
}

/** Shards take the runs in turn, so dealing them back in turn gives the order of one whole run. */
export function mergeReports(reports: readonly Report[]): Omit<Report, 'formatVersion' | 'ok'> {
  const placed = reports.flatMap(({ runs, shard }) =>
    runs.map((one, at) => ({ one, place: shard ? at * shard.total + shard.index : 0 })),
  );
  const runs = placed.sort((a, b) => a.place - b.place).map(({ one }) => one);
  const assessed = runs.filter(({ assessment }) => assessment);
  const problems = reports.flatMap((report) => report.problems ?? []);
  return {
    environment: reports.find(({ environment }) => environment.browser)?.environment ?? { browser: null, webmcp: null },
    durationMs: Math.max(...reports.map(({ durationMs }) => durationMs)),
    interruption: missingShards(reports) ?? reports.find(({ interruption }) => interruption)?.interruption,
    found: reports.find(({ found }) => found)?.found,
    passRate: reports.find(({ passRate }) => passRate)?.passRate,
    problems: problems.length > 0 ? [...new Set(problems)] : undefined,
    cases: assessed.length > 0 ? ratesByCase(assessed) : undefined,
    runs,
  };
}
