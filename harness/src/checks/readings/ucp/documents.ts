import { isObject, pointer } from '@seamline/protocols/json';
import { unknownMembers } from '@seamline/protocols/shape';
import { isErrorEnvelope, refusesVersion } from '@seamline/protocols/ucp/errors';
import { businessProfile, errorEnvelope, platformProfile } from '@seamline/protocols/ucp/model/profile';
import { schemaIn, schemaOf } from '@seamline/protocols/ucp/model/schemas';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { BASE_RELEASE, releaseOf } from '@seamline/protocols/ucp/releases/index';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import type * as z from 'zod';
import { extended } from '../../../core/extended.ts';
import type { UcpCall } from '../../../core/trace/facts.ts';
import type { Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { businessProfiles, type Fetched, platformProfiles } from '../http/documents.ts';
import { ucpCalls } from './calls.ts';
import { namesNoRelease, negotiationOf, platformOf, releaseOfCall, statedRelease } from './negotiation.ts';
import { type QueryCall, queryCalls } from './queries.ts';

/** A UCP document with the schema that it ought to meet. */
export interface UcpDocument extends Located {
  role: 'profile' | 'request' | 'response';
  /** What to call it in a sentence. */
  name: string;
  version: string;
  /** Absent if the document is of a release that has no model. */
  release?: Release;
  /** Absent without a release, and for an operation that the release's model does not cover. */
  schema?: z.ZodType;
  /** Whose profile it is. */
  owner?: 'business' | 'platform';
  call?: UcpCall;
  /** The capabilities negotiated for the call, or else those that its answer lists or its request uses. */
  capabilities?: ReadonlySet<string>;
}

type Dated = Pick<UcpDocument, 'version' | 'release'>;

function dated(document: unknown, otherwise: Release): Dated {
  const version = statedRelease(document);
  return version ? { version, release: releaseOf(document) } : { version: otherwise.version, release: otherwise };
}

function profileDocument(profile: Fetched, owner: 'business' | 'platform'): UcpDocument {
  const { version, release } = dated(profile.value, BASE_RELEASE);
  const schema = release && schemaIn(release, owner === 'business' ? businessProfile : platformProfile);
  return { ...profile, role: 'profile', name: `${owner}'s profile`, owner, version, release, schema };
}

/** The extensions whose members a request holds. Whoever sends those means to have negotiated them. */
function extensionsUsed({ operation, request }: UcpCall, release: Release): string[] {
  function strangers(...extensions: string[]): string[] {
    const schema = schemaOf(operation, 'request', new Set(extensions), release);
    return schema ? unknownMembers(schema, request?.value).map(({ path }) => pointer(path)) : [];
  }
  const beyondCore = strangers();
  if (beyondCore.length === 0) return [];
  return Object.keys(release.extensions).filter((name) => {
    const remaining = new Set(strangers(name));
    return beyondCore.some((member) => !remaining.has(member));
  });
}

/** In January the schema of an update requires the id, which MCP carries beside the checkout. */
function withStatedId({ transport, operation, id }: UcpCall, value: unknown, release: Release): unknown {
  const beside = transport === 'mcp' && operation === 'update_checkout' && release.version < BASE_RELEASE.version;
  return beside && isObject(value) ? { id, ...value } : value;
}

function* callDocuments(trace: Trace, call: UcpCall): Iterable<UcpDocument> {
  const { operation, request, outcome, resource } = call;
  const negotiation = negotiationOf(trace, call);
  const spoken = releaseOfCall(trace, call);
  const listed = Object.keys(capabilitiesIn(outcome?.value));
  // A refusal lists nothing.
  const capabilities = new Set(negotiation?.capabilities.keys() ?? (resource ? listed : extensionsUsed(call, spoken)));

  function body(role: 'request' | 'response', { version, release }: Dated): Omit<UcpDocument, keyof Located | 'name'> {
    const about = { role, call, capabilities, version, release };
    if (!release) return about;
    if (role === 'response' && !resource) return { ...about, schema: schemaIn(release, errorEnvelope) };
    return extended(about, { schema: schemaOf(operation, role, capabilities, release) });
  }

  // Without a release there is no schema for the request. The finding is then about the profile.
  // A request that was put into words went out as no document.
  if (request && OPERATIONS[operation].hasBody && !namesNoRelease(trace, call) && !call.exchange.meant) {
    const asked = dated(platformOf(trace, call) ?? outcome?.value, spoken);
    const value = withStatedId(call, request.value, asked.release ?? spoken);
    yield extended(request, { value, name: `${operation} request`, ...body('request', asked) });
  }
  // January refuses a version with a body that no schema describes.
  const january = [spoken, releaseOf(outcome?.value), releaseOf(negotiation?.business)].some((one) => one?.servesOlder);
  if (outcome && !(january && refusesVersion(outcome.value))) {
    yield extended(outcome, { name: `answer to ${operation}`, ...body('response', dated(outcome.value, spoken)) });
  }
}

function* queryDocuments({ query, release, request, outcome }: QueryCall): Iterable<UcpDocument> {
  const { version } = release;
  yield {
    ...request,
    role: 'request',
    name: `${query.operation} request`,
    version,
    release,
    schema: schemaIn(release, query.request),
  };
  if (!outcome) return;
  const schema = schemaIn(release, isErrorEnvelope(outcome.value) ? errorEnvelope : query.response);
  yield { ...outcome, role: 'response', name: `answer to ${query.operation}`, version, release, schema };
}

/** Every profile, request body and business outcome in a trace. */
export const ucpDocuments = view((trace: Trace): UcpDocument[] => [
  ...businessProfiles(trace).map((one) => profileDocument(one, 'business')),
  ...platformProfiles(trace).map((one) => profileDocument(one, 'platform')),
  ...ucpCalls(trace).flatMap((call) => [...callDocuments(trace, call)]),
  ...queryCalls(trace).flatMap((call) => [...queryDocuments(call)]),
]);
