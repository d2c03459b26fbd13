import { grouped } from '../../core/trace/lookup.ts';
import type { Report } from '../model/report.ts';
import { printable } from '../text/terminal.ts';
import { untestedOf } from '../verdict/untested.ts';
import type { ListOptions } from './list.ts';

const MOST_NAMED = 6;
const MOST_REASONS = 3;

/** What went untested and why, and then the scenarios that do not apply. */
export function untestedLines({ runs }: Report, { paint, verbose }: ListOptions): string[] {
  function named(all: readonly (string | undefined)[]): string {
    const names = [...new Set(all)];
    const shown = names.slice(0, verbose ? undefined : MOST_NAMED);
    const rest = names.length - shown.length;
    return paint('dim', `  ${printable(shown.join(', '))}${rest > 0 ? ` and ${rest} more` : ''}`);
  }
  const nameOf = (run: number): string | undefined => runs[run]?.scenario ?? runs[run]?.name;
  const open = untestedOf(runs).flatMap(({ reasons, runs: unplayed, checks }) => [
    ...reasons
      .slice(0, verbose ? undefined : MOST_REASONS)
      .map((reason) => `${paint('yellow', '? Untested:')} ${printable(reason)}`),
    named([...unplayed.map(nameOf), ...checks]),
  ]);

  const unoffered = [...runs.keys()].filter((run) => runs[run]?.untested?.offered === false);
  const byReason = grouped(unoffered, (run) => runs[run]?.untested?.reason ?? '');
  const inapplicable = [...byReason].flatMap(([reason, alike]) => [
    paint('dim', `- Does not apply: ${printable(reason)}`),
    named(alike.map(nameOf)),
  ]);
  const inBrief = `- ${new Set(unoffered.map(nameOf)).size} probes do not apply to this target; --verbose says why.`;
  return [...open, ...(verbose || byReason.size < 2 ? inapplicable : [paint('dim', inBrief)])];
}
