import { deflateSync } from 'node:zlib';
import { CHECKS } from '../checks/catalogue.ts';
import { factTable } from './fact-table.ts';
import { overviewOf } from './overview.ts';
import type { Report, RunReport } from './report.ts';
import { rulesOf } from './rules.ts';
import { viewerPage } from './viewer-page.ts';

/** The viewer inflates a run only when it is opened. One that was saved without detail still yields its facts. */
function packed(run: RunReport): string {
  const detail = run.detail ?? {
    facts: factTable({ exchanges: run.exchanges, published: new Map() }),
    screenshots: [],
  };
  const checks = run.checks.filter(({ status }) => status !== 'inapplicable');
  return deflateSync(JSON.stringify({ ...run, checks, detail })).toString('base64');
}

function* packedRuns({ runs }: Report): Iterable<[string, string]> {
  for (const [place, run] of runs.entries()) yield [`run-${place}`, packed(run)];
}

export function htmlReport(report: Report): Iterable<string> {
  const overview = overviewOf(report, rulesOf(CHECKS));
  return viewerPage({ entry: 'report', title: 'Seamline report', data: { overview }, later: packedRuns(report) });
}
