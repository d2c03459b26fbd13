import { resultsOf } from '../model/report.ts';
import { type Evidence, type Obstacle, obstaclesOf, unplayedReason } from './obstacles.ts';
import { ratesOf } from './pass-rate.ts';

export interface Verdict {
  code: 0 | 1 | 3;
  /** Why there is no verdict, and what to do about it. */
  obstacle?: string;
  /** Beside a failure: what would stand in the way of a pass without it. */
  notes?: string[];
}

/**
 * Whether anything was seen through: a probe judged something, a scenario reached its end, or a case was assessed.
 * Of probes that were picked by name, one has to reach its end too, or see a tool of a page succeed: by default
 * some tools of nearly every page are withheld.
 */
function hasJudged({ runs, whole }: Evidence): boolean {
  const counted = runs.filter(({ probing, untested, scenario, attempts = [] }) => {
    const calledTools = attempts.some(({ party, outcome }) => party === 'page' && outcome === 'served');
    return (probing && (whole !== false || calledTools)) || !untested || scenario === undefined;
  });
  return runs.some(({ assessment }) => assessment) || resultsOf(counted).some(({ status }) => status !== 'untested');
}

/** One cause gets one message, and a finding or a failed step about the operation has given it. */
function isReported({ operation }: Obstacle, { runs }: Evidence): boolean {
  return (
    operation !== undefined &&
    runs.some(
      ({ ok, probing, findings }) =>
        (!ok && !probing) ||
        findings.some(({ message, members }) => members?.includes(operation) || message.includes(operation)),
    )
  );
}

/** A pass rests on evidence: something was judged, and every party was seen working. A shard has only a part of that. */
export function verdictOf(report: Evidence): Verdict {
  const { interruption, problems = [], shard } = report;
  const failed = problems.length > 0 || ratesOf(report).some(({ met }) => !met);
  if (interruption) return { code: 3, obstacle: interruption };
  if (shard && shard.total > 1) return { code: failed ? 1 : 0 };
  const obstacles = obstaclesOf(report);
  if (failed && !obstacles.some(({ blocking }) => blocking))
    return { code: 1, notes: obstacles.filter((one) => !isReported(one, report)).map(({ text }) => text) };
  if (obstacles.length > 0) return { code: 3, obstacle: obstacles.map(({ text }) => text).join('\n') };
  if (hasJudged(report)) return { code: 0 };
  return {
    code: 3,
    obstacle: `Nothing was judged to its end. ${unplayedReason(report) ?? 'No check applied to the traffic.'}`,
  };
}
