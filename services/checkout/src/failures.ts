import type { HttpHeaders } from '@seamline/protocols/http';
import { TRANSPORT_STATUS, TransportError } from '@seamline/protocols/ucp/errors';

/** A request that was not processed. REST sends `body` as it is, and MCP as `error.data`. */
export interface Failure {
  status: number;
  headers?: HttpHeaders;
  body: { code: string; content: string };
}

/** A failure that needs headers or members of its own. */
export class Rejection extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.body.content);
    this.failure = failure;
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof Rejection) return error.failure;
  if (error instanceof TransportError) {
    return { status: TRANSPORT_STATUS[error.code], body: { code: error.code, content: error.message } };
  }
  const content = error instanceof Error ? error.message : String(error);
  return { status: 500, body: { code: 'internal_error', content } };
}
