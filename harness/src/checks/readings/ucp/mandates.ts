import { type Flaw, listsAp2 } from '@seamline/protocols/ap2/flaw';
import { type Mandates, verifyMandates } from '@seamline/protocols/ap2/verify';
import { objectAt } from '@seamline/protocols/json';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { publicKeysOf } from '@seamline/protocols/ucp/profile';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { businessProfiles, documentAt } from '../http/documents.ts';
import { resourceIdOf, ucpCalls } from './calls.ts';
import { negotiationOf } from './negotiation.ts';

/** Clocks differ, so a mandate counts as expired only this long after its time. */
const LEEWAY_MS = 60_000;

/** The checkout calls under AP2. A checkout that began under it stays under it, for the platform that began it. */
export const securedCalls = view((trace: Trace): UcpCall[] => {
  const locked = new Set<string>();
  return ucpCalls(trace).filter((call) => {
    if (OPERATIONS[call.operation].resource !== 'checkout') return false;
    const negotiated = negotiationOf(trace, call)?.capabilities.keys();
    const active = listsAp2(negotiated ?? Object.keys(objectAt(call.resource?.value, 'ucp', 'capabilities')));
    const id = resourceIdOf(call);
    if (active && id !== undefined) locked.add(`${call.profileUrl} ${id}`);
    return active || locked.has(`${call.profileUrl} ${id}`);
  });
});

/** Every key that the business has published in this trace. There are none to know without its profile. */
export const merchantKeys = view((trace: Trace): unknown[] | undefined => {
  const profiles = businessProfiles(trace);
  const keys = new Map(profiles.flatMap(({ value }) => publicKeysOf(value)).map((key) => [JSON.stringify(key), key]));
  return profiles.length > 0 ? [...keys.values()] : undefined;
});

export interface Completion {
  call: UcpCall;
  /** What can be said of its mandates without the checkout's state. */
  verified: Mandates | Flaw;
}

async function verify(trace: Trace, call: UcpCall): Promise<Completion> {
  const { exchange, profileUrl = '', request } = call;
  const keys = merchantKeys(trace);
  const verified = await verifyMandates(request?.value, {
    platformKeys: keys ? publicKeysOf(documentAt(trace, profileUrl, exchange.end)) : [],
    merchantKeys: keys ?? [],
    now: exchange.at - LEEWAY_MS,
  });
  return { call, verified };
}

export const securedCompletions = view(
  (trace: Trace): Promise<Completion[]> =>
    Promise.all(
      securedCalls(trace)
        .filter(({ operation }) => operation === 'complete_checkout')
        .map((call) => verify(trace, call)),
    ),
);
