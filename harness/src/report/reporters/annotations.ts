import { otherFailures, type Report } from '../model/report.ts';
import { PLAIN, printable } from '../text/terminal.ts';
import { causesOf } from '../verdict/causes.ts';
import { findingLines } from './failure-text.ts';

function encoded(text: string, signs: RegExp): string {
  return text.replace(signs, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}

/** One workflow command of GitHub Actions. Its escapes keep outside text from starting another. */
function annotation(level: string, title: string, lines: readonly string[], source = ''): string {
  const [, file, line] = /^(.+):(\d+)$/.exec(source) ?? [];
  const properties = Object.entries({ title, file, line }).flatMap(([name, value]) =>
    value ? `${name}=${encoded(value, /[%\r\n:,]/g)}` : [],
  );
  return `::${level} ${properties.join()}::${encoded(lines.join('\n'), /[%\r\n]/g)}\n`;
}

export function annotations(report: Report): string {
  return [
    ...causesOf(report.runs).map(({ finding, run }) => {
      const lines = [...findingLines(finding, { steps: [] }, PLAIN), `  Rerun: ${printable(run.rerun)}`];
      return annotation(finding.level, finding.check, lines, run.steps[finding.step ?? -1]?.source);
    }),
    ...otherFailures(report).map(({ message, source }) =>
      annotation('error', 'Seamline', [printable(message)], source),
    ),
  ].join('');
}
