import { stringAt } from '@seamline/protocols/json';
import { type Intersection, negotiate } from '@seamline/protocols/ucp/negotiate';
import { BASE_RELEASE, predatesUcp, releaseOf } from '@seamline/protocols/ucp/releases/index';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { businessProfileAt, copiesOf, documentAt } from '../http/documents.ts';
import type { AnyCall } from './every-call.ts';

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

/** A version that is no date, or one before UCP began, is a flaw for the schema to find, and names no release. */
export function statedRelease(document: unknown): string | undefined {
  const version = stringAt(document, 'ucp', 'version') ?? '';
  return /^\d{4}-\d\d-\d\d$/.test(version) && !predatesUcp(document) ? version : undefined;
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

/** The profile that a call names, as far as the trace knows. */
export function platformOf(trace: Trace, { profileUrl = '', exchange }: AnyCall): unknown {
  return documentAt(trace, profileUrl, exchange.end);
}

/** Whether the profile that a call names was fetched, and does not say which release the platform speaks. */
export function namesNoRelease(trace: Trace, call: AnyCall): boolean {
  return copiesOf(trace, call.profileUrl ?? '').length > 0 && statedRelease(platformOf(trace, call)) === undefined;
}

const negotiations = view((trace: Trace) =>
  view((call: AnyCall): Negotiation | undefined => {
    const platform = platformOf(trace, call);
    const business = businessProfileAt(trace, call.exchange.end, stringAt(platform, 'ucp', 'version'))?.value;
    return business instanceof Object && platform instanceof Object ? between(business)(platform) : undefined;
  }),
);

/** What the two profiles behind a call have in common. Unknown unless the trace holds both. */
export function negotiationOf(trace: Trace, call: AnyCall): Negotiation | undefined {
  return negotiations(trace)(call);
}

/** The same, or without the platform's profile, what the answer lists of the business's capabilities. */
export function apparentNegotiation(trace: Trace, call: AnyCall): Negotiation | undefined {
  const agreed = negotiationOf(trace, call);
  const answer = call.resource?.value;
  if (agreed || !(answer instanceof Object)) return agreed;
  const business = businessProfileAt(trace, call.exchange.end, stringAt(answer, 'ucp', 'version'))?.value;
  return business instanceof Object ? between(business)(answer) : undefined;
}

/** The release whose rules hold for a call: the negotiated one, else the answer's, the platform's or the business's. */
export function releaseOfCall(trace: Trace, call: AnyCall): Release {
  return (
    negotiationOf(trace, call)?.release ??
    releaseOf(call.outcome?.value) ??
    releaseOf(platformOf(trace, call)) ??
    releaseOf(businessProfileAt(trace, call.exchange.end)?.value) ??
    BASE_RELEASE
  );
}
