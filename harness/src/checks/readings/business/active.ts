import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import type { Trace } from '../../../core/trace/trace.ts';
import { businessProfileAt } from '../http/documents.ts';
import type { BusinessCall } from './calls.ts';

/** Whether an extension is in effect for a call: by the two profiles, else by the answers, else by the business's profile. */
export function isActive(trace: Trace, call: BusinessCall, extension: string): boolean | undefined {
  const { agreed, resource, before, exchange, release } = call;
  if (agreed) return agreed.capabilities.has(extension);
  const listed = [resource, before?.resource].flatMap((one) => Object.keys(capabilitiesIn(one?.value)));
  if (listed.length > 0) return listed.includes(extension);
  const profile = businessProfileAt(trace, exchange.end, release);
  return profile && !(extension in capabilitiesIn(profile.value)) ? false : undefined;
}

/** The same, for an extension that may extend a cart and not a checkout, or the reverse. */
export function extendsCall(trace: Trace, call: BusinessCall, extension: string): boolean | undefined {
  if (!call.agreed) return isActive(trace, call, extension);
  return call.agreed.capabilities.get(extension)?.parents.includes(OPERATIONS[call.operation].capability) ?? false;
}
