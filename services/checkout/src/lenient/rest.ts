import { at, listAt, parseJson, stringAt } from '@seamline/protocols/json';
import { SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import { type Binding, jsonReply, type Reply } from '../bindings/binding.ts';

/** A completion that placed no order, as the HTTP error that the official conformance suite waits for. */
function asHttpError(reply: Reply): Reply | undefined {
  const messages = listAt(parseJson(reply.body), 'messages').filter((one) => at(one, 'type') === 'error');
  const error = (status: number, code: string, content: string): Reply => ({
    ...reply,
    ...jsonReply(status, { code, content, detail: content, messages }),
  });
  if (messages.some((one) => at(one, 'code') === 'payment_failed'))
    return error(402, 'payment_failed', 'The card was declined.');
  // The suite looks for these words.
  return messages.some((one) => stringAt(one, 'path')?.startsWith('$.fulfillment'))
    ? error(400, 'invalid_request', 'Fulfillment address and option must be selected.')
    : undefined;
}

/** REST as clients expect it that were written against the official sample server. */
export function lenientRest(strict: Binding): Binding {
  return async (http) => {
    const [, version] = /[;,]\s*version="([^"]*)"/.exec(http.headers['ucp-agent'] ?? '') ?? [];
    if (version !== undefined && !SERVED_RELEASES.some((release) => release.version === version)) {
      return jsonReply(422, { code: 'version_unsupported', content: `This business does not speak UCP ${version}.` });
    }
    const reply = await strict(http);
    return (reply.operation === 'complete_checkout' && asHttpError(reply)) || reply;
  };
}
