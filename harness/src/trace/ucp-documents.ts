import { objectAt, stringAt } from '@seamline/protocols/json';
import { businessProfile, errorEnvelope, platformProfile } from '@seamline/protocols/ucp/model/profile';
import { schemaOf } from '@seamline/protocols/ucp/model/schemas';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import type * as z from 'zod';
import { businessProfiles, type Fetched, platformProfiles } from './documents.ts';
import type { Located } from './message.ts';
import { type Trace, view } from './trace.ts';
import { negotiationOf, type UcpCall, ucpCalls } from './ucp-calls.ts';

/** A UCP document with the schema that it ought to meet. */
export interface UcpDocument extends Located {
  role: 'profile' | 'request' | 'response';
  /** What to call it in a sentence. */
  name: string;
  version: string;
  /** Absent if the document is of a release that has no model. */
  schema?: z.ZodType;
  call?: UcpCall;
}

function described(
  located: Located,
  about: Omit<UcpDocument, keyof Located | 'version'>,
  stated?: string,
): UcpDocument {
  // A version that is not even a date is a flaw for the schema to find, and names no other release.
  const version = stated && /^\d{4}-\d\d-\d\d$/.test(stated) ? stated : UCP_VERSION;
  return { ...located, ...about, version, schema: version === UCP_VERSION ? about.schema : undefined };
}

function profileDocument(profile: Fetched, name: string, schema: z.ZodType): UcpDocument {
  return described(profile, { role: 'profile', name, schema }, stringAt(profile.value, 'ucp', 'version'));
}

function* callDocuments(trace: Trace, call: UcpCall): Iterable<UcpDocument> {
  const { operation, request, outcome, resource } = call;
  const negotiation = negotiationOf(trace, call);
  const capabilities =
    negotiation?.capabilities ?? new Set(Object.keys(objectAt(outcome?.value, 'ucp', 'capabilities')));
  const answeredAs = stringAt(outcome?.value, 'ucp', 'version');
  if (request) {
    const schema = schemaOf(operation, 'request', capabilities);
    const about = { role: 'request' as const, name: `${operation} request`, schema, call };
    if (schema) yield described(request, about, negotiation?.version ?? answeredAs);
  }
  if (outcome) {
    const schema = resource ? schemaOf(operation, 'response', capabilities) : errorEnvelope;
    yield described(outcome, { role: 'response', name: `answer to ${operation}`, schema, call }, answeredAs);
  }
}

/** Every profile, request body and business outcome in a trace. */
export const ucpDocuments = view((trace: Trace): UcpDocument[] => [
  ...businessProfiles(trace).map((one) => profileDocument(one, "business's profile", businessProfile)),
  ...platformProfiles(trace).map((one) => profileDocument(one, "platform's profile", platformProfile)),
  ...ucpCalls(trace).flatMap((call) => [...callDocuments(trace, call)]),
]);
