import { grouped } from '../../core/trace/lookup.ts';
import type { RunReport } from '../model/report.ts';
import { statusesOf } from './statuses.ts';

/** What went untested for want of the same settings, or else for the same reason. */
export interface Untested {
  /** The options and keys of the config that the reasons name. None, if no setting would help. */
  settings: string[];
  /** The commonest first. */
  reasons: string[];
  checks: string[];
  /** The places of the runs that were not played to their end. */
  runs: number[];
}

/** A reason names the setting that would remove it, as the user writes it. */
const SETTING =
  /--allow-orders|--jwks|\b(?:shop|allow|hooks|assistant|targets|dialog)(?:\.\w+)+(?![\w/:])|\b(?:buyers|headers|client)(?="? in the config)/g;

/** Of alternatives, the first will do. */
export function settingsIn(reason: string): string[] {
  const sentences = reason.match(/\b(?:Set|Pass|Name|Add|Give|Put|Open|Pin)\b.*?(?:\.(?=\s|$)|$)/g) ?? [];
  const named = sentences.flatMap(
    (one) =>
      one
        .split(', or ')
        .map((way) => way.match(SETTING))
        .find(Boolean) ?? [],
  );
  return [...new Set(named)].sort();
}

/** What could be tested and was not. The settings that would test the most come first. */
export function untestedOf(runs: readonly RunReport[]): Untested[] {
  const gaps: { reason: string; check?: string; run?: number }[] = [
    ...runs.flatMap(({ untested }, run) => (untested?.offered ? { reason: untested.reason, run } : [])),
    ...statusesOf(runs).flatMap(({ id, reason }) => (reason ? { reason, check: id } : [])),
  ];
  const groups = [...grouped(gaps, ({ reason }) => settingsIn(reason).join() || reason).values()].map((alike) => {
    const byReason = [...grouped(alike, ({ reason }) => reason)].sort(([, a], [, b]) => b.length - a.length);
    const reasons = byReason.map(([reason]) => reason);
    return {
      settings: settingsIn(reasons[0] ?? ''),
      reasons,
      checks: alike.flatMap(({ check }) => check ?? []),
      runs: alike.flatMap(({ run }) => run ?? []),
    };
  });
  const gain = ({ settings, checks, runs }: Untested): number =>
    settings.length > 0 ? checks.length + runs.length : 0;
  return groups.sort((a, b) => gain(b) - gain(a));
}
