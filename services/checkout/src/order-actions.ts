import { TransportError } from '@seamline/protocols/ucp/errors';
import type { Order } from '@seamline/protocols/ucp/model/order';
import type { Total } from '@seamline/protocols/ucp/model/totals';
import type { Business } from './business.ts';
import { sum } from './discounts.ts';
import type { StoredOrder } from './orders.ts';

export const ORDER_ACTIONS = ['ship', 'deliver', 'refund'] as const;
export type OrderAction = (typeof ORDER_ACTIONS)[number];

export interface Portion {
  id: string;
  quantity: number;
}

type OrderLine = Order['line_items'][number];
type Placed = StoredOrder['order'];

function countIn(records: readonly { line_items?: Portion[] }[], { id }: OrderLine): number {
  const own = records.flatMap(({ line_items = [] }) => line_items.filter((portion) => portion.id === id));
  return Math.abs(sum(own.map(({ quantity }) => quantity)));
}

/** How many of a line each action can still apply to. */
const OUTSTANDING: Record<OrderAction, (line: OrderLine, order: Placed) => number> = {
  ship: ({ quantity }) => quantity.total - quantity.fulfilled,
  deliver: (line, { fulfillment: { events = [] } }) =>
    line.quantity.fulfilled -
    countIn(
      events.filter(({ type }) => type === 'delivered'),
      line,
    ),
  refund: (line, { adjustments = [] }) => (line.quantity.original ?? 0) - countIn(adjustments, line),
};

function portionsFor(order: Placed, action: OrderAction, asked: readonly Portion[] | undefined): Portion[] {
  const open = new Map(order.line_items.map((line) => [line.id, OUTSTANDING[action](line, order)]));
  const portions = asked ?? [...open].flatMap(([id, quantity]) => (quantity > 0 ? { id, quantity } : []));
  if (portions.length === 0) throw new TransportError('invalid_request', `There is nothing to ${action}.`);
  for (const { id, quantity } of portions) {
    const left = open.get(id) ?? 0;
    if (quantity > left) throw new TransportError('invalid_request', `There are ${left} of ${id} to ${action}.`);
    open.set(id, left - quantity);
  }
  return [...portions];
}

function amountOf(totals: readonly Total[] = [], type = 'total'): number {
  return totals.find((entry) => entry.type === type)?.amount ?? 0;
}

/** Goods are refunded at their share of what was paid for goods. Shipping comes back with the last of them. */
function refundFor(order: Placed, portions: readonly Portion[]): number {
  const { line_items, totals, adjustments = [] } = order;
  const held = amountOf(totals) + sum(adjustments.map((earlier) => amountOf(earlier.totals)));
  const taken = (line: OrderLine): number => countIn([{ line_items: [...portions] }], line);
  if (line_items.every((line) => taken(line) === OUTSTANDING.refund(line, order))) return held;
  const value = sum(line_items.map((line) => (amountOf(line.totals) * taken(line)) / (line.quantity.original ?? 1)));
  const share = value / sum(line_items.map((line) => amountOf(line.totals)));
  return Math.min(held, Math.floor(share * Math.max(0, amountOf(totals) - amountOf(totals, 'fulfillment'))));
}

function statusOf({ total, fulfilled }: OrderLine['quantity']): OrderLine['status'] {
  if (total === 0) return 'removed';
  if (fulfilled === total) return 'fulfilled';
  return fulfilled > 0 ? 'partial' : 'processing';
}

/** What the merchant does to an order, to some of its goods or by default to all that are outstanding. */
export function actOn(
  { newId, clock }: Business,
  order: Placed,
  action: OrderAction,
  asked?: readonly Portion[],
): void {
  const line_items = portionsFor(order, action, asked);
  const record = { id: newId(action === 'refund' ? 'adj' : 'evt'), occurred_at: new Date(clock()).toISOString() };
  if (action === 'refund') {
    const totals = [{ type: 'total', amount: -refundFor(order, line_items) }];
    const removed = line_items.map(({ id, quantity }) => ({ id, quantity: -quantity }));
    const refund = { ...record, type: 'refund', status: 'completed' as const, line_items: removed, totals };
    order.adjustments = [...(order.adjustments ?? []), refund];
  } else {
    const tracking_number = order.id.slice(-12).toUpperCase();
    const tracking = { carrier: 'Example Post', tracking_number, tracking_url: order.permalink_url };
    const event = { ...record, type: action === 'ship' ? 'shipped' : 'delivered', line_items, ...tracking };
    order.fulfillment.events = [...(order.fulfillment.events ?? []), event];
  }
  for (const line of order.line_items) {
    const { quantity } = line;
    const count = countIn([{ line_items }], line);
    if (action === 'ship') quantity.fulfilled += count;
    // A refund strikes out what has not left yet. What has been sent stays on the order.
    if (action === 'refund') quantity.total = Math.max(quantity.fulfilled, quantity.total - count);
    line.status = statusOf(quantity);
  }
}
