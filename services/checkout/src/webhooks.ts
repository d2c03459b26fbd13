import { randomUUID } from 'node:crypto';
import { type HttpRequest, isSecureUrl, isSuccess } from '@seamline/protocols/http';
import { signedHeaders } from '@seamline/protocols/signatures/http-sign';
import { ucpAgentHeader } from '@seamline/protocols/ucp/agent-header';
import { CAPABILITY, PROFILE_PATH } from '@seamline/protocols/ucp/names';
import { webhookUrlOf } from '@seamline/protocols/ucp/webhook';
import type { Business } from './business.ts';
import type { StoredOrder } from './orders.ts';

/** The wait before each attempt. The spec demands retries and leaves their timing open [order > Events]. */
const ATTEMPT_DELAYS_MS = [0, 30, 300, 1800, 7200, 28_800, 86_400].map((seconds) => seconds * 1000);

interface OrderEvent extends Pick<StoredOrder, 'owner'> {
  id: string;
  /** The order as it stood, in JSON. */
  snapshot: string;
  occurredAt: number;
}

/** Nothing, for a platform that has not asked for order events. */
async function webhookFor(business: Business, event: OrderEvent): Promise<HttpRequest | undefined> {
  const { profile, negotiated, release } = await business.platforms.get(event.owner);
  const url = webhookUrlOf(profile);
  const agreed = negotiated.get(CAPABILITY.order);
  if (!agreed || url === undefined || !isSecureUrl(url)) return undefined;
  const order: StoredOrder['order'] = JSON.parse(event.snapshot);
  const ucp = { version: release.version, capabilities: { [CAPABILITY.order]: [{ version: agreed.version }] } };
  const headers = {
    'content-type': 'application/json',
    'ucp-agent': ucpAgentHeader(business.url + PROFILE_PATH),
    ...(business.lenient && {
      'x-event-type': order.fulfillment.events?.length ? 'order_shipped' : 'order_placed',
    }),
    'webhook-id': event.id,
    // A signed POST covers this header [signatures > REST Request Signing], and so the event's id is signed too.
    'idempotency-key': event.id,
    'webhook-timestamp': String(Math.floor(event.occurredAt / 1000)),
  };
  return { method: 'POST', url, headers, body: JSON.stringify(release.writeAnswer({ ucp, ...order })) };
}

/** Each attempt is signed afresh, so that one made after a rotation uses the new key. */
async function delivered(business: Business, event: OrderEvent): Promise<boolean> {
  const request = await webhookFor(business, event);
  if (!request) return true;
  const { status } = await business.transport({ ...request, headers: signedHeaders(request, business.key) });
  return isSuccess(status);
}

function attempt(business: Business, event: OrderEvent, [delayMs, ...rest]: readonly number[]): void {
  if (delayMs === undefined) return;
  business.later(delayMs, async () => {
    if (!(await delivered(business, event).catch(() => false))) attempt(business, event, rest);
  });
}

/** Tells an order's platform how the order stands now. Call it after every change to an order. */
export function announce(business: Business, { owner, order }: StoredOrder): void {
  const event = { owner, snapshot: JSON.stringify(order), id: randomUUID(), occurredAt: business.clock() };
  attempt(business, event, ATTEMPT_DELAYS_MS);
}
