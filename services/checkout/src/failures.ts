import type { HttpHeaders } from '@seamline/protocols/http';
import { TRANSPORT_STATUS, TransportError } from '@seamline/protocols/ucp/errors';

/** A request that was not processed. REST sends `body` as it is, and MCP as `error.data`. */
export interface Failure {
  status: number;
  headers?: HttpHeaders;
  body: { code: string; content: string };
}

export function failureOf(error: unknown): Failure {
  if (error instanceof TransportError) {
    return { status: TRANSPORT_STATUS[error.code], body: { code: error.code, content: error.message } };
  }
  const content = error instanceof Error ? error.message : String(error);
  return { status: 500, body: { code: 'internal_error', content } };
}
