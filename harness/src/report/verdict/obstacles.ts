import type { Attempt } from '../../core/check/attempt.ts';
import type { Party } from '../../core/parties.ts';
import { grouped } from '../../core/trace/lookup.ts';
import { type Report, resultsOf } from '../model/report.ts';

export type Evidence = Omit<Report, 'formatVersion' | 'ok' | 'durationMs'>;

/** Something other than a finding that stands in the way of a pass. */
export interface Obstacle {
  /** What it is, and what to do. */
  text: string;
  /** The operation that was never served, if it is about one. */
  operation?: string;
  /** Nothing of the party could be reached, so the findings about it say little. */
  blocking?: boolean;
}

const RUN_AGAIN = 'Run again when it is up, or with fewer --workers if it limits requests.';

/**
 * The first failed attempt at each operation that no run got through. That a request which was wrong on purpose was
 * looked at makes up for another such that was turned away, but not for a sound one.
 */
function neverServed(attempts: readonly Attempt[]): Attempt[] {
  return [...grouped(attempts, ({ operation }) => operation).values()].flatMap((tries) => {
    if (tries.some(({ outcome, deliberate }) => outcome === 'served' && !deliberate)) return [];
    const failed = tries.filter(({ outcome }) => outcome !== 'served' && outcome !== 'answered');
    return failed.find(({ deliberate }) => !deliberate || failed.length === tries.length) ?? [];
  });
}

/** The commonest reason for which runs, or those that need a party, were not played out. */
export function unplayedReason({ runs }: Evidence, party?: Party): string | undefined {
  // What the target does not offer is the reason only where nothing else was asked for.
  const noneApplies = !party && runs.every(({ untested }) => untested?.offered === false);
  const reasons = runs.flatMap(({ untested, needs }) =>
    untested && (untested.offered || noneApplies) && (!party || needs?.includes(party)) ? untested.reason : [],
  );
  const [commonest] = [...grouped(reasons, String).values()].sort((a, b) => b.length - a.length);
  return commonest?.[0];
}

function unservedAt(party: Party, attempts: readonly Attempt[]): Obstacle | undefined {
  const [first, ...others] = neverServed(attempts).sort((a, b) => Number(b.vital ?? 0) - Number(a.vital ?? 0));
  if (!first) return undefined;
  const { operation, outcome, said, advice = 'Look at its log.' } = first;
  const also = others.length > 0 ? ` Nor did it serve ${others.map((one) => one.operation).join(', ')}.` : '';
  return {
    text: `The ${party} never served ${operation}. It gave ${said}.${also} ${outcome === 'unavailable' ? RUN_AGAIN : advice}`,
    operation,
    blocking: outcome !== 'refused' && !attempts.some((one) => one.outcome === 'served'),
  };
}

export function obstaclesOf(report: Evidence): Obstacle[] {
  const { runs, whole } = report;
  const found = whole ? (report.found ?? []) : [];
  const byParty = grouped(
    runs.flatMap(({ attempts = [] }) => attempts),
    ({ party }) => party,
  );
  const works = (party: Party): boolean =>
    byParty.get(party)?.some(({ outcome, vital }) => vital && (outcome === 'served' || party === 'page')) ?? false;
  const unserved = new Map([...byParty].map(([party, attempts]) => [party, unservedAt(party, attempts)]));
  const unseen = found.flatMap(({ party, present }) => {
    if (!present || works(party) || unserved.get(party)) return [];
    const reason = unplayedReason(report, party);
    // A business that no probe can call by itself is reached through its agent alone.
    if (!reason && party === 'checkout' && works('agent')) return [];
    // A probe that reached the party and stopped there says more than one that was never played.
    const stopped = runs.find(
      ({ untested, attempts }) => untested?.offered && attempts?.some((one) => one.party === party),
    );
    return `The ${party} was never seen working. ${stopped?.untested?.reason ?? reason ?? 'No probe applies to what it offers.'}`;
  });
  const down = found.flatMap(({ party, url, down: why }) =>
    why ? `There may be a ${party} at ${url}, which ${why}. Run again when it is up, or leave it out with --as.` : [],
  );
  const crashed = resultsOf(runs).flatMap(({ id, crashed, reason }) =>
    crashed ? `${id} gave no verdict. ${reason}` : [],
  );
  return [
    ...[...unserved.values()].flatMap((one) => one ?? []),
    ...[...unseen, ...down, ...new Set(crashed)].map((text) => ({ text })),
  ];
}
