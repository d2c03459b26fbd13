import type { CheckResult } from '../../core/check/judge.ts';
import { resultsIn, type ShownResult } from '../detail/standing.ts';
import type { Report, RunReport } from '../model/report.ts';

type Counted = ShownResult['status'];

/** A check has, over all runs, the first of these that it has in any. One that threw has not passed. */
const PRECEDENCE = ['failed', 'warned', 'crashed', 'passed', 'untested', 'inapplicable'];

function rankOf({ status, crashed }: CheckResult): number {
  return PRECEDENCE.indexOf(crashed ? 'crashed' : status);
}

/** Of all the results of each check, the one that counts. */
export function merged(all: readonly CheckResult[]): CheckResult[] {
  const results = new Map<string, CheckResult>();
  for (const result of all) {
    const earlier = results.get(result.id);
    if (!earlier || rankOf(result) < rankOf(earlier)) results.set(result.id, result);
  }
  return [...results.values()];
}

/** The one result of each check. A run that has a fault switched on in order to fail is left out. */
export function statusesOf(runs: readonly RunReport[]): CheckResult[] {
  return merged(runs.flatMap(({ ok, expected, checks }) => (!ok || expected.length === 0 ? checks : [])));
}

/** A baseline may have accepted the worst that a check found, or all of it. */
function statusesShown(runs: readonly RunReport[]): (CheckResult | ShownResult)[] {
  const results = statusesOf(runs);
  if (!runs.some(({ known }) => known?.length)) return results;
  const shown = new Set(runs.flatMap(resultsIn).map(({ id, status }) => `${id} ${status}`));
  return results.map((result) => {
    const { id, status: worst } = result;
    if (worst !== 'failed' && worst !== 'warned') return result;
    return { id, status: ([worst, 'warned'] as const).find((status) => shown.has(`${id} ${status}`)) ?? 'accepted' };
  });
}

/** The checks of each protocol by their status. */
export function tallyOf({
  runs,
  protocols = {},
}: Pick<Report, 'runs' | 'protocols'>): { name: string; ids: Record<Counted, string[]> }[] {
  const results = statusesShown(runs);
  const prefixOf = (id: string): string => id.split('/')[0] ?? id;
  return [...new Set([...Object.keys(protocols), ...results.map(({ id }) => prefixOf(id))])].flatMap((prefix) => {
    const ids: Record<Counted, string[]> = { passed: [], failed: [], warned: [], accepted: [], untested: [] };
    for (const { id, status } of results)
      if (status !== 'inapplicable' && prefixOf(id) === prefix) ids[status].push(id);
    return Object.values(ids).some(({ length }) => length > 0) ? [{ name: protocols[prefix] ?? prefix, ids }] : [];
  });
}
