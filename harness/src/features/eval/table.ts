import { ASPECT_TITLES, ASPECTS, fraction, intervalText, type Rates, ratesOf } from '../../report/model/rates.ts';
import type { Report, RunReport } from '../../report/model/report.ts';
import { failureLines } from '../../report/reporters/failure-text.ts';
import type { ListOptions } from '../../report/reporters/list.ts';
import { columns, indent, paragraphs, printable } from '../../report/text/terminal.ts';

const LAST_LINES = 6;
const LONGEST_LINE = 200;

function cells(rates: Rates, repeated: boolean): string[] {
  return [
    fraction(rates),
    ...(repeated ? [intervalText(rates)] : []),
    ...ASPECTS.map((aspect) => fraction(rates[aspect])),
  ];
}

function outputLines({ assessment }: RunReport, { paint }: ListOptions): string[] {
  return [assessment?.stdout, assessment?.stderr]
    .flatMap((text = '') =>
      text
        .split('\n')
        .filter((line) => line.trim())
        .slice(-LAST_LINES),
    )
    .map((line) => paint('dim', `│ ${printable(line.slice(0, LONGEST_LINE))}`));
}

/** The report of `eval` for a terminal: each distinct way in which a case went wrong, and then a row for each case. */
export function evalReport({ runs, cases = [], durationMs }: Report, options: ListOptions): string {
  const { paint, verbose } = options;
  const troubled = runs.filter(({ ok, findings }) => verbose || !ok || findings.length > 0);
  const keyOf = ({ scenario, findings, problems }: RunReport): string =>
    JSON.stringify([scenario, findings.map(({ check }) => check), problems]);
  const distinct = verbose ? troubled : [...new Map(troubled.map((run) => [keyOf(run), run])).values()];
  const repeated = runs.length > cases.length;
  const [heading = '', ...rows] = columns(
    [
      [
        ' ',
        'case',
        'passed',
        ...(repeated ? ['95 % interval'] : []),
        ...ASPECTS.map((aspect) => ASPECT_TITLES[aspect]),
      ],
      ...cases.map((one) => [one.passed === one.of ? '✓' : '✗', one.id, ...cells(one, repeated)]),
      // Runs of different cases are no sample of one rate, so the sum has no interval.
      ...(cases.length > 1
        ? [[' ', 'all', ...cells(ratesOf(runs), repeated).map((cell) => (cell.endsWith('%') ? '' : cell))]]
        : []),
    ],
    [(mark) => paint(mark === '✗' ? 'red' : 'green', mark)],
  );
  const failed = runs.filter(({ ok }) => !ok).length;
  const tally = paint(failed > 0 ? 'red' : 'green', `${runs.length - failed} passed, ${failed} failed`);
  return paragraphs([
    ...distinct.map((run) => [
      paint('bold', printable(run.name)),
      ...indent(outputLines(run, options)),
      ...failureLines(run, paint),
    ]),
    runs.length > 0 ? [paint('dim', heading), ...rows] : [],
    [`${tally} ${paint('dim', `(${(durationMs / 1000).toFixed(1)} s)`)}`],
  ]);
}
