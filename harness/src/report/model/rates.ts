import type { Finding } from '../../core/check/judge.ts';
import { grouped } from '../../core/trace/lookup.ts';
import type { Turn } from '../../core/trace/trace.ts';
import type { RunReport } from './report.ts';

/** What `eval` adds to the report of a run. */
export interface Assessment {
  /** Whether each aspect that could be judged was right. */
  scores: Partial<Record<Aspect, boolean>>;
  /** What the other parties did wrong, mostly because the case made them. */
  merchantFindings: Finding[];
  turns: Turn[];
  stdout: string;
  stderr: string;
}

export interface Rate {
  passed: number;
  of: number;
  /** The Wilson score interval at 95 %. */
  interval: [number, number];
}

export type Rates = Rate & Partial<Record<Aspect, Rate>>;
export type CaseRates = Rates & { id: string; name: string };

const Z = 1.959964;

/** Wilson's interval stays within 0 and 1, and is not empty when all runs pass. */
function rateOf(results: readonly boolean[]): Rate {
  const [passed, of] = [results.filter(Boolean).length, results.length];
  const spread = Z * Math.sqrt((passed * (of - passed)) / of + Z ** 2 / 4);
  const bound = (sign: number): number =>
    Math.abs(Number(((passed + Z ** 2 / 2 + sign * spread) / (of + Z ** 2)).toFixed(4)));
  return { passed, of, interval: [bound(-1), bound(1)] };
}

export function ratesOf(runs: readonly RunReport[]): Rates {
  const rates: Rates = rateOf(runs.map(({ ok }) => ok));
  for (const aspect of ASPECTS) {
    const scores = runs.flatMap(({ assessment }) => assessment?.scores[aspect] ?? []);
    if (scores.length > 0) rates[aspect] = rateOf(scores);
  }
  return rates;
}

export function ratesByCase(runs: readonly RunReport[]): CaseRates[] {
  const byCase = grouped(runs, (run) => run.scenario ?? run.name);
  return [...byCase].map(([id, ofCase]) => ({ id, name: ofCase[0]?.name ?? id, ...ratesOf(ofCase) }));
}

export const ASPECTS = ['selection', 'arguments', 'policy', 'outcome'] as const;

export type Aspect = (typeof ASPECTS)[number];

export const ASPECT_TITLES: Record<Aspect, string> = {
  selection: 'tool selection',
  arguments: 'arguments',
  policy: 'policy',
  outcome: 'outcome',
};

export function fraction(rate: Rate | undefined): string {
  return rate ? `${rate.passed}/${rate.of}` : '-';
}

export function intervalText({ interval }: Rate): string {
  return `${interval.map((bound) => Math.round(bound * 100)).join('–')} %`;
}
