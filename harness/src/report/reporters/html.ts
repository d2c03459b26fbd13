import { deflateSync } from 'node:zlib';
import type { Catalogue } from '../../core/check/catalogue.ts';
import { factTable } from '../detail/fact-table.ts';
import type { Report, RunReport } from '../model/report.ts';
import { rulesOf } from '../model/rules.ts';
import { overviewOf } from './overview.ts';
import { viewerPage } from './viewer-page.ts';

/** The viewer inflates a run only when it is opened. One that was saved without detail still yields its facts. */
function packed(run: RunReport, { readers }: Catalogue): string {
  const detail = run.detail ?? {
    facts: factTable({ exchanges: run.exchanges, readers, published: new Map() }),
    screenshots: [],
  };
  const checks = run.checks.filter(({ status }) => status !== 'inapplicable');
  return deflateSync(JSON.stringify({ ...run, checks, detail })).toString('base64');
}

function* packedRuns({ runs }: Report, catalogue: Catalogue): Iterable<[string, string]> {
  for (const [place, run] of runs.entries()) yield [`run-${place}`, packed(run, catalogue)];
}

export function htmlReport(report: Report, catalogue: Catalogue): Iterable<string> {
  const protocols = { ...catalogue.titles, ...report.protocols };
  const overview = overviewOf({ ...report, protocols }, rulesOf(catalogue.checks));
  return viewerPage({
    entry: 'report',
    title: 'Seamline report',
    data: { overview },
    protocols,
    later: packedRuns(report, catalogue),
  });
}
