import { stringAt } from '@seamline/protocols/json';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import type { Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { webhooks } from '../ucp/webhooks.ts';
import { answersTo } from './calls.ts';

export interface Snapshot {
  order: Located;
  release: string;
  /** The same order as it was read before. Webhooks may overtake each other, so they have none. */
  earlier?: Located;
}

export const orders = view((trace: Trace): Snapshot[] => [
  ...answersTo('get_order')(trace).map(({ resource, release, before }) => ({
    order: resource,
    release,
    earlier: before?.resource,
  })),
  ...webhooks(trace)
    .filter(({ fromBusiness, exchange }) => fromBusiness && !exchange.deliberate)
    .map((order) => ({ order, release: stringAt(order.value, 'ucp', 'version') ?? UCP_VERSION })),
]);
