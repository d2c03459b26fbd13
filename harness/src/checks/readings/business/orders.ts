import { stringAt } from '@seamline/protocols/json';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import { grouped } from '../../../core/trace/lookup.ts';
import type { Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { eventOf, webhooks } from '../ucp/webhooks.ts';
import { answersTo } from './calls.ts';
import { texts } from './parts.ts';

export interface Snapshot {
  order: Located;
  release: string;
  /** The same order as it was read or announced before. */
  earlier?: Located;
  /** The same, but only as read if this is a read, and as announced if not. One of the two may be redacted. */
  earlierAlike?: Located;
}

/** The second that a snapshot shows. A webhook may have waited in a queue, and one that is sent again shows the past. */
function secondOf({ exchange, side }: Located): number {
  const stated = side === 'request' && exchange.kind === 'http' && exchange.request.headers['webhook-timestamp'];
  return stated ? Number(stated) : Math.floor(exchange.at / 1000);
}

export const orders = view((trace: Trace): Snapshot[] => {
  const events = webhooks(trace).filter(
    ({ fromBusiness, january, exchange }) => fromBusiness !== false && !january && !exchange.deliberate,
  );
  const firsts = new Set<Located>([...grouped(events, eventOf).values()].flatMap((tries) => tries.slice(0, 1)));
  const snapshots = [
    ...answersTo('get_order')(trace).map(({ resource, release }) => ({ order: resource, release })),
    ...events.map((order) => ({ order, release: stringAt(order.value, 'ucp', 'version') ?? UCP_VERSION })),
  ].sort((one, other) => one.order.exchange.start - other.order.exchange.start);
  const latest = new Map<unknown, Located>();
  return snapshots.map((snapshot) => {
    const { order } = snapshot;
    const keys = ['any', order.side].map((side) => `${side} ${stringAt(order.value, 'id')}`);
    const past = keys.map((key) => latest.get(key));
    const [earlier, earlierAlike] = past.map((one) =>
      one && one.exchange.end < order.exchange.start ? one : undefined,
    );
    const isNew = firsts.has(order) && past.every((one) => !one || secondOf(order) >= secondOf(one));
    if (order.side === 'request' && !isNew) return snapshot;
    for (const key of keys) latest.set(key, order);
    return { ...snapshot, earlier, earlierAlike };
  });
});

/** The checkout that placed each order, as the first answer that names the order shows it. */
export const placings = view(
  (trace: Trace) =>
    new Map(
      answersTo('checkout')(trace)
        .flatMap((call) => texts(call.resource, 'order', 'id').map((id) => [id, call] as const))
        .reverse(),
    ),
);
