import type { CheckStatus, Finding } from '../checks/judge.ts';
import { findingLines } from './failure-text.ts';
import type { ListOptions } from './list.ts';
import type { Report, RunReport } from './report.ts';
import { columns, counted, indent, type Paint, paragraphs, printable } from './terminal.ts';
import { untestedLines } from './untested.ts';

/** A check has, over all runs, the first of these that it has in any. */
const PRECEDENCE: readonly CheckStatus[] = ['failed', 'warned', 'passed', 'untested'];
const PROTOCOLS = { webmcp: 'WebMCP', a2a: 'A2A', ucp: 'UCP', handoff: 'Handoffs' };

interface Cause {
  finding: Finding;
  /** The run with the fewest exchanges that shows it. */
  run: RunReport;
}

/** Each finding once, however many runs met it, and errors first. */
function causesOf(runs: readonly RunReport[]): Cause[] {
  const causes = new Map<string, Cause>();
  for (const run of runs.toSorted((a, b) => a.exchanges.length - b.exchanges.length)) {
    for (const finding of run.findings) {
      const key = [finding.check, finding.level, finding.culprit, finding.cause].join(' ');
      const known = causes.get(key);
      if (!known) causes.set(key, { finding: { ...finding }, run });
      else {
        known.finding.occurrences += finding.occurrences;
      }
    }
  }
  const rank = ({ finding }: Cause): string => `${finding.level} ${finding.check}`;
  return [...causes.values()].sort((a, b) => rank(a).localeCompare(rank(b)));
}

function statusesOf(runs: readonly RunReport[]): Map<string, CheckStatus> {
  const statuses = new Map<string, CheckStatus>();
  const results = runs.flatMap(({ checks }) => checks);
  for (const wanted of PRECEDENCE)
    for (const { id, status } of results) if (status === wanted && !statuses.has(id)) statuses.set(id, status);
  return statuses;
}

function tallyLines(statuses: Map<string, CheckStatus>, { paint, verbose }: ListOptions): string[] {
  const rows = Object.entries(PROTOCOLS).flatMap(([prefix, name]) => {
    const own = [...statuses].filter(([id]) => id.startsWith(`${prefix}/`));
    const having = (wanted: CheckStatus): string[] => own.flatMap(([id, status]) => (status === wanted ? id : []));
    const counts = (['passed', 'failed', 'warned', 'untested'] as const)
      .filter((status) => having(status).length > 0)
      .map((status) => `${having(status).length} ${status}`);
    return own.length > 0
      ? [[name, counts.join(', ')], ...(verbose ? having('passed').map((id) => ['', `✓ ${id}`]) : [])]
      : [];
  });
  return rows.length > 0 ? [paint('bold', 'Checks'), ...indent(columns(rows))] : [];
}

function causeLines({ finding, run }: Cause, paint: Paint): string[] {
  const { request, response } = run.exchanges.find(({ id }) => id === finding.exchange) ?? {};
  const status = response && 'body' in response ? ` → ${response.status}` : '';
  const where = request
    ? [paint('dim', printable(`${'method' in request ? request.method : 'At'} ${request.url}${status}`))]
    : [];
  return [...findingLines(finding, { steps: [] }, paint), ...indent([...where, `Rerun: ${printable(run.rerun)}`])];
}

/** The report of `check` for a terminal. It is by finding and by check, since the probes are only a means. */
export function checkReport(report: Report, options: ListOptions): string {
  const { paint } = options;
  const { runs, found = [], durationMs } = report;
  const causes = causesOf(runs);
  const statuses = statusesOf(runs);
  const errors = causes.filter(({ finding }) => finding.level === 'error').length;
  const passed = [...statuses.values()].filter((status) => status === 'passed').length;
  const played = runs.filter(({ exchanges }) => exchanges.length > 0).length;
  const verdict = `${counted(errors, 'error')}, ${counted(causes.length - errors, 'warning')}, ${counted(passed, 'check')} passed`;
  const detail = `(${played} of ${counted(runs.length, 'probe')} ran, ${(durationMs / 1000).toFixed(1)} s)`;
  const places = found.map(({ party, url, summary }) => [party, url, summary]);
  return paragraphs([
    places.length > 0
      ? [paint('bold', 'Found'), ...indent(columns(places, [undefined, undefined, (text) => paint('dim', text)]))]
      : [],
    ...causes.map((cause) => causeLines(cause, paint)),
    tallyLines(statuses, options),
    untestedLines(report, options),
    [`${paint(report.ok ? 'green' : 'red', verdict)} ${paint('dim', detail)}`],
  ]);
}
