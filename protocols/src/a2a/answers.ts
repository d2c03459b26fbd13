import { type HttpResponse, isSuccess } from '../http.ts';
import { at, type JsonPath, parseJson } from '../json.ts';
import type { Call } from './calls.ts';
import { type ErrorName, errorNameOf } from './errors.ts';
import { resultFromLegacy } from './from-legacy.ts';
import { isEventStream, sseData } from './sse.ts';

/** An agent's answer, read in the same way on either binding and in either version. */
export interface Answer {
  /** The one result, or each event of a stream: where it lies in the body, and how 1.0 would write it. */
  results: { path: JsonPath; value: unknown }[];
  /** The refusal, or the error that broke off a stream. It has a name if it is one that the spec defines. */
  error?: { path: JsonPath; name?: ErrorName };
}

/** The JSON of a body. That of an event stream is the list of its events. */
export function jsonIn(message: Partial<Pick<HttpResponse, 'headers' | 'body'>>): unknown {
  return isEventStream(message.headers) ? sseData(message.body ?? '').map(parseJson) : parseJson(message.body);
}

export function readAnswer(call: Call, response: HttpResponse, body: unknown = jsonIn(response)): Answer {
  const { binding, legacy, method } = call;
  const roots = isEventStream(response.headers) && Array.isArray(body) ? body.map((_, index) => [index]) : [[]];
  const answer: Answer = { results: [] };
  for (const root of roots) {
    const error = at(body, ...root, 'error');
    const path = binding === 'JSONRPC' ? [...root, 'result'] : root;
    const value = at(body, ...path);
    if (error || !isSuccess(response.status)) {
      const name = errorNameOf(error ?? body);
      answer.error ??= { path: error ? [...root, 'error'] : root, name };
    } else if (value !== undefined || binding === 'HTTP+JSON') {
      answer.results.push({ path, value: legacy && method ? resultFromLegacy(method, value) : value });
    }
  }
  return answer;
}
