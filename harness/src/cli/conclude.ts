import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Catalogue } from '../core/check/catalogue.ts';
import { messageOf, SetupError } from '../core/errors.ts';
import { rescued, writeStoredFile } from '../core/files/stored-file.ts';
import { shownPath } from '../core/files/user-file.ts';
import { jsonReport } from '../report/model/json.ts';
import { FORMAT_VERSION, type Report } from '../report/model/report.ts';
import { annotations } from '../report/reporters/annotations.ts';
import { htmlReport } from '../report/reporters/html.ts';
import { junitReport } from '../report/reporters/junit.ts';
import { listReport } from '../report/reporters/list.ts';
import { markdownReport } from '../report/reporters/markdown.ts';
import { printCommands } from '../report/text/ci-commands.ts';
import { counted, paintFor, printable } from '../report/text/terminal.ts';
import { statusesOf } from '../report/verdict/statuses.ts';
import { verdictOf } from '../report/verdict/verdict.ts';
import type { JudgingOptions, Reporter } from './options.ts';
import { printJson } from './output.ts';

/** A report before its verdict. Without a duration, it is that of this process. */
export type Outcome = Omit<Report, 'formatVersion' | 'ok' | 'durationMs'> & { durationMs?: number };

const FILES: Record<
  Exclude<Reporter, 'list' | 'github'>,
  { name: string; render(report: Report, catalogue: Catalogue): Iterable<string> }
> = {
  json: { name: 'report.json', render: jsonReport },
  html: { name: 'report.html', render: htmlReport },
  junit: { name: 'junit.xml', render: junitReport },
  markdown: { name: 'summary.md', render: markdownReport },
};

function baselineNotes({ runs, problems = [] }: Report): string {
  const known = new Set(
    runs.flatMap((run) => run.known ?? []).map(({ check, culprit, cause }) => `${check} ${culprit} ${cause}`),
  );
  const notes = [
    ...(known.size > 0 ? [`The baseline accepts ${counted(known.size, 'known finding')}.`] : []),
    ...problems.map((one) => `✗ ${one}`),
  ];
  return notes.map((note) => `${printable(note)}\n`).join('');
}

function print(report: Report, options: JudgingOptions, render: typeof listReport): void {
  const { json, reporter, verbose } = options;
  if (json) printJson(jsonReport(report));
  else if (reporter.includes('list'))
    process.stdout.write(render(report, { paint: paintFor(process.stdout), verbose }) + baselineNotes(report));
  // The runner reads commands on both streams, and this one leaves `--json` alone.
  if (reporter.includes('github')) printCommands(annotations(report));
}

function write(report: Report, { reporter, out, catalogue }: JudgingOptions): void {
  const summary = reporter.includes('github') && process.env.GITHUB_STEP_SUMMARY;
  try {
    for (const one of reporter.filter((name) => name !== 'list' && name !== 'github'))
      writeStoredFile(join(out, FILES[one].name), FILES[one].render(report, catalogue));
    if (summary) appendFileSync(summary, markdownReport(report));
  } catch (error) {
    const kept = rescued(FILES.json.name, jsonReport(report));
    throw new SetupError(
      `${messageOf(error)}\n${kept} "seamline report FILE --out FOLDER" writes the reports from it.`,
    );
  }
}

/** Prints and writes the reports of a command, and gives its exit code. */
export function conclude(outcome: Outcome, options: JudgingOptions, render = listReport): number {
  const { durationMs = Math.round(performance.now()) } = outcome;
  const { code, obstacle, notes = [] } = verdictOf(outcome);
  const problems = notes.length > 0 ? [...new Set([...(outcome.problems ?? []), ...notes])] : outcome.problems;
  const checks = statusesOf(outcome.runs);
  const report: Report = {
    formatVersion: FORMAT_VERSION,
    ok: code === 0,
    protocols: options.catalogue.titles,
    ...outcome,
    problems,
    obstacle,
    checks,
    durationMs,
  };

  print(report, options, render);
  write(report, options);
  if (options.reporter.includes('html') && !options.json)
    process.stdout.write(`Report: ${printable(shownPath(join(options.out, FILES.html.name)))}\n`);
  if (obstacle) throw new SetupError(obstacle.split('\n').map(printable).join('\n'));
  return code;
}
