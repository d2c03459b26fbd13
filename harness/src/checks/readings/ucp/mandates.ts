import { type Flaw, listsAp2 } from '@seamline/protocols/ap2/flaw';
import { keysFor } from '@seamline/protocols/ap2/jws';
import { chosenInstrument, type Mandates, verifyMandates } from '@seamline/protocols/ap2/verify';
import { at, objectAt, stringAt } from '@seamline/protocols/json';
import { partOf } from '@seamline/protocols/signatures/jws-parts';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { publicKeysOf } from '@seamline/protocols/ucp/profile';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { businessProfiles, documentAt } from '../http/documents.ts';
import { resourceIdOf, ucpCalls } from './calls.ts';
import { negotiationOf } from './negotiation.ts';

/** Clocks differ, so a mandate counts as expired only this long after its time. */
const LEEWAY_MS = 60_000;

const OTHER_SIGNER: Flaw = {
  code: 'agent_missing_key',
  reason: "A mandate is not signed with a key of the platform's profile.",
  unverifiable: true,
};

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
  /** Why their issuer's signature could not be verified. */
  doubt?: Flaw;
}

/** Whether a mandate points to another signer than the platform, by its issuer or else by a certificate or key URL. */
function namesOtherSigner(mandate: string, profileUrl: string): boolean {
  const issuer = stringAt(partOf(mandate, 1), 'iss');
  if (issuer !== undefined) return URL.parse(issuer)?.origin !== URL.parse(profileUrl)?.origin;
  return ['x5c', 'x5u', 'jku'].some((name) => at(partOf(mandate, 0), name));
}

/** A wallet's mandate without a kid has been tried under the platform's keys, which says nothing of it. */
function failedUnderOtherKeys({ request, profileUrl = '' }: UcpCall, verified: Mandates | Flaw): boolean {
  if (!('code' in verified) || verified.code !== 'mandate_invalid_signature') return false;
  // Only a flaw of the payment mandate has this as its nearest code.
  const failed = verified.approximate
    ? stringAt(chosenInstrument(request?.value), 'credential', 'token')
    : stringAt(request?.value, 'ap2', 'checkout_mandate');
  return !!failed && at(partOf(failed, 0), 'kid') === undefined && namesOtherSigner(failed, profileUrl);
}

/** Whether a mandate leaves a business no other place to look for its key than the platform's profile. */
function isPlatforms({ request, profileUrl = '' }: UcpCall, platformKeys: readonly unknown[]): boolean {
  const mandate = stringAt(request?.value, 'ap2', 'checkout_mandate') ?? '';
  if (keysFor(mandate, platformKeys).length > 0 || namesOtherSigner(mandate, profileUrl)) return false;
  return platformKeys.length === 0 || stringAt(partOf(mandate, 1), 'iss') !== undefined;
}

async function verify(trace: Trace, call: UcpCall): Promise<Completion> {
  const { exchange, profileUrl = '', request } = call;
  const [keys, profile] = [merchantKeys(trace), documentAt(trace, profileUrl, exchange.end)];
  const [verifier, platformKeys] = [{ merchantKeys: keys ?? [], now: exchange.at - LEEWAY_MS }, publicKeysOf(profile)];
  const tried = await verifyMandates(request?.value, { ...verifier, platformKeys: keys ? platformKeys : [] });
  const verified = failedUnderOtherKeys(call, tried) ? OTHER_SIGNER : tried;
  if (!keys || !('code' in verified) || !verified.unverifiable) return { call, verified };
  if (verified.code === 'agent_missing_key' && profile && isPlatforms(call, platformKeys))
    return { call, verified: { ...verified, unverifiable: false, approximate: platformKeys.length > 0 } };
  // Whoever has signed them, the mandates have to be fresh and for this checkout.
  return { call, verified: await verifyMandates(request?.value, verifier), doubt: verified };
}

export const securedCompletions = view(
  (trace: Trace): Promise<Completion[]> =>
    Promise.all(
      securedCalls(trace)
        .filter(({ operation }) => operation === 'complete_checkout')
        .map((call) => verify(trace, call)),
    ),
);
