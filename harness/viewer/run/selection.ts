import type { Finding } from '../../src/core/check/judge.ts';
import type { Side } from '../../src/core/trace/message.ts';
import type { RunReport } from '../../src/report/model/report.ts';
import type { Tone } from '../ui/badge.tsx';

export const RUN_TABS = ['sequence', 'facts', 'steps', 'checks', 'screens'] as const;

/** What of a run is in view. */
export interface Selection {
  tab?: (typeof RUN_TABS)[number];
  /** A place among the run's findings, which the known ones follow. */
  finding?: number;
  exchange?: number;
  side?: Side;
  /** Of several findings on one message, the one to scroll to. */
  check?: string;
}

/** One half of an exchange. */
export interface Half {
  exchange: number;
  side: Side;
}

export function keyOf({ exchange, side }: Half): string {
  return `${exchange} ${side}`;
}

export function rootsOf({ findings, known = [] }: RunReport): Finding[] {
  return [...findings, ...known];
}

/** The findings, consequences too, by the `keyOf` the message that they are about. */
export function findingsByHalf(run: RunReport): Map<string, Finding[]> {
  const all = rootsOf(run).flatMap((root) => [root, ...root.consequences]);
  const halves = new Map<string, Finding[]>();
  for (const finding of all) halves.set(keyOf(finding), [...(halves.get(keyOf(finding)) ?? []), finding]);
  return halves;
}

export function severityOf(findings: readonly Finding[]): Extract<Tone, 'bad' | 'warn'> {
  return findings.some(({ level }) => level === 'error') ? 'bad' : 'warn';
}
