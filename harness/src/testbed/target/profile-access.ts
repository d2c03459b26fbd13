import { parseJson, stringAt } from '@seamline/protocols/json';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { ucpCalls } from '../../checks/readings/ucp/calls.ts';
import type { Trace } from '../../core/trace/trace.ts';
import type { Target } from './target.ts';

/** Why a run was not played. What to do about it is said once, after all runs. */
export const NO_PROFILE = "The target cannot use the assistant's profile.";

const PROFILE_CODES = ['profile_unreachable', 'invalid_profile_url', 'profile_not_trusted'];
const HOST_IT =
  'Host the profile that `seamline init` writes where the business can fetch and trust it, and set assistant.profileUrl.';

export function codeIn(body: unknown): string | undefined {
  return stringAt(body, 'code') ?? stringAt(body, 'messages', 0, 'code') ?? stringAt(body, 'error', 'data', 'code');
}

/** Whether the target can reach the assistant's own listener. */
export function canCallBack({ config, reach, hosted }: Target): boolean {
  return config.assistant.publicUrl !== undefined || (reach.zone === 'loopback' && !hosted);
}

function adviceFor({ config, hosted }: Target): string {
  if (hosted) return 'Make sure that the business can fetch that URL, and trusts it.';
  return config.assistant.publicUrl
    ? 'Make sure that the tunnel of assistant.publicUrl leads to ports.assistant.'
    : HOST_IT;
}

/** The set-up message, if this answer turns down the assistant's profile although that is sound. */
export function profileRefusalIn({ status, body }: UcpAnswer, profileUrl: string, target: Target): string | undefined {
  // A profile that the user hosts may have been spoiled. To call our own malformed is a finding.
  const code = [...PROFILE_CODES, ...(target.hosted ? ['profile_malformed'] : [])].find((one) => one === codeIn(body));
  if (status !== 424 && !code) return undefined;
  const answer = [status, code].join(' ').trim();
  return `The business cannot use the assistant's profile at ${profileUrl}: it answered ${answer}.\n${adviceFor(target)}`;
}

/** The same for a whole run. A business may serve its catalog to anyone, and fetch the profile only for a checkout. */
export function firstProfileRefusal(trace: Trace, target: Target): string | undefined {
  return ucpCalls(trace).flatMap(({ exchange: { response, deliberate }, profileUrl }) => {
    if (!response || deliberate || !profileUrl || !trace.published.has(profileUrl)) return [];
    return profileRefusalIn({ status: response.status, body: parseJson(response.body) }, profileUrl, target) ?? [];
  })[0];
}

/** The set-up message for a target that cannot use the assistant's profile. */
export function profileProblem(target: Target): string | undefined {
  if (canCallBack(target) || target.config.assistant.profileUrl) return target.profileRefusal;
  return `A remote business cannot fetch the assistant's profile from this machine.\n${HOST_IT}`;
}
