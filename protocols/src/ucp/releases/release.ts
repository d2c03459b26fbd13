import type * as z from 'zod';
import type { JsonObject } from '../../json.ts';
import type { Change } from '../model/revise.ts';
import type { Operation, UcpRequest } from '../operations.ts';

/** An operation that only reads, and that nothing simulates. Its bodies are held against their schemas. */
export interface Query {
  /** Its name as an MCP tool, and the argument that holds the request. */
  operation: string;
  argument: string;
  /** The service whose endpoint takes it, and its path there over REST. */
  service: string;
  path: string;
  request: z.ZodType;
  response: z.ZodType;
}

/** What sets one release of UCP apart from the base release, in which all the rest of Seamline is written. */
export interface Release {
  /** The date that its documents state. */
  version: string;
  /** The version, unless two shapes share a date. */
  name: string;
  /** The operations that its model covers. */
  operations: readonly Operation[];
  /** How its schemas differ. */
  changes: readonly Change[];
  /** What each capability adds to its schemas once negotiated, by the name on the wire. */
  extensions: Readonly<Record<string, readonly Change[]>>;
  /** What the entry of a capability in a business's profile must meet, beside the profile's own schema. */
  entries: Readonly<Record<string, z.ZodType>>;
  /** The capabilities that it calls by another name, by their name in the base release. */
  renamed: Readonly<Record<string, string>>;
  /** The registry of capabilities that are new in it, which a platform can offer although nothing simulates them. */
  novelties: JsonObject;
  /** The operations of those capabilities, by capability. */
  queries: Readonly<Record<string, Query>>;
  /** The member of a profile that lists its public keys. */
  keysMember: string;
  /** A business serves every older platform too, and capabilities match by name alone. */
  servesOlder: boolean;
  /** A request over REST has to carry `Request-Signature`. */
  wantsRequestSignature: boolean;
  /** A verifier skips a signature that covers too little, and knows Web Bot Auth. */
  strictSignatures: boolean;
  /** An update whose selected destination cannot be accepted changes nothing. */
  keepsDestination: boolean;
  /** An update that leaves out `buyer.consent` keeps the earlier one. */
  keepsConsent: boolean;
  /** A completion holds exactly one payment instrument, unless split payments were negotiated. */
  oneInstrument: boolean;
  /** Totals state a discount as a positive amount that is taken off. */
  positiveDiscounts: boolean;

  // `write` turns the base release's shape into this one's, and leaves what already has that shape. `read` is the reverse.
  writeProfile(profile: JsonObject): JsonObject;
  /** `currency` is what the platform expects to pay in. */
  writeRequest(request: UcpRequest, currency?: string): unknown;
  readRequest(body: unknown): unknown;
  writeAnswer(answer: unknown): unknown;
  readAnswer(answer: unknown): unknown;
}

/** The name by which a release knows a capability of the base release. */
export function nameIn(release: Release, capability: string): string {
  return release.renamed[capability] ?? capability;
}
