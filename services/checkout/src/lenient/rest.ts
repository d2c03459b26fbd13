import { at, listAt, parseJson, stringAt } from '@seamline/protocols/json';
import { profileUrlIn, ucpAgentHeader } from '@seamline/protocols/ucp/agent-header';
import { SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import { type Binding, jsonReply, type Reply } from '../bindings/binding.ts';
import { REST_PREFIX } from '../profile.ts';
import { NAMELESS } from './profile.ts';

const STATUSES: Readonly<Record<string, number>> = { payment_failed: 402, checkout_closed: 409 };

/** The outcomes that the official sample server answers with an HTTP error, in the words that its suite looks for. */
function asHttpError(reply: Reply): Reply {
  const messages = listAt(parseJson(reply.body), 'messages').filter((one) => at(one, 'type') === 'error');
  const error = (status: number, code: string, content?: string): Reply => ({
    ...reply,
    ...jsonReply(status, { code, content, detail: content, messages }),
  });
  for (const message of messages) {
    const code = stringAt(message, 'code') ?? '';
    const status = STATUSES[code];
    if (status) return error(status, code, stringAt(message, 'content'));
    if (reply.operation === 'complete_checkout' && stringAt(message, 'path')?.startsWith('$.fulfillment')) {
      return error(400, 'invalid_request', 'Fulfillment address and option must be selected.');
    }
  }
  return reply;
}

/** The official suite looks for orders and its test hooks at the origin, as well as below the endpoint. */
export function lenientPaths(path: string): string[] {
  return [REST_PREFIX + path, path];
}

/** REST as clients expect it that were written against the official sample server. */
export function lenientRest(strict: Binding): Binding {
  return async (http) => {
    const [, version] = /[;,]\s*version="([^"]*)"/.exec(http.headers['ucp-agent'] ?? '') ?? [];
    if (version !== undefined && !SERVED_RELEASES.some((release) => release.version === version)) {
      return jsonReply(422, { code: 'version_unsupported', content: `This business does not speak UCP ${version}.` });
    }
    const nameless = version !== undefined && !URL.canParse(profileUrlIn(http.headers['ucp-agent']) ?? '');
    const headers = nameless ? { ...http.headers, 'ucp-agent': ucpAgentHeader(NAMELESS + version) } : http.headers;
    return asHttpError(await strict({ ...http, headers }));
  };
}
