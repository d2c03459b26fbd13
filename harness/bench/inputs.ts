import { mkdirSync, writeFileSync } from 'node:fs';
import { packagePath } from '../src/core/paths.ts';

export const FOLDER = packagePath('harness/bench/dist');
const MATERIALS = ['Oak', 'Steel', 'Linen', 'Copper', 'Wool', 'Glass', 'Clay'];

/** Writes an input, and gives its path. An object is written as JSON, which is also YAML. */
export function saved(name: string, content: string | object): string {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/${name}`, typeof content === 'string' ? content : JSON.stringify(content));
  return `${FOLDER}/${name}`;
}

/** No two products share a price, a title or a description. */
export function feedOf(size: number): string {
  const rows = Array.from({ length: size }, (_, n) => {
    const description = `Model X${n}, which lasts for years, comes in a box and can be returned for thirty days.`;
    return `sku-${n};${MATERIALS[n % MATERIALS.length]} article ${n};${description};${n + 1},90 EUR;in_stock`;
  });
  return saved(`products-${size}.csv`, ['id;title;description;price;availability', ...rows].join('\n'));
}

/** A module of so many house rules, each of which reads every checkout. */
export function checksOf(size: number): string {
  return saved(
    `checks-${size}.js`,
    `import { checkoutCalls, holds, inside, onEach } from 'seamline';
    export default Array.from({ length: ${size} }, (_, n) => ({
      id: 'shop/rule-' + n,
      judge: onEach(checkoutCalls, ({ resource }) => {
        const lines = inside(resource, 'line_items');
        return holds(lines.value.every(({ item }) => item.id !== 'banned-' + n), lines, 'The item is banned.');
      }),
    }));`,
  );
}
