import { UsageError } from '../../core/errors.ts';
import { ratesByCase } from '../model/rates.ts';
import type { Report, Shard } from '../model/report.ts';
import { withWholeRun } from './policy.ts';

const DIFFERENCES = {
  scenarios: 'they were dealt from different scenarios, seeds or faults',
  options: 'their options, config or version of Seamline differ',
  targets: 'they found different parties at the target',
} as const;

/** Shards take the runs in turn. */
export function shareOf<Planned>(all: readonly Planned[], { index, total }: Shard): Planned[] {
  return all.filter((_, place) => place % total === index - 1);
}

function differenceOf(one: Shard, other: Shard): string | undefined {
  if (one.total !== other.total) return 'they are of different splits';
  const prints: Partial<Record<string, string>>[] = [one.fingerprint ?? {}, other.fingerprint ?? {}];
  const [, difference] = Object.entries(DIFFERENCES).find(([part]) => prints[0]?.[part] !== prints[1]?.[part]) ?? [];
  const sameBaseline = JSON.stringify(one.baseline?.entries) === JSON.stringify(other.baseline?.entries);
  return difference ?? (sameBaseline ? undefined : 'their baselines differ');
}

function requireOneRun(first: Shard, shards: readonly Shard[]): void {
  const name = ({ index, total }: Shard): string => `${index}/${total}`;
  for (const [place, shard] of shards.entries()) {
    const difference = differenceOf(first, shard);
    if (difference)
      throw new UsageError(
        `Shards ${name(first)} and ${name(shard)} are not of one run: ${difference}. Run all shards again with the same command and files.`,
      );
    if (shards.findIndex(({ index }) => index === shard.index) !== place)
      throw new UsageError(`Shard ${name(shard)} is given twice.`);
  }
}

function missingShards({ total }: Shard, shards: readonly Shard[]): string | undefined {
  const missing = Array.from({ length: total }, (_, at) => at + 1).filter(
    (index) => !shards.some((shard) => shard.index === index),
  );
  return missing.length > 0 ? `Of ${total} shards, these are missing: ${missing.join(', ')}.` : undefined;
}

/** Dealing the runs back in turn gives the order of one whole run, which is then held to what no shard could tell. */
export function mergeReports(reports: readonly Report[]): Omit<Report, 'formatVersion' | 'ok'> {
  const shards = reports.flatMap(({ shard }) => shard ?? []);
  const [first] = shards;
  if (first) requireOneRun(first, shards);
  const placed = reports.flatMap(({ runs, shard }) =>
    runs.map((one, at) => ({ one, place: shard ? at * shard.total + shard.index : 0 })),
  );
  const runs = placed.sort((a, b) => a.place - b.place).map(({ one }) => one);
  const assessed = runs.filter(({ assessment }) => assessment);
  const problems = reports.flatMap((report) => report.problems ?? []);
  const leftOpen = reports.flatMap((report) => report.leftOpen ?? []);
  const merged = {
    environment: reports.find(({ environment }) => environment.browser)?.environment ?? { browser: null, webmcp: null },
    durationMs: Math.max(...reports.map(({ durationMs }) => durationMs)),
    interruption:
      (first && missingShards(first, shards)) ?? reports.find(({ interruption }) => interruption)?.interruption,
    found: reports.find(({ found }) => found)?.found,
    whole: reports.every(({ whole }) => whole) || undefined,
    passRate: reports.find(({ passRate }) => passRate)?.passRate,
    problems: problems.length > 0 ? [...new Set(problems)] : undefined,
    leftOpen: leftOpen.length > 0 ? leftOpen : undefined,
    cases: assessed.length > 0 ? ratesByCase(assessed) : undefined,
    journeys: reports.length === 1 ? reports[0]?.journeys : undefined,
    runs,
  };
  return first ? withWholeRun(merged, first) : merged;
}
