import { at, type JsonObject, listAt, stringAt } from '../json.ts';

export interface ErrorSpec {
  /** Under JSON-RPC. */
  code: number;
  /** Under HTTP+JSON. `formerly` is the status that 1.0.0 gave. */
  http: number;
  formerly?: number;
  status: string;
}

const precondition = { http: 400, status: 'FAILED_PRECONDITION' };
const argument = { http: 400, status: 'INVALID_ARGUMENT' };

const TABLE = {
  TaskNotFound: { code: -32001, http: 404, status: 'NOT_FOUND' },
  TaskNotCancelable: { code: -32002, ...precondition, formerly: 409 },
  PushNotificationNotSupported: { code: -32003, ...precondition },
  UnsupportedOperation: { code: -32004, ...precondition },
  ContentTypeNotSupported: { code: -32005, ...argument, formerly: 415 },
  InvalidAgentResponse: { code: -32006, http: 500, formerly: 502, status: 'INTERNAL' },
  ExtendedAgentCardNotConfigured: { code: -32007, ...precondition },
  ExtensionSupportRequired: { code: -32008, ...precondition },
  VersionNotSupported: { code: -32009, ...precondition },
  ParseError: { code: -32700, ...argument },
  InvalidRequest: { code: -32600, ...argument },
  MethodNotFound: { code: -32601, http: 404, status: 'NOT_FOUND' },
  InvalidParams: { code: -32602, ...argument },
  Internal: { code: -32603, http: 500, status: 'INTERNAL' },
  // The spec leaves the JSON-RPC code of this one open.
  Unauthenticated: { code: -32000, http: 401, status: 'UNAUTHENTICATED' },
} satisfies Record<string, ErrorSpec>;

export type ErrorName = keyof typeof TABLE;

/** A2A's own errors (§5.4), then those of JSON-RPC (§9.5). */
export const ERRORS: Readonly<Record<ErrorName, ErrorSpec>> = TABLE;
const ERROR_NAMES: readonly ErrorName[] = Object.keys(TABLE).filter((name): name is ErrorName => name in TABLE);

export const ERROR_INFO = 'type.googleapis.com/google.rpc.ErrorInfo';
export const ERROR_DOMAIN = 'a2a-protocol.org';

export function isA2aSpecific(name: ErrorName): boolean {
  return ERRORS[name].code <= -32001 && ERRORS[name].code >= -32099;
}

function reasonOf(name: ErrorName): string {
  return name.replace(/(?<=.)[A-Z]/g, '_$&').toUpperCase();
}

export class A2aError extends Error {
  readonly kind: ErrorName;

  constructor(kind: ErrorName, message: string) {
    super(message);
    this.kind = kind;
  }
}

function detailsOf(kind: ErrorName): JsonObject[] {
  return [{ '@type': ERROR_INFO, reason: reasonOf(kind), domain: ERROR_DOMAIN }];
}

export function rpcError({ kind, message }: A2aError): JsonObject {
  return { code: ERRORS[kind].code, message, data: detailsOf(kind) };
}

export function restError({ kind, message }: A2aError): JsonObject {
  return { code: ERRORS[kind].http, status: ERRORS[kind].status, message, details: detailsOf(kind) };
}

/** Which error an error object of either binding is: by its JSON-RPC code, or else by its reason. */
export function errorNameOf(error: unknown): ErrorName | undefined {
  const reasons = listAt(error, 'details').map((detail) => stringAt(detail, 'reason'));
  return ERROR_NAMES.find(
    (name) =>
      name !== 'Unauthenticated' && (ERRORS[name].code === at(error, 'code') || reasons.includes(reasonOf(name))),
  );
}
