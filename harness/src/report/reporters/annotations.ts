import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { Level } from '../../core/check/check.ts';
import { otherFailures, type Report } from '../model/report.ts';
import { counted, PLAIN, printable } from '../text/terminal.ts';
import { causesOf } from '../verdict/causes.ts';
import { findingLines } from './failure-text.ts';

/** GitHub shows so many annotations of each level for a step, and drops the others without a word. */
const MOST_SHOWN = 10;

function encoded(text: string, signs: RegExp): string {
  return text.replace(signs, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}

/** GitHub reads a path from the root of the repository, which holds no installed package. */
function placeOf(source: string): { file?: string; line?: string } {
  const [, file, line] = /^(.+):(\d+)$/.exec(source) ?? [];
  if (!file || file.split(/[/\\]/).includes('node_modules')) return {};
  const fromRoot = relative(process.env.GITHUB_WORKSPACE ?? '.', resolve(file))
    .split(sep)
    .join('/');
  return { file: fromRoot.startsWith('../') || isAbsolute(fromRoot) ? file : fromRoot, line };
}

/** One workflow command of GitHub Actions. Its escapes keep outside text from starting another. */
function annotation(level: string, title: string, lines: readonly string[], source = ''): string {
  const properties = Object.entries({ title, ...placeOf(source) }).flatMap(([name, value]) =>
    value ? `${name}=${encoded(value, /[%\r\n:,]/g)}` : [],
  );
  return `::${level} ${properties.join()}::${encoded(lines.join('\n'), /[%\r\n]/g)}\n`;
}

/** The most important come first: why there is no verdict, and then the findings by harm and reach. */
export function annotations(report: Report): string {
  const causes = causesOf(report.runs);
  function findings(level: Level): string[] {
    return causes
      .filter(({ finding }) => finding.level === level)
      .map(({ finding, run }) => {
        const lines = [
          ...findingLines(finding, { steps: [] }, PLAIN),
          `  Rerun: ${printable(finding.rerun ?? run.rerun)}`,
        ];
        return annotation(level, finding.check, lines, run.steps[finding.step ?? -1]?.source);
      });
  }
  const errors = [
    ...(report.obstacle
      ? [annotation('error', 'Seamline has no verdict', report.obstacle.split('\n').map(printable))]
      : []),
    ...findings('error'),
    ...otherFailures(report).map(({ message, source }) =>
      annotation('error', 'Seamline', [printable(message)], source),
    ),
  ];
  const levels = Object.entries({ error: errors, warning: findings('warning') });
  const rest = levels.flatMap(([level, { length }]) =>
    length > MOST_SHOWN ? counted(length - MOST_SHOWN, `more ${level}`) : [],
  );
  return [
    ...levels.flatMap(([, all]) => all.slice(0, MOST_SHOWN)),
    ...(rest.length > 0
      ? [annotation('notice', 'Seamline', [`Not annotated: ${rest.join(' and ')}. The report has them all.`])]
      : []),
  ].join('');
}
