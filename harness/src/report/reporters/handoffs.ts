import type { Finding } from '../../core/check/judge.ts';
import type { Party, Sender } from '../../core/parties.ts';
import type { FindingStatus, ShownFinding } from '../detail/standing.ts';
import { isExpected, type RunReport } from '../model/report.ts';

/** The calls of one party to another, with their answers. */
export interface Handoff {
  from: Sender;
  to: Sender;
  protocols: string[];
  exchanges: number;
  /** The places of the runs that used it. */
  runs: number[];
  /** How many findings of each kind it has, and in which runs. */
  findings: Partial<Record<FindingStatus | 'caught', { count: number; runs: number[] }>>;
}

/** These are listed even without traffic, so that a gap shows. */
export const MAIN_HANDOFFS: readonly [Party, Party][] = [
  ['assistant', 'page'],
  ['page', 'checkout'],
  ['assistant', 'agent'],
  ['agent', 'checkout'],
  ['assistant', 'checkout'],
];

export function handoffsOf(
  runs: readonly RunReport[],
  causes: readonly { finding: ShownFinding; runs: number[] }[],
): Handoff[] {
  const handoffs = new Map<string, Handoff>();
  function between(from: Sender, to: Sender): Handoff {
    const handoff = handoffs.get(`${from} ${to}`) ?? { from, to, protocols: [], exchanges: 0, runs: [], findings: {} };
    handoffs.set(`${from} ${to}`, handoff);
    return handoff;
  }
  function count({ from, to, side }: Finding, kind: keyof Handoff['findings'], places: readonly number[]): void {
    const { findings } = side === 'request' ? between(from, to) : between(to, from);
    findings[kind] = { count: (findings[kind]?.count ?? 0) + 1, runs: [...(findings[kind]?.runs ?? []), ...places] };
  }
  for (const [from, to] of MAIN_HANDOFFS) between(from, to);
  for (const cause of causes) count(cause.finding, cause.finding.status, cause.runs);
  for (const [place, run] of runs.entries()) {
    for (const { from, to, protocol } of run.exchanges) {
      // The assistant reads its own profile, which is no handoff.
      if (from === to) continue;
      const handoff = between(from, to);
      handoff.exchanges += 1;
      if (handoff.runs.at(-1) !== place) handoff.runs.push(place);
      if (!handoff.protocols.includes(protocol)) handoff.protocols.push(protocol);
    }
    for (const finding of run.findings) if (isExpected(run, finding)) count(finding, 'caught', [place]);
  }
  return [...handoffs.values()];
}
