import { grouped } from '../../core/trace/lookup.ts';
import type { Report } from '../model/report.ts';
import { printable } from '../text/terminal.ts';
import { settingsIn, untestedOf } from '../verdict/untested.ts';
import type { ListOptions } from './list.ts';
import { meaningsOf, sentencesOf } from './settings.ts';

const MOST_NAMED = 6;
const MOST_REASONS = 3;

/** One missing key can hold up every probe. What has been said of it once is cut down to its name. */
function withoutRepeats(reason: string, earlier: readonly string[]): string {
  const said = new Set(earlier.flatMap(sentencesOf));
  const sentences = sentencesOf(reason);
  const fresh = sentences.filter((one) => !said.has(one));
  const known = settingsIn(sentences.filter((one) => said.has(one)).join(' '));
  if (known.length === 0) return reason;
  const needs = new Intl.ListFormat('en-GB').format(known);
  return [...fresh, `It ${fresh.length > 0 ? 'also ' : ''}needs ${needs}.`].join(' ');
}

/** What went untested and why, and then the scenarios that do not apply. */
export function untestedLines({ runs }: Report, { paint, verbose }: ListOptions): string[] {
  function named(all: readonly (string | undefined)[]): string {
    const names = [...new Set(all)];
    const shown = names.slice(0, verbose ? undefined : MOST_NAMED);
    const rest = names.length - shown.length;
    return paint('dim', `  ${printable(shown.join(', '))}${rest > 0 ? ` and ${rest} more` : ''}`);
  }
  const nameOf = (run: number): string | undefined => runs[run]?.scenario ?? runs[run]?.name;
  const groups = untestedOf(runs);
  const meanings = meaningsOf(groups.flatMap(({ settings }) => settings));
  const [printed, explained]: [string[], Set<string>] = [[], new Set()];
  function meaningLine(setting: string): string[] {
    const meaning = meanings[setting];
    if (!meaning || explained.has(meaning)) return [];
    explained.add(meaning);
    return [`  ${setting}: ${meaning.replaceAll('`', '')}.`];
  }
  const open = groups.flatMap(({ settings, reasons, runs: unplayed, checks }) => {
    const shown = reasons.slice(0, verbose ? undefined : MOST_REASONS);
    const texts = new Set(shown.map((reason) => withoutRepeats(reason, printed)));
    printed.push(...shown);
    return [
      ...[...texts].map((text) => `${paint('yellow', '? Untested:')} ${printable(text)}`),
      ...settings.flatMap(meaningLine),
      named([...unplayed.map(nameOf), ...checks]),
    ];
  });

  const unoffered = [...runs.keys()].filter((run) => runs[run]?.untested?.offered === false);
  const byReason = grouped(unoffered, (run) => runs[run]?.untested?.reason ?? '');
  const inapplicable = [...byReason].flatMap(([reason, alike]) => [
    paint('dim', `- Does not apply: ${printable(reason)}`),
    named(alike.map(nameOf)),
  ]);
  const inBrief = `- ${new Set(unoffered.map(nameOf)).size} probes do not apply to this target; --verbose says why.`;
  return [...open, ...(verbose || byReason.size < 2 ? inapplicable : [paint('dim', inBrief)])];
}
