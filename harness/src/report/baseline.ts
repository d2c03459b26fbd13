import * as z from 'zod';
import type { Finding } from '../checks/judge.ts';
import { readStoredFile, type StoredFormat, writeStoredFile } from '../stored-file.ts';
import { amended, isExpected, type RunReport } from './report.ts';

const entry = z.object({
  check: z.string(),
  culprit: z.string(),
  cause: z.string(),
  /** The members in which a cause such as a null is accepted. Without them it is accepted in all. */
  members: z.array(z.string()).optional(),
  /** For the reader. It plays no part in matching. */
  message: z.string().optional(),
  /** The runs that showed it. It is stale only once one of them has taken place without it. */
  seenIn: z.array(z.string()).default([]),
  /** A team's own remark, which an update keeps. */
  note: z.string().optional(),
});

type Entry = z.infer<typeof entry>;
export type Baseline = readonly Entry[];

const FORMAT: StoredFormat<{ findings: Entry[] }> = {
  name: 'baseline',
  version: 1,
  schema: z.object({ formatVersion: z.literal(1), findings: z.array(entry) }),
  writtenBy: '--update-baseline',
};

/** Ports are left out, because a local target's are often new on every start. */
function keyOf({ check, culprit, cause }: Pick<Entry, 'check' | 'culprit' | 'cause'>): string {
  return `${check} ${culprit} ${cause.replace(/(\/\/[^/\s:]+):\d+/g, '$1')}`;
}

function nameOf(run: RunReport): string {
  return run.scenario ?? run.name;
}

function findingsOf(run: RunReport): Finding[] {
  return run.findings.filter((root) => !isExpected(run, root)).flatMap((root) => [root, ...root.consequences]);
}

/** Whether these runs had the occasion to show an entry. */
function wasTried({ check, seenIn }: Entry, runs: readonly RunReport[]): boolean {
  const judged = ({ checks }: RunReport): boolean =>
    checks.some(({ id, status }) => id === check && status !== 'untested');
  return runs.some((run) => (seenIn.length === 0 || seenIn.includes(nameOf(run))) && judged(run));
}

export function readBaseline(path: string): Baseline {
  return readStoredFile(path, FORMAT).findings;
}

/** The members in which a finding shows beyond its entry. Undefined if it has no entry. */
function beyond(baseline: Baseline): (finding: Finding) => string[] | undefined {
  const entries = new Map(baseline.map((one) => [keyOf(one), one]));
  return (finding) => {
    const known = entries.get(keyOf(finding));
    return known && (finding.members ?? []).filter((member) => known.members && !known.members.includes(member));
  };
}

export function knownIn(baseline: Baseline): (finding: Finding) => boolean {
  const news = beyond(baseline);
  return (finding) => news(finding)?.length === 0;
}

/** Says what is new about a finding that has spread, since its own message names only the first member. */
export function withSpread(baseline: Baseline, runs: readonly RunReport[]): RunReport[] {
  const news = beyond(baseline);
  function explained(finding: Finding): Finding {
    const members = news(finding)?.join(', ');
    const message = finding.message + (members ? ` New since the baseline: ${members}.` : '');
    return { ...finding, message, consequences: finding.consequences.map(explained) };
  }
  return runs.map((run) => amended(run, { findings: run.findings.map(explained) }));
}

/** The entries that no longer happen. Left in, they would let the same flaw come back unnoticed. */
export function staleEntries(baseline: Baseline, runs: readonly RunReport[]): Baseline {
  const seen = new Set(runs.flatMap(findingsOf).map(keyOf));
  return baseline.filter((one) => !seen.has(keyOf(one)) && wasTried(one, runs));
}

/** Writes down what these runs found. Entries that they had no occasion to show stay as they are. */
export function updateBaseline(path: string, earlier: Baseline, runs: readonly RunReport[]): Baseline {
  const stale = staleEntries(earlier, runs);
  const ran = new Set(runs.map(nameOf));
  const entries = new Map(earlier.filter((one) => !stale.includes(one)).map((one) => [keyOf(one), one]));
  const seenIn = new Map<string, Set<string>>();
  for (const run of runs) {
    for (const { check, culprit, cause, message, members } of findingsOf(run)) {
      const key = keyOf({ check, culprit, cause });
      const known = entries.get(key) ?? { check, culprit, cause, message, seenIn: [] };
      const again = seenIn.has(key);
      const names = (seenIn.get(key) ?? new Set(known.seenIn.filter((name) => !ran.has(name)))).add(nameOf(run));
      seenIn.set(key, names);
      // An entry is narrowed only when all the runs that showed it have taken place again.
      const kept = again || known.seenIn.some((name) => !ran.has(name)) ? known.members : [];
      const all = kept && members && [...new Set([...kept, ...members])].sort();
      entries.set(key, { ...known, members: all, seenIn: [...names].sort() });
    }
  }
  const findings = [...entries].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, one]) => one);
  writeStoredFile(path, `${JSON.stringify({ formatVersion: FORMAT.version, findings }, null, 2)}\n`);
  return findings;
}
