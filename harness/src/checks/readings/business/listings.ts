import { at, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import type { Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { AUGUST } from '../../on-each.ts';
import { businessProfileAt } from '../http/documents.ts';
import { checkoutCalls, resourceIdOf } from '../ucp/calls.ts';
import { type AnyCall, capabilityOf, everyCall } from '../ucp/every-call.ts';
import { type Negotiation, negotiationOf, platformOf, releaseOfCall } from '../ucp/negotiation.ts';
import { webhooks } from '../ucp/webhooks.ts';

/** A message in which a business says which release and capabilities are in effect. */
export interface Listing {
  document: Located;
  operation: string;
  /** The capability of that operation. */
  root: string;
  release: string;
  agreed?: Negotiation;
  /** As far as the trace holds them. */
  profiles: { business: unknown; platform: unknown };
}

function listingOf(trace: Trace, document: Located, call: AnyCall | undefined): Omit<Listing, 'operation' | 'root'> {
  const [agreed, platform] = call ? [negotiationOf(trace, call), platformOf(trace, call)] : [];
  const version = stringAt(platform ?? document.value, 'ucp', 'version');
  const release = (call ? releaseOfCall(trace, call) : releaseOf(document.value))?.version ?? '';
  const business = businessProfileAt(trace, document.exchange.end, version)?.value;
  return { document, release, agreed, profiles: { business, platform } };
}

/** Each answer with a resource. From 2026-08-25 also each webhook, and each error envelope unless it refuses the release. */
export const capabilityListings = view((trace: Trace): Listing[] => {
  const answers = everyCall(trace).flatMap((call) => {
    const { outcome, resource, operation, profileUrl } = call;
    if (!outcome || !profileUrl) return [];
    const listing = { ...listingOf(trace, outcome, call), operation, root: capabilityOf(call) };
    const negotiated = listing.release >= AUGUST && at(outcome.value, 'messages', 0, 'code') !== 'version_unsupported';
    return resource || negotiated ? listing : [];
  });
  if (webhooks(trace).length === 0) return answers;
  const checkouts = new Map(checkoutCalls(trace).map((call) => [resourceIdOf(call), call]));
  const events = webhooks(trace).map((order) => ({
    ...listingOf(trace, order, checkouts.get(stringAt(order.value, 'checkout_id') ?? '')),
    operation: 'a webhook',
    root: CAPABILITY.order,
  }));
  return [...answers, ...events.filter(({ release }) => release >= AUGUST)];
});
