import { mkdirSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../src/core/paths.ts';
import { type Contender, type Row, race, row } from './measure.ts';

const FOLDER = packagePath('harness/bench/dist');
const SIZES = [1000, 10_000];
const MATERIALS = ['Oak', 'Steel', 'Linen', 'Copper', 'Wool', 'Glass', 'Clay'];

/** No two products share a price, a title or a description. */
function feedOf(size: number): string {
  const rows = Array.from({ length: size }, (_, n) => {
    const description = `Model X${n}, which lasts for years, comes in a box and can be returned for thirty days.`;
    return `sku-${n};${MATERIALS[n % MATERIALS.length]} article ${n};${description};${n + 1},90 EUR;in_stock`;
  });
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/products-${size}.csv`, ['id;title;description;price;availability', ...rows].join('\n'));
  return `${FOLDER}/products-${size}.csv`;
}

/** A process that starts a testbed and gets the answer to one search, for which the index has to be built. */
function starting(query: string, catalog?: string): Contender {
  const script = `const { startSeamline } = await import('${pathToFileURL(packagePath('harness/dist/index.js'))}');
    const seamline = await startSeamline(${JSON.stringify({ merchant: { catalog } })});
    await seamline.callCheckout('search_catalog', { query: '${query}' }, { expect: { '$.pagination.total_count': { $gt: 0 } } });
    await seamline.close();`;
  return { args: ['--input-type=module', '-e', script] };
}

export async function catalogStartup(): Promise<Row[]> {
  const [sample, ...times] = await race([starting('tea'), ...SIZES.map((size) => starting('oak', feedOf(size)))], 5);
  return SIZES.map((size, index) => row(`catalog-${size}`, times[index] ?? 0, sample, 'times as long'));
}
