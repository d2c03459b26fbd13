import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { UsageError } from '../errors.ts';
import { ratesByCase } from '../eval/rates.ts';
import { readStoredFile, type StoredFormat } from '../stored-file.ts';
import { FORMAT_VERSION, type Report } from './report.ts';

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

/** `path` is a JSON report, or the folder that a command wrote it to. */
export function readReport(path: string): Report {
  return readStoredFile(
    statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, 'report.json') : path,
    FORMAT,
  );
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
    problems: problems.length > 0 ? [...new Set(problems)] : undefined,
    cases: assessed.length > 0 ? ratesByCase(assessed) : undefined,
    runs,
  };
}
