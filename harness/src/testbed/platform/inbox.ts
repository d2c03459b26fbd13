import type { HttpRequest } from '@seamline/protocols/http';
import { parseJson, stringAt } from '@seamline/protocols/json';
import { keep, type Records, records } from '@seamline/protocols/records';
import type { ProfileCache } from '@seamline/protocols/signatures/profile-cache';
import { requireValid } from '@seamline/protocols/signatures/refusal';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { TransportError } from '@seamline/protocols/ucp/errors';
import { isBusiness } from '@seamline/protocols/ucp/webhook';

export const WEBHOOK_PATH = '/webhooks/orders';

/** The assistant's receiver of order webhooks. */
export interface Inbox {
  /** The orders that it has accepted, by the id of their event. */
  events: Records<object>;
  /** Throws a `TransportError` for a webhook that it refuses. An event that it has seen before changes nothing. */
  receive(request: HttpRequest): Promise<void>;
}

/** The assistant buys from one business, so that is the business of every order, and no other's profile is fetched. */
export function createInbox(businessProfileUrl: string, businesses: ProfileCache<unknown>): Inbox {
  const events = records<object>();
  return {
    events,
    async receive(request) {
      const signer = profileUrlIn(request.headers['ucp-agent']);
      if (!signer) throw new TransportError('invalid_profile_url', "Name the business's profile in UCP-Agent.");
      if (!isBusiness(signer, businessProfileUrl, await businesses.get(businessProfileUrl))) {
        throw new TransportError('profile_not_trusted', 'No order was placed with the business that UCP-Agent names.');
      }
      requireValid(await businesses.verify(businessProfileUrl, request));
      const order = parseJson(request.body);
      if (!stringAt(order, 'id')) throw new TransportError('invalid_request', 'The body is not an order.');
      const id = request.headers['webhook-id'] ?? request.body ?? '';
      if (!events.has(id)) keep(events, id, Object(order), request.body);
    },
  };
}
