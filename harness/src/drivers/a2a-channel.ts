import { randomUUID } from 'node:crypto';
import { jsonRpcInterface } from '@seamline/protocols/a2a/card';
import { A2A_VERSION, EXTENSION_HEADERS } from '@seamline/protocols/a2a/names';
import { at, parseJson, stringAt } from '@seamline/protocols/json';
import { checkoutPathIn, requestParts, ucpExtensionIn } from '@seamline/protocols/ucp/a2a-binding';
import { ucpAgentHeader } from '@seamline/protocols/ucp/agent-header';
import type { Testbed } from '../testbed/testbed.ts';
import { type Channel, withHeaders } from './channel.ts';
import type { Discovery } from './discovery.ts';
import { Stop } from './stop.ts';

/** UCP's A2A binding over JSON-RPC. The answer is the checkout, or the whole JSON-RPC response if it holds none. */
export function a2aChannel(testbed: Testbed, discovery: Discovery): Channel {
  let serial = 0;
  let conversation: { contextId?: string; taskId?: string } = {};

  return async (asked, options = {}) => {
    const card = await discovery.card();
    const target = jsonRpcInterface(card);
    if (!target) throw new Stop(`The agent's card offers no JSON-RPC interface at version ${A2A_VERSION}.`);
    const extension = stringAt(ucpExtensionIn(card)?.value, 'uri');
    if (!extension) throw new Stop("The agent's card does not declare the UCP extension.");

    const message = { messageId: randomUUID(), role: 'ROLE_USER', ...conversation, parts: requestParts(asked) };
    const headers = {
      'content-type': 'application/json',
      'a2a-version': A2A_VERSION,
      'ucp-agent': ucpAgentHeader(testbed.assistantProfileUrl),
      ...Object.fromEntries(EXTENSION_HEADERS.map((name) => [name, extension])),
    };
    const rpc = { jsonrpc: '2.0', id: ++serial, method: 'SendMessage', params: { tenant: target.tenant, message } };
    const response = await testbed.send(
      { from: 'assistant', to: 'agent', deliberate: options.deliberate },
      { method: 'POST', url: target.url, headers: withHeaders(headers, options), body: JSON.stringify(rpc) },
    );

    const body = parseJson(response.body);
    const result = at(body, 'result');
    const waiting = /_REQUIRED$/.test(stringAt(result, 'task', 'status', 'state') ?? '');
    conversation = {
      contextId:
        stringAt(result, 'message', 'contextId') ?? stringAt(result, 'task', 'contextId') ?? conversation.contextId,
      taskId: waiting ? stringAt(result, 'task', 'id') : undefined,
    };
    const path = checkoutPathIn(result);
    return { status: response.status, body: path ? at(result, ...path) : body };
  };
}
