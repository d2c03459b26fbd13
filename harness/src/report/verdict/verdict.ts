import type { Attempt } from '../../core/check/attempt.ts';
import type { Party } from '../../core/parties.ts';
import { grouped } from '../../core/trace/lookup.ts';
import { type Report, resultsOf } from '../model/report.ts';
import { ratesOf } from './pass-rate.ts';

export interface Verdict {
  code: 0 | 1 | 3;
  /** What stands in the way of a pass, other than a failure, and what to do about it. */
  obstacle?: string;
}

type Evidence = Omit<Report, 'formatVersion' | 'ok' | 'durationMs'>;

const ADVICE: Partial<Record<Attempt['outcome'], string>> = {
  unavailable: 'Run again when it is up, or with fewer --workers if it limits requests.',
  unauthorized: 'Give it the credentials that it wants, under "headers" in the config.',
};

function sentence({ party, operation, outcome, said }: Attempt, others: readonly string[]): string {
  const also = others.length > 0 ? ` Nor did it serve ${others.join(', ')}.` : '';
  const item = party === 'checkout' && /^create_/.test(operation) ? 'See that shop.item is for sale.' : undefined;
  return `The ${party} never served ${operation}. It gave ${said}.${also} ${ADVICE[outcome] ?? item ?? 'Look at its log.'}`;
}

/** The first failed attempt at each operation that no run got through. */
function neverServed(attempts: readonly Attempt[]): Attempt[] {
  return [...grouped(attempts, ({ operation }) => operation).values()].flatMap((tries) => {
    if (tries.some(({ outcome }) => outcome === 'served')) return [];
    const looked = tries.some(({ outcome }) => outcome === 'answered');
    return tries.find(({ outcome }) => outcome === 'refused' || (!looked && outcome !== 'answered')) ?? [];
  });
}

/** Why the probes that would have shown a party at work were not played. */
function unplayedReason({ runs }: Evidence, party?: Party): string | undefined {
  const reasons = runs.flatMap(({ untested, needs }) =>
    untested?.offered && (!party || needs?.includes(party)) ? untested.reason : [],
  );
  const [commonest] = [...grouped(reasons, String).values()].sort((a, b) => b.length - a.length);
  return commonest?.[0];
}

/** `blocking`: nothing of the party works, so the findings about it say little. */
function obstaclesOf(report: Evidence): { text: string; blocking: boolean }[] {
  const { runs, found = [], whole } = report;
  const byParty = grouped(
    runs.flatMap(({ attempts = [] }) => attempts),
    ({ party }) => party,
  );
  const present = found.flatMap(({ party, present }) => (present && whole ? party : []));
  const ofParties = [...new Set<Party>([...present, ...byParty.keys()])].flatMap((party) => {
    const attempts = byParty.get(party) ?? [];
    const [first, ...others] = neverServed(attempts).sort((a, b) => Number(b.vital ?? 0) - Number(a.vital ?? 0));
    const works = attempts.some(
      ({ outcome, vital }) => vital && (outcome === 'served' || (party === 'page' && !first)),
    );
    if (first) {
      const blocking = first.outcome !== 'refused' && !attempts.some(({ outcome }) => outcome === 'served');
      return {
        text: sentence(
          first,
          others.map(({ operation }) => operation),
        ),
        blocking,
      };
    }
    if (works || !present.some((one) => one === party)) return [];
    return {
      text: `The ${party} was never seen working. ${unplayedReason(report, party) ?? 'No probe applies to what it offers.'}`,
      blocking: false,
    };
  });
  const down = found.filter((one) => one.down && whole);
  const crashed = new Map(resultsOf(runs).flatMap(({ id, crashed, reason }) => (crashed ? [[id, reason]] : [])));
  return [
    ...ofParties,
    ...down.map(({ party, url, summary }) => ({
      text: `There may be a ${party} at ${url}, and it ${summary.replace(/^none: it /, '')}. Run again when it is up, or leave it out with --as.`,
      blocking: false,
    })),
    ...[...crashed].map(([id, reason]) => ({ text: `${id} gave no verdict. ${reason}`, blocking: false })),
  ];
}

function hasJudged({ runs }: Evidence): boolean {
  // A case can be met by words alone, with no traffic to check.
  return runs.some(({ assessment }) => assessment) || resultsOf(runs).some(({ status }) => status !== 'untested');
}

/** A pass rests on evidence: something was judged, and every party was seen working. A shard has only a part of that. */
export function verdictOf(report: Evidence): Verdict {
  const { interruption, problems = [], shard } = report;
  const failed = problems.length > 0 || ratesOf(report).some(({ met }) => !met);
  if (interruption) return { code: 3, obstacle: interruption };
  if (shard) return { code: failed ? 1 : 0 };
  const obstacles = obstaclesOf(report);
  const blocking = obstacles.filter((one) => one.blocking);
  if (failed && blocking.length === 0) return { code: 1 };
  if (obstacles.length > 0) return { code: 3, obstacle: obstacles.map(({ text }) => text).join('\n') };
  return hasJudged(report)
    ? { code: 0 }
    : { code: 3, obstacle: `Nothing was judged. ${unplayedReason(report) ?? 'No check applied to the traffic.'}` };
}
