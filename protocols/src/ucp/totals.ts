import { at, listAt, numberAt } from '../json.ts';
import { predatesUcp, releaseOf } from './releases/index.ts';

const DISCOUNTS: readonly unknown[] = ['discount', 'items_discount'];

function hasPositiveDiscounts(document: unknown): boolean {
  return releaseOf(document)?.positiveDiscounts ?? predatesUcp(document);
}

/** What an entry of a document's totals adds to its total. January states a discount as a positive amount. */
export function signedAmount(document: unknown, entry: unknown): number | undefined {
  const amount = numberAt(entry, 'amount');
  const negated = hasPositiveDiscounts(document) && DISCOUNTS.includes(at(entry, 'type'));
  return amount !== undefined && negated ? 0 - Math.abs(amount) : amount;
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
  const sumOf = (entries: readonly unknown[]): number =>
    entries.reduce<number>((sum, entry) => sum + (signedAmount(document, entry) ?? Number.NaN), 0);
  // January's formula for the total leaves items_discount out, while its examples take it off.
  const alternative = hasPositiveDiscounts(document)
    ? sumOf(others.filter((entry) => at(entry, 'type') !== 'items_discount'))
    : undefined;
  for (const [index, entry] of totals.entries()) {
    const stated = numberAt(entry, 'amount');
    for (const parts of [listAt(entry, 'lines'), at(entry, 'type') === 'total' ? others : []]) {
      const sum = sumOf(parts);
      if (stated !== undefined && parts.length > 0 && !Number.isNaN(sum) && sum !== stated && alternative !== stated)
        return { index, stated, sum };
    }
  }
  return undefined;
}
