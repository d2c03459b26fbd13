import type { HttpHeaders, HttpRequest, HttpResponse } from '@seamline/protocols/http';
import type { Operation } from '@seamline/protocols/ucp/operations';

/** An HTTP answer, with the operation that it answers if the request named one. */
export interface Reply extends HttpResponse {
  operation?: Operation;
}

/** Reads a request in one transport's form, passes it to the entry, and writes the answer in that form. */
export type Binding = (http: HttpRequest) => Promise<Reply>;

export function jsonReply(status: number, body: unknown, headers?: HttpHeaders): Reply {
  return { status, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) };
}
