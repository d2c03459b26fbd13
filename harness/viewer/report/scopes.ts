import type { CauseEntry, RunEntry } from '../../src/report/reporters/overview.ts';
import type { Change } from './address.tsx';
import { overview } from './data.ts';

/** What a count on the summary stands for. The address names one in `of`. */
export interface Scope {
  label: string;
  runs: readonly number[];
  /** Without them, every check is listed. */
  checks?: readonly string[];
  /** Whether a finding of such a run is the one to show. */
  shows?(finding: RunEntry['findings'][number]): boolean;
}

export const FINDING_NOUNS = {
  failed: 'error',
  warned: 'warning',
  accepted: 'accepted finding',
  caught: 'caught fault',
};

function ofCauses(label: string, causes: readonly CauseEntry[]): Scope {
  return {
    label,
    runs: causes.flatMap(({ runs }) => runs),
    checks: causes.flatMap(({ finding }) => [finding, ...finding.consequences].map(({ check }) => check)),
    shows: ({ cause = -1 }) => causes.some((one) => one === overview.causes[cause]),
  };
}

function* scopes(): Iterable<[string, Scope]> {
  const { causes, checks, untested, handoffs, protocols, cases = [] } = overview;
  for (const [status, noun] of Object.entries(FINDING_NOUNS)) {
    const own = causes.filter(({ finding }) => finding.status === status);
    yield [status, ofCauses(`with ${noun}s`, own)];
  }
  for (const [place, cause] of causes.entries()) yield [`finding-${place}`, ofCauses(cause.finding.check, [cause])];
  for (const { id, status, runs } of checks)
    yield [
      id,
      { label: `${id} ${status}`, runs, checks: [id], shows: ({ check, led }) => [check, ...led].includes(id) },
    ];
  for (const [place, { setting, runs, checks }] of untested.entries())
    yield [`gap-${place}`, { label: setting ? `needs ${setting}` : 'one reason', runs, checks }];
  for (const { id } of cases) {
    const runs = overview.runs.flatMap(({ scenario, name }, place) => ((scenario ?? name) === id ? place : []));
    yield [`case-${id}`, { label: id, runs }];
  }
  for (const name of protocols) {
    const own = checks.filter(({ protocol }) => protocol === name);
    yield [name, { label: name, runs: own.flatMap(({ runs }) => runs), checks: own.map(({ id }) => id) }];
  }
  for (const { from, to, runs, findings } of handoffs) {
    yield [`${from}-${to}`, { label: `${from} → ${to}`, runs }];
    for (const [status, found] of Object.entries(findings))
      yield [`${from}-${to}-${status}`, { label: `${from} → ${to} ${status}`, runs: found.runs }];
  }
}

export const SCOPES: ReadonlyMap<string | undefined, Scope> = new Map(scopes());

/** A run, opened on the finding that a scope is about. */
export function runIn(scope: Scope | undefined, run: number): Change {
  const finding = overview.runs[run]?.findings.findIndex((one) => scope?.shows?.(one)) ?? -1;
  return finding < 0 ? { run } : { run, finding };
}
