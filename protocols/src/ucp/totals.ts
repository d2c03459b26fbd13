import { at, listAt, numberAt } from '../json.ts';

function sumOf(entries: readonly unknown[]): number {
  return entries.reduce<number>((sum, entry) => sum + (numberAt(entry, 'amount') ?? Number.NaN), 0);
}

export interface TotalsGap {
  /** The entry of `totals` that disagrees with its parts. */
  index: number;
  stated: number;
  sum: number;
}

/** The first of the two sums that the schema cannot check to come out wrong [checkout > Total]. */
export function totalsGap(document: unknown): TotalsGap | undefined {
  const totals = listAt(document, 'totals');
  const others = totals.filter((entry) => at(entry, 'type') !== 'total');
  for (const [index, entry] of totals.entries()) {
    const stated = numberAt(entry, 'amount');
    for (const parts of [listAt(entry, 'lines'), at(entry, 'type') === 'total' ? others : []]) {
      const sum = sumOf(parts);
      if (stated !== undefined && parts.length > 0 && !Number.isNaN(sum) && sum !== stated)
        return { index, stated, sum };
    }
  }
  return undefined;
}
