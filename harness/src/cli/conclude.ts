import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, SetupError } from '../errors.ts';
import { junitReport } from '../report/junit.ts';
import { listReport } from '../report/list.ts';
import { FORMAT_VERSION, type Report } from '../report/report.ts';
import { paintFor } from '../report/terminal.ts';
import type { Batch } from '../scenario/run-all.ts';
import type { JudgingOptions, Reporter } from './options.ts';

const FILES: Record<Exclude<Reporter, 'list'>, { name: string; render(report: Report): string }> = {
  json: { name: 'report.json', render: (report) => `${JSON.stringify(report)}\n` },
  junit: { name: 'junit.xml', render: junitReport },
};

/** Prints and writes the reports of a command, and gives its exit code. */
export function conclude(batch: Batch, options: JudgingOptions, render = listReport): number {
  const { runs, environment, interruption, found } = batch;
  const judged = runs.some(({ checks }) =>
    checks.some(({ status }) => status !== 'inapplicable' && status !== 'untested'),
  );
  const failed = runs.some(({ ok }) => !ok);
  const ok = judged && !failed && !interruption;
  const durationMs = Math.round(performance.now());
  const report: Report = { formatVersion: FORMAT_VERSION, ok, environment, durationMs, interruption, found, runs };

  if (options.json) process.stdout.write(FILES.json.render(report));
  else if (options.reporter.includes('list')) {
    process.stdout.write(render(report, { paint: paintFor(process.stdout), verbose: options.verbose }));
  }
  for (const reporter of options.reporter.filter((one) => one !== 'list')) {
    const { name, render } = FILES[reporter];
    try {
      mkdirSync(options.out, { recursive: true });
      writeFileSync(join(options.out, name), render(report));
    } catch (error) {
      throw new SetupError(`Cannot write ${name} (${messageOf(error)}). Choose another folder with --out.`);
    }
  }
  if (interruption) throw new SetupError(interruption);
  if (!judged && !failed) throw new SetupError('Nothing was judged: no check applied to the traffic.');
  return failed ? 1 : 0;
}
