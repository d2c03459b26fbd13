import { feedOf } from './inputs.ts';
import { type Contender, type Row, race, row, usingApi } from './measure.ts';

const SIZES = [1000, 10_000];

/** A process that starts a testbed and gets the answer to one search, for which the index has to be built. */
function starting(query: string, catalog?: string): Contender {
  return usingApi(
    { merchant: { catalog } },
    `await seamline.callCheckout('search_catalog', { query: '${query}' }, { expect: { '$.pagination.total_count': { $gt: 0 } } })`,
  );
}

export async function catalogStartup(): Promise<Row[]> {
  const [sample, ...times] = await race([starting('tea'), ...SIZES.map((size) => starting('oak', feedOf(size)))], 5);
  return SIZES.map((size, index) => row(`catalog-${size}`, times[index] ?? 0, sample, 'times as long'));
}
