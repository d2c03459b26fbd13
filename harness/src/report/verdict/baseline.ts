import * as z from 'zod';
import type { Finding } from '../../core/check/judge.ts';
import { readStoredFile, type StoredFormat, writeStoredFile } from '../../core/files/stored-file.ts';
import type { Baseline, Entry } from '../model/baseline.ts';
import { ENTRY } from '../model/baseline.ts';
import { amended, type RunReport } from '../model/report.ts';

const FORMAT: StoredFormat<{ findings: Entry[] }> = {
  name: 'baseline',
  version: 1,
  schema: z.object({ formatVersion: z.literal(1), findings: z.array(ENTRY) }),
  writtenBy: '--update-baseline',
};

/** A local target's ports are often new on every start. */
export function withoutPorts(text: string): string {
  return text.replace(/(\/\/[^/\s:]+):\d+/g, '$1');
}

export function keyOf({ check, culprit, cause }: Pick<Entry, 'check' | 'culprit' | 'cause'>): string {
  return `${check} ${culprit} ${withoutPorts(cause)}`;
}

export function readBaseline(path: string): Baseline {
  return readStoredFile(path, FORMAT).findings;
}

export function writeBaseline(path: string, findings: Baseline): void {
  writeStoredFile(path, `${JSON.stringify({ formatVersion: FORMAT.version, findings }, null, 2)}\n`);
}

/** An entry without members lists the one that its message names. */
export function membersOf({ members, message = '' }: Entry): string[] {
  return members ?? /(\S+) is null\./.exec(message.replace(/\[\d+\]/g, '[]'))?.slice(1) ?? [];
}

/** A message without the ids and numbers that differ from run to run. */
function wording(message = ''): string {
  return message.replace(/\S*\d\S*/g, '#');
}

/** An entry without a level may have been written for a warning, unless it holds the words of this very error. */
function acceptsLevel({ level, message }: Entry, finding: Finding): boolean {
  if (finding.level === 'warning' || level === 'error') return true;
  return level === undefined && (finding.members !== undefined || wording(message) === wording(finding.message));
}

/** How a finding goes beyond its entry, in sentences. Undefined if it has no entry. */
function beyond(baseline: Baseline): (finding: Finding) => string[] | undefined {
  const entries = new Map(baseline.map((one) => [keyOf(one), one]));
  return (finding) => {
    const entry = entries.get(keyOf(finding));
    if (!entry) return undefined;
    const spread = (finding.members ?? []).filter((member) => !membersOf(entry).includes(member));
    const raised = entry.level
      ? 'The baseline lists it only as a warning.'
      : 'Its entry in the baseline has no level. If it stands for this error, add "level": "error".';
    return [
      ...(spread.length > 0 ? [`New since the baseline: ${spread.join(', ')}.`] : []),
      ...(acceptsLevel(entry, finding) ? [] : [raised]),
    ];
  };
}

export function knownIn(baseline: Baseline): (finding: Finding) => boolean {
  const news = beyond(baseline);
  return (finding) => news(finding)?.length === 0;
}

/** Says of each finding that has an entry, and is not accepted, what is new about it. */
export function withNews(baseline: Baseline, runs: readonly RunReport[]): RunReport[] {
  const news = beyond(baseline);
  function explained(finding: Finding): Finding {
    const message = [finding.message, ...(news(finding) ?? [])].join(' ');
    return { ...finding, message, consequences: finding.consequences.map(explained) };
  }
  return runs.map((run) => amended(run, { findings: run.findings.map(explained) }));
}
