import { at, numberAt } from '@seamline/protocols/json';
import { sum } from '@seamline/protocols/ucp/amounts';
import { grouped } from '../../../core/trace/lookup.ts';
import type { Located } from '../../../core/trace/message.ts';
import { view } from '../../../core/trace/trace.ts';
import { grossOf, parts, textAt, totalsOf } from './parts.ts';

/** The entry that says what a line costs before discounts and charges: its subtotal, or a total that stands alone. */
export function statedCostOf(line: Located): Located | undefined {
  return totalsOf(line, 'subtotal')[0] ?? (parts(line, 'totals').length === 1 ? totalsOf(line, 'total')[0] : undefined);
}

/**
 * What each line of a basket may cost, unrounded. The price of a bundle may stand on its parent line, on its children or
 * on both, and a child's quantity may count for each of its parent.
 */
export const costsIn = view((basket: Located): ((line: Located) => number[]) => {
  const lines = parts(basket, 'line_items');
  const byParent = grouped(lines, ({ value }) => at(value, 'parent_id') ?? undefined);
  const counts = new Map(lines.map(({ value }) => [at(value, 'id'), numberAt(value, 'quantity') ?? 1]));
  return (line) => {
    const [own, parent] = [grossOf(line), at(line.value, 'parent_id')];
    const children = byParent.get(textAt(line.value, 'id'))?.map(grossOf);
    const asParent = children
      ? [1, numberAt(line.value, 'quantity') ?? 1].flatMap((count) =>
          [0, own].map((base) => base + count * sum(children)),
        )
      : [];
    return [own, ...asParent, ...(parent ? [own * (counts.get(parent) ?? 1)] : []), ...(parent || children ? [0] : [])];
  };
});
