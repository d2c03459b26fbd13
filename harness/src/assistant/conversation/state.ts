import { isInterrupted } from '@seamline/protocols/a2a/messages';
import { at, listAt, stringAt } from '@seamline/protocols/json';
import { checkoutPathIn } from '@seamline/protocols/ucp/a2a-binding';

/** What an agent answered to one message. */
export interface Reply {
  text: string;
  /** Absent if the agent answered with a message, and no task. */
  state?: string;
  checkout?: unknown;
}

/** Where the assistant stands with the agent. Every step that talks to it shares this. */
export interface Conversation {
  /** The checkout that the agent last showed. */
  checkout?: unknown;
  /** The ids with which a message about a checkout goes on, for the caller with this credential. */
  idsFor(checkoutId: string | undefined, authorization: string | undefined): { contextId?: string; taskId?: string };
  /** Takes in the result of a message, as A2A 1.0 writes it. `about` is the checkout that the message named. */
  hear(result: unknown, authorization: string | undefined, about?: string): Reply;
}

function textOf(holder: unknown): string {
  return listAt(holder, 'parts')
    .flatMap((part) => stringAt(part, 'text') ?? [])
    .join(' ');
}

export function createConversation(): Conversation {
  let contextId: string | undefined;
  let waiting: { taskId?: string; checkoutId?: string; authorization?: string } = {};
  const conversation: Conversation = {
    idsFor(checkoutId, authorization) {
      const sameCaller = (waiting.authorization ?? authorization) === authorization;
      return { contextId, taskId: sameCaller && waiting.checkoutId === checkoutId ? waiting.taskId : undefined };
    },
    hear(result, authorization, about) {
      const task = at(result, 'task') ?? at(result, 'statusUpdate') ?? at(result, 'artifactUpdate');
      const path = checkoutPathIn(result);
      const checkout = path && at(result, ...path);
      const state = stringAt(task, 'status', 'state');
      const checkoutId = stringAt(checkout, 'id') ?? about;
      contextId = stringAt(task ?? at(result, 'message'), 'contextId') ?? contextId;
      waiting = isInterrupted(state)
        ? { taskId: stringAt(task, 'id') ?? stringAt(task, 'taskId'), checkoutId, authorization }
        : {};
      if (stringAt(checkout, 'id')) conversation.checkout = checkout;
      const said = textOf(at(result, 'message') ?? at(task, 'status', 'message'));
      return { text: said || textOf(listAt(task, 'artifacts').at(-1)), state, checkout };
    },
  };
  return conversation;
}
