import { grouped } from '../../core/trace/lookup.ts';
import type { Report } from '../model/report.ts';
import { columns, counted, indent, type Paint } from '../text/terminal.ts';
import type { Cause } from '../verdict/causes.ts';
import { untestedOf } from '../verdict/untested.ts';

const MOST_WORST = 3;
const MOST_OPERATIONS = 6;
const LONGEST_MESSAGE = 160;

/** A row for each party that served a sound request. */
function workingRows({ runs }: Report): string[] {
  const served = runs
    .flatMap(({ attempts = [] }) => attempts)
    .filter((one) => one.outcome === 'served' && !one.deliberate);
  return [...grouped(served, ({ party }) => party)].map(([party, attempts]) => {
    const operations = [...new Set(attempts.map(({ operation }) => operation))];
    const rest = operations.length - MOST_OPERATIONS;
    return `The ${party} served ${operations.slice(0, MOST_OPERATIONS).join(', ')}${rest > 0 ? ` and ${rest} more` : ''}.`;
  });
}

function worstRows(causes: readonly Cause[]): string[] {
  const ofEachCheck = [...grouped(causes, ({ finding }) => finding.check).values()].flatMap(([first]) => first ?? []);
  return ofEachCheck.slice(0, MOST_WORST).map(({ finding: { level, check, message } }) => {
    const shown = message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE - 1)}…` : message;
    return `${level === 'error' ? '✗' : '!'} ${check}: ${shown}`;
  });
}

function nextRows({ runs }: Report): string[] {
  const [next] = untestedOf(runs);
  if (!next?.settings.length) return [];
  const gains = [counted(next.checks.length, 'more check'), counted(next.runs.length, 'more probe')];
  const settings = new Intl.ListFormat('en-GB').format(next.settings);
  return [`With ${settings}: ${gains.filter((gain) => !gain.startsWith('0')).join(' and ')} can run.`];
}

/** What works, the worst findings, and the setting that would test the most. It fits one screen. */
export function summaryLines(report: Report, causes: readonly Cause[], paint: Paint): string[] {
  const parts = { Works: workingRows(report), 'Fix first': worstRows(causes), 'Test more': nextRows(report) };
  const rows = Object.entries(parts).flatMap(([title, texts]) =>
    texts.map((text, row) => [row === 0 ? title : '', text]),
  );
  return rows.length > 0 ? [paint('bold', 'Summary'), ...indent(columns(rows))] : [];
}
