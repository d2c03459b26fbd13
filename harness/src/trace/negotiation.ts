import { stringAt } from '@seamline/protocols/json';
import { type Intersection, negotiate } from '@seamline/protocols/ucp/negotiate';
import { BASE_RELEASE, releaseOf } from '@seamline/protocols/ucp/releases/index';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import { businessProfileAt, documentAt } from './documents.ts';
import { type Trace, view } from './trace.ts';
import type { UcpCall } from './ucp-calls.ts';

export interface Negotiation {
  /** The platform's. */
  version?: string;
  /** The release that the platform speaks, if that has a model. */
  release?: Release;
  /** The business's profile for that version, or its own if it has none. */
  business: unknown;
  platform: unknown;
  /** By their names on the wire. */
  capabilities: Intersection;
}

const between = view((business: object) =>
  view(
    (platform: object): Negotiation => ({
      version: stringAt(platform, 'ucp', 'version'),
      release: releaseOf(platform),
      business,
      platform,
      capabilities: negotiate(business, platform),
    }),
  ),
);

const negotiations = view((trace: Trace) =>
  view(({ profileUrl = '', exchange }: UcpCall): Negotiation | undefined => {
    const platform = documentAt(trace, profileUrl, exchange.end);
    const business = businessProfileAt(trace, exchange.end, stringAt(platform, 'ucp', 'version'))?.value;
    return business instanceof Object && platform instanceof Object ? between(business)(platform) : undefined;
  }),
);

/** What the two profiles behind a call have in common. Unknown unless the trace holds both. */
export function negotiationOf(trace: Trace, call: UcpCall): Negotiation | undefined {
  return negotiations(trace)(call);
}

/** The release whose rules hold for a call: the platform's, else the answer's, else the business's, else the base. */
export function releaseOfCall(trace: Trace, call: UcpCall): Release {
  return (
    negotiationOf(trace, call)?.release ??
    releaseOf(call.outcome?.value) ??
    releaseOf(businessProfileAt(trace, call.exchange.end)?.value) ??
    BASE_RELEASE
  );
}
