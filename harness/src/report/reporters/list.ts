import { grouped } from '../../core/trace/lookup.ts';
import { isExpected, type Report, type ReportedExchange, type RunReport, resultsOf } from '../model/report.ts';
import { columns, counted, indent, type Paint, paragraphs, printable } from '../text/terminal.ts';
import { ratesOf } from '../verdict/pass-rate.ts';
import { failureLines, handoffOf } from './failure-text.ts';
import { untestedLines } from './untested.ts';

export interface ListOptions {
  paint: Paint;
  /** Shows every run, where the default keeps to about a screen. */
  verbose?: boolean;
}

const MOST_CAUGHT = 12;
const MOST_HOPS = 16;

/** The assistant's calls, each with the party that its receiver called on, and the webhooks that it got. */
function hopLines(run: RunReport, { paint, verbose }: ListOptions): string[] {
  const { exchanges } = run;
  const calls = exchanges.filter(
    ({ from, kind, operation }) => (from === 'assistant' && kind !== 'tools') || operation === 'order_webhook',
  );
  const shown = verbose ? calls : calls.slice(0, MOST_HOPS);
  const row = ({ id, from, to, protocol, operation, summary, start, end }: ReportedExchange): string[] => {
    const onward = exchanges.findLast((inner) => inner.parent === id && inner.to === 'checkout' && inner.to !== from);
    const asked = run.decisions
      .filter(({ limits }) => !limits)
      .find(({ tick, askedBy }) => (askedBy === 'page' ? tick > start && tick < end : tick === start - 1));
    const answer = asked && `buyer ${asked.approved ? 'approved' : 'declined'}`;
    const protocols = onward ? `${protocol} → ${onward.protocol}` : protocol;
    const outcome = [summary, answer].filter(Boolean).join(', ');
    return [[from, to, ...(onward ? [onward.to] : [])].join(' → '), protocols, operation, outcome];
  };
  const rest = calls.length - shown.length;
  return [
    `${paint('green', '✓')} ${paint('bold', printable(run.name))}`,
    ...indent(
      columns(shown.map(row), [undefined, (text) => paint('cyan', text), undefined, (text) => paint('dim', text)]),
    ),
    ...(rest > 0 ? [paint('dim', `  and ${rest} more; --verbose shows all`)] : []),
    ...run.steps.flatMap(({ status, message = '' }) => (status === 'handed-over' ? `  ${printable(message)}` : [])),
  ];
}

/** One line for each fault that was caught as expected. If they do not all fit, each handoff comes up first. */
function caughtLines(runs: readonly RunReport[], { paint, verbose }: ListOptions): string[] {
  const rows = runs.flatMap((run) => {
    const finding = run.findings.findLast((one) => isExpected(run, one));
    return finding ? [[handoffOf(finding), finding.culprit, finding.check, run.name]] : [];
  });
  const isFirst = (row: string[], column: number): boolean =>
    rows.find((other) => other[column] === row[column]) === row;
  const varied = new Set([...rows.filter((row) => isFirst(row, 0)), ...rows.filter((row) => isFirst(row, 2)), ...rows]);
  const shown = verbose ? rows : [...varied].slice(0, MOST_CAUGHT);
  const [heading = '', ...lines] = columns(
    [['handoff', 'culprit', 'check', 'fault'], ...shown],
    [undefined, (text) => paint('bold', text)],
  );
  const rest = rows.length - shown.length;
  return [
    `${paint('green', '✓')} ${paint('bold', `${counted(rows.length, 'fault')} switched on, and caught`)}`,
    ...indent([
      paint('dim', heading),
      ...lines,
      ...(rest > 0 ? [paint('dim', `and ${rest} more; --verbose shows all`)] : []),
    ]),
  ];
}

/** Repeats of a scenario that went wrong in the very same words are shown once. */
function troubleLines(runs: readonly RunReport[], { paint, verbose }: ListOptions): string[][] {
  const wordsOf = ({ name, findings, steps, problems, orders }: RunReport): string =>
    JSON.stringify([name, orders, problems, [...findings, ...steps].map(({ message }) => message)]);
  return [...grouped(runs, (run) => (verbose ? run : wordsOf(run))).values()].map((alike) =>
    alike
      .slice(0, 1)
      .flatMap((run) => [
        paint('bold', printable(run.name)) +
          (alike.length > 1 ? paint('dim', ` (the same in ${alike.length} runs)`) : ''),
        ...failureLines(run, paint),
      ]),
  );
}

function rateLines(report: Report, paint: Paint): string[] {
  if (report.passRate === undefined) return [];
  return ratesOf(report).map(
    ({ name, passed, runs, met }) =>
      `${met ? paint('green', '✓') : paint('red', '✗')} ${printable(name)} passed ${passed} of ${counted(runs, 'time')}; ${report.passRate}% had to.`,
  );
}

function summaryLine({ runs, durationMs, environment }: Report, paint: Paint): string {
  const failed = runs.filter(({ ok }) => !ok).length;
  const untested = runs.filter((run) => run.ok && run.untested).length;
  const tally = `${runs.length - failed - untested} passed, ${failed} failed${untested > 0 ? `, ${untested} untested` : ''}`;
  const judged = resultsOf(runs).filter(({ status }) => status !== 'untested');
  const browser =
    environment.browser && `Chromium ${environment.browser.split('.')[0]} with ${environment.webmcp} WebMCP`;
  const detail = [
    counted(new Set(judged.map(({ id }) => id)).size, 'check'),
    browser,
    `${(durationMs / 1000).toFixed(1)} s`,
  ];
  return `${paint(failed > 0 ? 'red' : 'green', tally)} ${paint('dim', `(${detail.filter(Boolean).join(', ')})`)}`;
}

/** The report for a terminal: one clean run hop by hop, the faults caught, and then whatever needs attention. */
export function listReport(report: Report, options: ListOptions): string {
  const { paint, verbose } = options;
  const clean = report.runs.filter(({ ok, expected, untested }) => ok && !untested && expected.length === 0);
  const caught = report.runs.filter(({ ok, expected }) => ok && expected.length > 0);
  const troubled = report.runs.filter((run) => !run.ok || run.findings.some((finding) => !isExpected(run, finding)));
  const walked = verbose ? clean : clean.slice(0, 1);
  const others = clean.length - walked.length;
  return paragraphs([
    ...walked.map((run) => hopLines(run, options)),
    others > 0 ? [`${paint('green', '✓')} ${paint('bold', `${counted(others, 'more run')} passed`)}`] : [],
    caught.length > 0 ? caughtLines(caught, options) : [],
    ...troubleLines(troubled, options),
    untestedLines(report, options),
    [...rateLines(report, paint), summaryLine(report, paint)],
  ]);
}
