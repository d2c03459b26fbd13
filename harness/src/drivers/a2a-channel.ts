import { randomUUID } from 'node:crypto';
import { spokenInterfaces } from '@seamline/protocols/a2a/interfaces';
import { isInterrupted } from '@seamline/protocols/a2a/messages';
import { at, parseJson, stringAt } from '@seamline/protocols/json';
import { checkoutPathIn, requestParts, ucpExtensionIn } from '@seamline/protocols/ucp/a2a-binding';
import { mappedParts } from '../target/mapping.ts';
import type { Testbed } from '../testbed/testbed.ts';
import { a2aRequest, answerTo } from './a2a-client.ts';
import { type Channel, withHeaders } from './channel.ts';
import type { Discovery } from './discovery.ts';
import { Stop } from './stop.ts';

/** A task that waits for the assistant, with the checkout that it is about and the credential that it knows. */
interface Waiting {
  taskId?: string;
  checkoutId?: string;
  authorization?: string;
}

/**
 * UCP's A2A binding, on the first interface of the card that Seamline speaks (§8.3.2). The answer is the checkout, or
 * the whole response if it holds none.
 */
export function a2aChannel(testbed: Testbed, discovery: Discovery): Channel {
  let contextId: string | undefined;
  let waiting: Waiting = {};

  return async (asked, options = {}) => {
    const card = await discovery.card();
    const [target] = spokenInterfaces(card);
    if (!target) throw new Stop("The agent's card offers neither JSON-RPC nor HTTP+JSON at version 1.0 or 0.3.");
    const { release } = await discovery.agreement();
    const extension = stringAt(ucpExtensionIn(card, release.version)?.value, 'uri');
    if (!extension) throw new Stop("The agent's card does not declare the UCP extension.");

    const { authorization } = withHeaders({}, options);
    const sameCaller = (waiting.authorization ?? authorization) === authorization;
    const taskId = sameCaller && waiting.checkoutId === asked.id ? waiting.taskId : undefined;
    const worded = mappedParts(asked, testbed.target);
    const message = {
      messageId: randomUUID(),
      role: 'ROLE_USER',
      contextId,
      taskId,
      parts: worded ?? requestParts(asked),
    };
    const request = a2aRequest(testbed, {
      target,
      method: 'SendMessage',
      params: { message },
      extensions: [extension],
    });
    const response = await testbed.send(
      {
        from: 'assistant',
        to: 'agent',
        deliberate: options.deliberate,
        ...(worded && { operation: asked.operation, meant: asked }),
      },
      { ...request, headers: withHeaders(request.headers, options) },
    );

    const result = answerTo(request, response).results[0]?.value;
    const path = checkoutPathIn(result);
    const body = path ? at(result, ...path) : parseJson(response.body);
    const task = at(result, 'task');
    contextId = stringAt(task ?? at(result, 'message'), 'contextId') ?? contextId;
    const checkoutId = (path && stringAt(body, 'id')) ?? asked.id;
    waiting = isInterrupted(at(task, 'status', 'state'))
      ? { taskId: stringAt(task, 'id'), checkoutId, authorization }
      : {};
    return { status: response.status, body };
  };
}
