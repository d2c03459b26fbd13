import { otherFailures, type Report } from '../model/report.ts';
import { counted, PLAIN, printable } from '../text/terminal.ts';
import { type Cause, causesOf } from '../verdict/causes.ts';
import { tallyOf } from '../verdict/statuses.ts';
import { findingLines, handoffOf } from './failure-text.ts';
import { untestedLines } from './untested.ts';

/** A job summary holds 1 MiB, and nobody reads that far. */
const MOST_SHOWN = 50;

/** Outside text that Markdown shows as it is: no markup, no HTML, no link. */
function text(value: string): string {
  return printable(value).replace(/[^\p{L}\p{N} ,]/gu, (sign) => (sign > '~' ? sign : `\\${sign}`));
}

/** Indented, because no content can end such a block. */
function block(lines: readonly string[]): string {
  return lines.map((line) => `    ${line}`).join('\n');
}

function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  return [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function detail({ finding, run }: Cause): string {
  return `### ${text(finding.check)}\n\n${block([...findingLines(finding, run, PLAIN), `  Rerun: ${printable(finding.rerun ?? run.rerun)}`])}`;
}

/** A summary for a CI job or a pull request. */
export function markdownReport(report: Report): string {
  const causes = causesOf(report.runs);
  const shown = causes.slice(0, MOST_SHOWN);
  const tally = tallyOf(report);
  const others = otherFailures(report).slice(0, MOST_SHOWN);
  const untested = untestedLines(report, { paint: PLAIN });
  const { runs, journeys } = report;
  const { played, failed } = journeys ?? { played: runs.length, failed: runs.filter(({ ok }) => !ok).length };
  const findingRow = ({ finding }: Cause): string[] =>
    [finding.level, finding.check, handoffOf(finding), finding.culprit, finding.message].map(text);
  const sections = [
    `# Seamline: ${report.ok ? 'passed' : report.obstacle ? 'no verdict' : 'failed'}`,
    `${counted(played, journeys ? 'journey' : 'run')}, ${failed} failed, ${counted(causes.length, 'finding')}.`,
    report.obstacle && `**${text(report.obstacle)}**`,
    tally.length > 0 &&
      table(
        ['Checks', 'Passed', 'Failed', 'Warned', 'Accepted', 'Untested'],
        tally.map(({ name, ids }) => [
          name,
          ...[ids.passed, ids.failed, ids.warned, ids.accepted, ids.untested].map(({ length }) => String(length)),
        ]),
      ),
    shown.length > 0 &&
      `## Findings\n\n${table(['Level', 'Check', 'Handoff', 'Culprit', 'Finding'], shown.map(findingRow))}`,
    ...shown.map(detail),
    causes.length > shown.length && `And ${causes.length - shown.length} more in the JSON report.`,
    others.length > 0 && `## Other failures\n\n${others.map(({ message }) => `- ${text(message)}`).join('\n')}`,
    untested.length > 0 && `## Not tested\n\n${block(untested)}`,
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}
