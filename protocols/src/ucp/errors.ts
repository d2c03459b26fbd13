import { listAt, stringAt } from '../json.ts';

/** The HTTP status of each transport error [overview > Error Handling]. The last three codes are ours. */
export const TRANSPORT_STATUS = {
  invalid_profile_url: 400,
  profile_unreachable: 424,
  profile_malformed: 422,
  version_unsupported: 422,
  profile_not_trusted: 403,
  signature_missing: 401,
  signature_invalid: 401,
  key_not_found: 401,
  digest_mismatch: 400,
  algorithm_unsupported: 400,
  request_too_large: 400,
  invalid_request: 400,
  unauthenticated: 401,
  idempotency_conflict: 409,
} as const;

export type TransportCode = keyof typeof TRANSPORT_STATUS;

/** The request was not processed. A business outcome, such as a decline, is never one of these. */
export class TransportError extends Error {
  readonly code: TransportCode;

  constructor(code: TransportCode, content: string) {
    super(content);
    this.code = code;
  }
}

/** Whether a business outcome is the error envelope rather than the resource. */
export function isErrorEnvelope(document: unknown): boolean {
  return stringAt(document, 'ucp', 'status') === 'error';
}

/** Whether an outcome is no more than the refusal of a version. January has no envelope for it [overview > Version Negotiation]. */
export function refusesVersion(document: unknown): boolean {
  const codes = listAt(document, 'messages').map((message) => stringAt(message, 'code')?.toLowerCase());
  return stringAt(document, 'id') === undefined && codes.includes('version_unsupported');
}

const WORDS = [['content'], ['error', 'data', 'content'], ['error', 'message'], ['message'], ['detail'], ['error']];

/** What an answer says went wrong, in the places where UCP, JSON-RPC and common web frameworks put it. */
export function explanationIn(body: unknown): string | undefined {
  const messages = Array.isArray(body) ? body : listAt(body, 'messages');
  const message = messages.find((one) => stringAt(one, 'type') === 'error') ?? messages[0];
  return WORDS.map((path) => stringAt(message ?? body, ...path)).find(Boolean);
}
