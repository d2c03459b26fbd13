import { stringAt } from '@seamline/protocols/json';
import { TransportError } from '@seamline/protocols/ucp/errors';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { CheckoutRequest } from '@seamline/protocols/ucp/model/schemas';
import type { Business } from './business.ts';
import type { StockedItem } from './inventory.ts';
import { problem, Refusal } from './outcomes.ts';

export interface Line {
  id: string;
  item: StockedItem;
  quantity: number;
}

/** The subtotal leaves room for tax and shipping, so that every amount is a safe integer. */
const LIMITS = { lines: 2_000, quantity: 9_999, subtotal: 4e15 };

type Requested = CheckoutRequest['line_items'];

/** The shop sells by the piece, whose code is C62. From 2026-08-25 on, a line may state the unit that it counts in. */
function inOtherUnit({ item }: Requested[number]): boolean {
  return (stringAt(item, 'quantity_unit', 'unit') ?? 'C62') !== 'C62';
}

/**
 * Resolves requested lines against the inventory. A line keeps the id that an update gives it. One in another unit stays
 * as it was `before`, or is not made [checkout > Quantity and sale basis].
 */
export function linesFor({ inventory }: Business, requested: Requested, before: readonly Line[] = []): Line[] {
  const wanted = new Map<string, number>();
  for (const { item, quantity } of requested) wanted.set(item.id, (wanted.get(item.id) ?? 0) + quantity);
  if (requested.length > LIMITS.lines || [...wanted.values()].some((quantity) => quantity > LIMITS.quantity)) {
    const limits = `${LIMITS.lines} lines, and ${LIMITS.quantity} of an item`;
    throw new TransportError('request_too_large', `A basket holds at most ${limits}.`);
  }
  const named = requested.flatMap(({ id }) => id ?? []);
  const taken = new Set(named);
  if (taken.size < named.length) throw new TransportError('invalid_request', 'Two line items have the same id.');
  let serial = 0;
  const freshId = (): string => (taken.has(`li_${++serial}`) ? freshId() : `li_${serial}`);
  const earlier = new Map<string | undefined, Line>(before.map((line) => [line.id, line]));
  const lines = requested.flatMap((line, index) => {
    const { id, quantity } = line;
    const item = inventory.get(line.item.id);
    if (item) return inOtherUnit(line) ? (earlier.get(id) ?? []) : { id: id ?? freshId(), item, quantity };
    throw new Refusal('item_unavailable', `We do not sell ${JSON.stringify(line.item.id)}.`, `$.line_items[${index}]`);
  });
  if (subtotalOf(lines) > LIMITS.subtotal) throw new TransportError('request_too_large', 'The basket costs too much.');
  return lines;
}

/** What stands between the lines as they were asked for and an order. */
export function lineProblems({
  request,
  lines,
}: {
  request: { line_items: Requested };
  lines: readonly Line[];
}): Message[] {
  const units = request.line_items
    .filter(inOtherUnit)
    .map(({ item }) => problem('quantity_unit_mismatch', `${item.id} is sold by the piece (C62). Send a count.`));
  return [...units, ...stockProblems(lines)];
}

function stockProblems(lines: readonly Line[]): Message[] {
  const wanted = new Map<StockedItem, number>();
  return lines.flatMap(({ item, quantity }, index) => {
    const sum = (wanted.get(item) ?? 0) + quantity;
    wanted.set(item, sum);
    if (sum <= item.stock) return [];
    const content = item.stock > 0 ? `Only ${item.stock} of ${item.title} left.` : `${item.title} is sold out.`;
    return [problem('out_of_stock', content, `$.line_items[${index}]`)];
  });
}

export function subtotalOf(lines: readonly Line[]): number {
  return lines.reduce((sum, { item, quantity }) => sum + item.price * quantity, 0);
}
