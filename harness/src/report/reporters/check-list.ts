import { AUDIT_MARKS, auditHeading } from '../model/audit.ts';
import type { Report } from '../model/report.ts';
import { columns, counted, indent, type Paint, paragraphs, printable } from '../text/terminal.ts';
import { type Cause, causesOf } from '../verdict/causes.ts';
import { tallyOf } from '../verdict/statuses.ts';
import { summaryLines } from './check-summary.ts';
import { findingLines } from './failure-text.ts';
import type { ListOptions } from './list.ts';
import { untestedLines } from './untested.ts';

const LONGEST_TITLE = 36;

function tallyLines(tally: ReturnType<typeof tallyOf>, errors: number, { paint, verbose }: ListOptions): string[] {
  const rows = tally.flatMap(({ name, ids }) => {
    const counts = Object.entries(ids).flatMap(([status, { length }]) => (length > 0 ? `${length} ${status}` : []));
    return [[name, counts.join(', ')], ...(verbose ? ids.passed.map((id) => ['', `✓ ${id}`]) : [])];
  });
  const failed = tally.flatMap(({ ids }) => ids.failed).length;
  const why =
    failed > errors ? 'An error can fail further checks, which are marked ↳' : 'A check can find several errors';
  const note =
    failed === errors
      ? []
      : [paint('dim', `${why}: ${counted(errors, 'error')} in ${counted(failed, 'failed check')}.`)];
  return rows.length > 0 ? [paint('bold', 'Checks'), ...indent([...columns(rows), ...note])] : [];
}

function auditLines({ runs }: Report, paint: Paint): string[] {
  const table = runs.find(({ audit }) => audit)?.audit;
  if (!table) return [];
  const rows = table.products.map(({ title, cells }) => [
    title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE - 1)}…` : title,
    ...cells.map((cell) => (cell ? AUDIT_MARKS[cell.status] + cell.text : '–')),
  ]);
  const marked = (text: string): string => (text.startsWith(AUDIT_MARKS.differs) ? paint('red', text) : text);
  return [
    `${paint('bold', 'Prices and availability')} ${paint('dim', `(${auditHeading(table)})`)}`,
    ...indent(columns([['product', ...table.sources], ...rows], [undefined, ...table.sources.map(() => marked)])),
  ];
}

function causeLines({ finding, run }: Cause, paint: Paint): string[] {
  return [
    ...findingLines(finding, { exchanges: run.exchanges }, paint),
    `  Rerun: ${printable(finding.rerun ?? run.rerun)}`,
  ];
}

/**
 * The report of `check` for a terminal. It is by finding and by check, since the probes are only a means. `scope` says
 * what was judged, if not probes.
 */
export function checkReport(report: Report, options: ListOptions, scope?: string): string {
  const { paint } = options;
  const { runs, found = [], durationMs } = report;
  const causes = causesOf(runs);
  const tally = tallyOf(report);
  const errors = causes.filter(({ finding }) => finding.level === 'error').length;
  const passed = tally.flatMap(({ ids }) => ids.passed).length;
  const applying = runs.filter(({ untested }) => untested?.offered !== false);
  const played = applying.filter(({ untested }) => !untested).length;
  const begun = applying.filter(({ untested, checks }) => untested && checks.some(({ status }) => status === 'passed'));
  const probes = `${played} of ${counted(applying.length, 'probe')} ran${begun.length > 0 ? `, and ${begun.length} in part` : ''}`;
  const verdict = `${report.obstacle ? 'No verdict: ' : ''}${counted(errors, 'error')}, ${counted(causes.length - errors, 'warning')}, ${counted(passed, 'check')} passed`;
  const detail = `(${scope ?? probes}, ${(durationMs / 1000).toFixed(1)} s)`;
  const places = found.map(({ party, url, summary }) => [party, url, summary]);
  return paragraphs([
    auditLines(report, paint),
    places.length > 0
      ? [paint('bold', 'Found'), ...indent(columns(places, [undefined, undefined, (text) => paint('dim', text)]))]
      : [],
    ...causes.map((cause) => causeLines(cause, paint)),
    untestedLines(report, options),
    tallyLines(tally, errors, options),
    summaryLines(report, causes, paint),
    [`${paint(report.ok ? 'green' : 'red', verdict)} ${paint('dim', detail)}`],
  ]);
}
