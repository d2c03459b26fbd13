import { amountIn, sum } from '@seamline/protocols/ucp/amounts';
import { TransportError } from '@seamline/protocols/ucp/errors';
import type { Order } from '@seamline/protocols/ucp/model/order';
import type { Business } from './business.ts';
import type { StoredOrder } from './orders.ts';

export const ORDER_ACTIONS = ['ship', 'deliver', 'refund'] as const;
export type OrderAction = (typeof ORDER_ACTIONS)[number];

export interface Portion {
  id: string;
  quantity: number;
}

type OrderLine = Order['line_items'][number];
type Placed = StoredOrder['order'];

/** How many of each line some portions come to. An adjustment counts downwards. */
function tally(portions: readonly Portion[]): (line: OrderLine) => number {
  const counts = new Map<string, number>();
  for (const { id, quantity } of portions) counts.set(id, (counts.get(id) ?? 0) + quantity);
  return ({ id }) => Math.abs(counts.get(id) ?? 0);
}

/** How many of a line an action can still apply to. */
function outstanding({ fulfillment, adjustments = [] }: Placed, action: OrderAction): (line: OrderLine) => number {
  if (action === 'ship') return ({ quantity }) => quantity.total - quantity.fulfilled;
  const earlier = action === 'refund' ? adjustments : fulfillment.events?.filter(({ type }) => type === 'delivered');
  const done = tally(earlier?.flatMap(({ line_items = [] }) => line_items) ?? []);
  return (line) => (action === 'refund' ? (line.quantity.original ?? 0) : line.quantity.fulfilled) - done(line);
}

function portionsFor(order: Placed, action: OrderAction, asked: readonly Portion[] | undefined): Portion[] {
  const openOf = outstanding(order, action);
  const open = new Map(order.line_items.map((line) => [line.id, openOf(line)]));
  const portions = asked ?? [...open].flatMap(([id, quantity]) => (quantity > 0 ? { id, quantity } : []));
  if (portions.length === 0) throw new TransportError('invalid_request', `There is nothing to ${action}.`);
  for (const { id, quantity } of portions) {
    const left = open.get(id) ?? 0;
    if (quantity > left) throw new TransportError('invalid_request', `There are ${left} of ${id} to ${action}.`);
    open.set(id, left - quantity);
  }
  return [...portions];
}

/** Goods are refunded at their share of what was paid for goods. Shipping comes back with the last of them. */
function refundFor(order: Placed, portions: readonly Portion[]): number {
  const { line_items, adjustments = [] } = order;
  const totalOf = (holder: object): number => amountIn(holder) ?? 0;
  const held = sum([order, ...adjustments].map(totalOf));
  const [taken, left] = [tally(portions), outstanding(order, 'refund')];
  if (line_items.every((line) => taken(line) === left(line))) return held;
  const value = sum(line_items.map((line) => (totalOf(line) * taken(line)) / (line.quantity.original ?? 1)));
  const share = value / sum(line_items.map(totalOf));
  return Math.min(held, Math.floor(share * Math.max(0, totalOf(order) - (amountIn(order, 'fulfillment') ?? 0))));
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
  const countOf = tally(line_items);
  for (const line of order.line_items) {
    const { quantity } = line;
    const count = countOf(line);
    if (action === 'ship') quantity.fulfilled += count;
    // A refund strikes out what has not left yet. What has been sent stays on the order.
    if (action === 'refund') quantity.total = Math.max(quantity.fulfilled, quantity.total - count);
    line.status = statusOf(quantity);
  }
}
