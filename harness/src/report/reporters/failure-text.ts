import type { Finding } from '../../core/check/judge.ts';
import { isExpected, lastStep, type ReportedExchange, type RunReport } from '../model/report.ts';
import { sourceOf } from '../model/rules.ts';
import { columns, counted, indent, type Paint, printable } from '../text/terminal.ts';

export function handoffOf({ from, to }: Finding): string {
  return `${from} → ${to}`;
}

/** What was expected and what came, unless the message or the table of facts has said so. */
function comparisonRows({ message, facts, expected, actual }: Finding): string[][] {
  if (facts || expected === undefined || message.includes(expected)) return [];
  return [['Expected:', expected], ...(actual === undefined ? [] : [['Got:', actual]])];
}

/** The request in which the finding showed. Where one URL serves many operations, the operation tells them apart. */
function requestLine({ exchange, message }: Finding, exchanges: readonly ReportedExchange[] = []): string | undefined {
  const { request, response, operation = '', kind } = exchanges.find(({ id }) => id === exchange) ?? {};
  if (!request || request.url.startsWith('file:')) return undefined;
  const status = response && 'headers' in response ? ` → ${response.status}` : '';
  const unsaid = kind !== 'tools' && operation && !message.toLowerCase().includes(operation.toLowerCase());
  return `${'method' in request ? request.method : 'At'} ${request.url}${status}${unsaid ? ` (${operation})` : ''}`;
}

const MEMBERS_SHOWN = 8;

function membersNote({ members = [] }: Finding): string {
  const more = members.length > MEMBERS_SHOWN ? ` and ${members.length - MEMBERS_SHOWN} more` : '';
  return members.length > 1 ? `in ${members.slice(0, MEMBERS_SHOWN).join(', ')}${more}` : '';
}

/** A finding as a compiler would report it. */
export function findingLines(
  finding: Finding,
  run: Partial<Pick<RunReport, 'steps' | 'exchanges'>>,
  paint: Paint,
): string[] {
  const { check, level, culprit, message, facts, pointer, occurrences, consequences, step, advice } = finding;
  const title = level === 'error' ? paint('red', `✗ ${check}`) : paint('yellow', `! ${check}`);
  const source = step === undefined ? undefined : run.steps?.[step]?.source;
  const where = facts ? '' : pointer && `at ${pointer}`;
  const notes = [where, membersNote(finding), occurrences > 1 ? `seen ${occurrences} times` : '']
    .filter(Boolean)
    .join(', ');
  const cited = finding.source ? sourceOf({ source: finding.source }) : '';
  const request = requestLine(finding, run.exchanges);
  return [
    `${title}   ${handoffOf(finding)}   culprit: ${paint('bold', culprit)}`,
    ...indent([
      ...(source ? [paint('dim', printable(source))] : []),
      ...indent(columns((facts ?? []).map((row) => [row.party, row.value, row.pointer ? `at ${row.pointer}` : '']))),
      printable(message) + (notes && paint('dim', ` (${printable(notes)})`)),
      ...indent(columns(comparisonRows(finding))),
      ...consequences.map((one) => paint('dim', `↳ ${one.check}, ${handoffOf(one)}: ${printable(one.message)}`)),
      ...(advice ? [`Fix: ${printable(advice)}${cited && paint('dim', ` (${printable(cited)})`)}`] : []),
      ...(request ? [paint('dim', printable(request))] : []),
    ]),
  ];
}

/** All that went wrong in a run, and how to run it again. */
export function failureLines(run: RunReport, paint: Paint): string[] {
  // A probe goes on after a missed expectation, and one that does end early is listed as untested.
  const step = run.probing ? undefined : lastStep(run);
  const findings = run.findings.filter((finding) => !isExpected(run, finding));
  // The assistant stops for what it has seen before. Any other ending follows only from an error in that step.
  const explained = findings.some(
    (one) => step?.status === 'stopped' || (one.level === 'error' && run.steps[one.step ?? -1] === step),
  );
  const ending =
    step && `${printable(step.source)}: ${printable(step.title)}: ${printable(step.message ?? step.status)}`;
  return [
    ...findings.flatMap((finding) => findingLines(finding, run, paint)),
    ...(ending ? [explained ? paint('dim', `  ↳ The run ended at ${ending}`) : `${paint('red', '✗')} ${ending}`] : []),
    ...(run.orders ? [`  The purchase went through: ${counted(run.orders, 'order')} placed.`] : []),
    ...indent((step?.transcript ?? []).map(printable), 4),
    ...run.problems.map((problem) => `${paint('red', '✗')} ${printable(problem)}`),
    `  Rerun: ${printable(run.rerun)}`,
  ];
}
