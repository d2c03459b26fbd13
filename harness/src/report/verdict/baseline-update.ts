import type { Finding } from '../../core/check/judge.ts';
import { grouped } from '../../core/trace/lookup.ts';
import type { Baseline, Entry, NamedBaseline } from '../model/baseline.ts';
import { isExpected, lastStep, type RunReport, withConsequences } from '../model/report.ts';
import { keyOf, membersOf } from './baseline.ts';

function nameOf(run: RunReport): string {
  return run.scenario ?? run.name;
}

/** A flaw may show over one transport alone, so a run over another says nothing about it. */
function placeOf(run: RunReport): string {
  return nameOf(run) + (run.transport === 'mcp' ? ' over MCP' : '');
}

function findingsOf(run: RunReport): Finding[] {
  return [...run.findings, ...(run.known ?? [])].filter((root) => !isExpected(run, root)).flatMap(withConsequences);
}

/** Whether a run went through to its end, with every party answering. Otherwise a check may have passed on a part. */
function isWhole(run: RunReport): boolean {
  const ended = run.steps.every(({ status }) => status === 'passed' || (run.probing && status === 'unmet'));
  if (run.untested || !(ended || lastStep(run)?.status === 'handed-over')) return false;
  return !run.exchanges.some((exchange) => {
    if (exchange.network || exchange.deliberate) return false;
    const status = exchange.kind === 'http' ? (exchange.response?.status ?? 0) : 0;
    return exchange.failure !== undefined || status === 429 || status >= 500;
  });
}

/** Whether an entry's check was judged anew everywhere it had failed, and found nothing there that is not listed. */
function judgedAnew(baseline: Baseline, runs: readonly RunReport[]): (entry: Entry) => boolean {
  const listed = new Set(baseline.map(keyOf));
  const [byName, byPlace] = [grouped(runs, nameOf), grouped(runs, placeOf)];
  function judged(check: string, run: RunReport): boolean {
    const own = findingsOf(run).filter((finding) => finding.check === check);
    const passed = run.checks.some(({ id, status }) => id === check && status === 'passed');
    return (passed || (own.length > 0 && own.every((finding) => listed.has(keyOf(finding))))) && isWhole(run);
  }
  return ({ check, seenIn, level }) =>
    seenIn.length > 0 &&
    // The releases that wrote no level named no transport either.
    seenIn.every((place) => (level ? byPlace : byName).get(place)?.every((run) => judged(check, run)));
}

/** The entries that no longer happen. Left in, they would let the same flaw come back unnoticed. */
function staleEntries(baseline: Baseline, runs: readonly RunReport[]): Baseline {
  const seen = new Set(runs.flatMap(findingsOf).map(keyOf));
  return baseline.filter((one) => !seen.has(keyOf(one))).filter(judgedAnew(baseline, runs));
}

export function staleProblems({ file, entries }: NamedBaseline, runs: readonly RunReport[]): string[] {
  return staleEntries(entries, runs).map(
    ({ check, culprit }) =>
      `${file} lists ${check} against the ${culprit}, which no longer happens. Run again with --update-baseline.`,
  );
}

function union(...lists: (readonly string[])[]): string[] {
  return [...new Set(lists.flat())].sort();
}

/**
 * The baseline with what these runs found. An entry is narrowed or removed only if it was judged anew, which a `share`
 * of the runs cannot show.
 */
export function updated(earlier: Baseline, runs: readonly RunReport[], share = false): Baseline {
  const renewed = new Set(share ? [] : earlier.filter(judgedAnew(earlier, runs)));
  const entries = new Map(earlier.map((one) => [keyOf(one), one]));
  const sightings = runs.flatMap((run) => findingsOf(run).map((finding) => ({ ...finding, place: placeOf(run) })));
  const found = grouped(sightings, keyOf);
  for (const one of renewed) if (!found.has(keyOf(one))) entries.delete(keyOf(one));
  for (const [key, seen] of found) {
    const worst = seen.find(({ level }) => level === 'error') ?? seen[0];
    if (!worst) continue;
    const before = entries.get(key);
    const kept = before && !renewed.has(before) ? before : undefined;
    const { check, culprit, cause, message } = before?.level === worst.level ? before : worst;
    entries.set(key, {
      ...{ check, culprit, cause },
      level: kept?.level === 'error' ? 'error' : worst.level,
      members: worst.members && union(kept ? membersOf(kept) : [], ...seen.map(({ members = [] }) => members)),
      message,
      seenIn: union(
        kept?.seenIn ?? [],
        seen.map(({ place }) => place),
      ),
      note: before?.note,
    });
  }
  return [...entries].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, one]) => one);
}
