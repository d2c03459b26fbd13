import type { Report } from '../model/report.ts';
import { printable } from '../text/terminal.ts';
import { statusesOf } from '../verdict/statuses.ts';
import type { ListOptions } from './list.ts';

const MOST_NAMED = 6;

/** What went untested, by reason: the scenarios that were not played out, and the checks that no run could judge. */
export function untestedLines({ runs }: Report, { paint, verbose }: ListOptions): string[] {
  const open = new Map<string, Set<string>>();
  const unoffered = new Map<string, Set<string>>();
  function note(reasons: Map<string, Set<string>>, reason: string, name: string): void {
    reasons.set(reason, (reasons.get(reason) ?? new Set()).add(name));
  }
  for (const { untested, scenario, name } of runs)
    if (untested) note(untested.offered ? open : unoffered, untested.reason, scenario ?? name);
  const explained = new Set(open.keys());
  for (const { id, reason } of statusesOf(runs)) if (reason && !explained.has(reason)) note(open, reason, id);

  function named(names: Set<string>): string {
    const shown = [...names].slice(0, verbose ? undefined : MOST_NAMED);
    const rest = names.size - shown.length;
    return paint('dim', `  ${printable(shown.join(', '))}${rest > 0 ? ` and ${rest} more` : ''}`);
  }
  const inapplicable = [...unoffered].flatMap(([reason, names]) => [
    paint('dim', `- Does not apply: ${printable(reason)}`),
    named(names),
  ]);
  const count = [...unoffered.values()].reduce((sum, { size }) => sum + size, 0);
  const inBrief = `- ${count} do not apply to this target; --verbose says why.`;
  return [
    ...[...open].flatMap(([reason, names]) => [`${paint('yellow', '? Untested:')} ${printable(reason)}`, named(names)]),
    ...(verbose || unoffered.size < 2 ? inapplicable : [paint('dim', inBrief)]),
  ];
}
