import { stringAt } from '@seamline/protocols/json';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { isBusiness } from '@seamline/protocols/ucp/webhook';
import { type Located, locate } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { businessProfiles } from '../http/documents.ts';
import { checkoutCalls } from './calls.ts';

/** One delivery of an order event. Its value is the order. */
export interface Webhook extends Located {
  exchange: HttpExchange;
  eventId?: string;
  orderId?: string;
  /** The profile that it names as its sender's. */
  signer?: string;
  /** Whether that is the business of its order, or else one in the trace. Unknown if the trace holds no business's profile. */
  fromBusiness?: boolean;
  /** The January releases sign and frame webhooks in another way. */
  january: boolean;
}

/** The same for each try at delivering one event. */
export function eventOf({ orderId, eventId, exchange }: Webhook): string {
  return `${orderId} ${eventId ?? exchange.request.body}`;
}

/** The URL of the call that first named each order. */
const placedAt = view(
  (trace: Trace) =>
    new Map(
      checkoutCalls(trace)
        .map(({ resource, exchange }) => [stringAt(resource.value, 'order', 'id'), exchange.request.url] as const)
        .reverse(),
    ),
);

export const webhooks = view((trace: Trace): Webhook[] => {
  const profiles = [...new Map(businessProfiles(trace).map(({ exchange, value }) => [exchange.request.url, value]))];
  return httpExchanges(trace)
    .filter(({ operation }) => operation === 'order_webhook')
    .map((exchange) => {
      const order = locate(exchange, 'request');
      const { headers } = exchange.request;
      const signer = profileUrlIn(headers['ucp-agent']);
      // Behind an agent the business may be unknown, and a profile that is first fetched now does not say who sold.
      const known = businessProfiles(trace).some((one) => one.exchange.start < exchange.start);
      const orderId = stringAt(order.value, 'id');
      const placed = (orderId && placedAt(trace).get(orderId)) || '';
      const sellers = profiles.filter(([, profile]) =>
        [endpointOf(profile, 'rest'), endpointOf(profile, 'mcp')].some((url) => url && placed.startsWith(url)),
      );
      return {
        ...order,
        exchange,
        eventId: headers['webhook-id'],
        orderId,
        signer,
        fromBusiness:
          (sellers.length > 0 ? sellers : profiles).some(([url, profile]) => isBusiness(signer, url, profile)) ||
          (known ? false : undefined),
        january: (releaseOf(order.value) ?? releaseOf(profiles[0]?.[1]))?.version.startsWith('2026-01') ?? false,
      };
    });
});
