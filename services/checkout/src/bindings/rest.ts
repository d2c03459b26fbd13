import { parseJson } from '@seamline/protocols/json';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import type { Entry } from '../entry.ts';
import { failureOf } from '../failures.ts';
import { type Binding, jsonReply } from './binding.ts';

/** The REST binding of the operation that a request's method and path name. */
export function restBinding(enter: Entry, { operation, id }: UcpRequest): Binding {
  return async (http) => {
    try {
      const outcome = await enter({
        http,
        operation,
        id,
        body: parseJson(http.body),
        profileUrl: profileUrlIn(http.headers['ucp-agent']),
        idempotencyKey: http.headers['idempotency-key'],
        parameters: http.body ?? '',
      });
      const created = operation.startsWith('create_') && outcome.ucp.status !== 'error';
      return { ...jsonReply(created ? 201 : 200, outcome), operation };
    } catch (error) {
      const { status, headers, body } = failureOf(error);
      return { ...jsonReply(status, body, headers), operation };
    }
  };
}
