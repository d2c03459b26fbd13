import { randomUUID } from 'node:crypto';
import { A2aError } from '@seamline/protocols/a2a/errors';
import { isTerminal, type Message, type Task } from '@seamline/protocols/a2a/messages';
import { mediaType } from '@seamline/protocols/a2a/names';
import { keep, records } from '@seamline/protocols/records';
import { ANONYMOUS, type Caller, digest } from './caller.ts';
import { MODES } from './card.ts';
import type { Clerk, Errand } from './clerk.ts';
import type { Reply } from './replies.ts';
import { agentMessage, type Entry, inTurn, refuseIfEnded, type Tasks } from './tasks.ts';

export type Outcome = { task: Task } | { message: Message };

/** A message that has been taken on. Its work starts no sooner than the next tick, so a stream misses nothing. */
export interface Turn {
  /** Absent for a question, and for a replay. */
  entry?: Entry;
  outcome: Promise<Outcome>;
}

export interface Conversation {
  take(message: Message, caller: Caller): Turn;
  /** Cancels a task, and first its checkout. */
  cancel(entry: Entry, caller: Caller): Promise<Task>;
}

function refuseOtherMedia({ parts }: Message): void {
  const odd = parts.find((part) =>
    part.mediaType ? !MODES.includes(mediaType(part.mediaType)) : (part.raw ?? part.url) !== undefined,
  );
  if (odd) throw new A2aError('ContentTypeNotSupported', `The agent takes ${MODES.join(' and ')}, and no files.`);
}

export function createConversation(tasks: Tasks, clerk: Clerk): Conversation {
  /** The checkout that each context of each caller is about. */
  const subjects = records<string>();
  const answers = records<{ content: string; outcome: Promise<Outcome> }>();
  const contextKey = ({ id, platform }: Caller, contextId: string): string => digest(id, platform, contextId);

  function continued({ taskId = '', contextId }: Message, caller: Caller): Entry {
    const entry = tasks.find(caller, taskId);
    if (contextId && contextId !== entry.task.contextId) {
      throw new A2aError('InvalidParams', 'message.contextId: The task belongs to another context.');
    }
    refuseIfEnded(entry, 'UnsupportedOperation');
    if (entry.owner === ANONYMOUS && caller.id !== ANONYMOUS) {
      // The buyer has signed in, as AUTH_REQUIRED asks. The task is theirs from now on.
      entry.owner = caller.id;
      subjects.delete(contextKey({ ...caller, id: ANONYMOUS }, entry.task.contextId));
    }
    return entry;
  }

  function settle(entry: Entry, { parts, state }: Reply, continues: boolean): void {
    const next = state ?? (continues ? 'TASK_STATE_INPUT_REQUIRED' : 'TASK_STATE_FAILED');
    if (next === 'TASK_STATE_COMPLETED') tasks.deliver(entry, 'checkout', parts);
    tasks.move(entry, next, parts);
  }

  async function work(entry: Entry, message: Message, errand: Errand, caller: Caller): Promise<Reply> {
    refuseIfEnded(entry, 'UnsupportedOperation');
    const context = contextKey(caller, entry.task.contextId);
    tasks.move(entry, 'TASK_STATE_WORKING');
    tasks.hear(entry, message);
    const reply = await errand.run(entry.checkoutId ?? subjects.get(context));
    if (reply.checkoutId) {
      Object.assign(entry, { checkoutId: reply.checkoutId, platform: caller.platform });
      subjects.set(context, reply.checkoutId);
    }
    settle(entry, reply, Boolean(entry.checkoutId || message.taskId));
    return reply;
  }

  function begin(message: Message, caller: Caller, onUndecided: () => void): Turn {
    refuseOtherMedia(message);
    const errand = clerk(message, caller);
    const contextId = message.contextId || randomUUID();
    const entry = message.taskId ? continued(message, caller) : errand.takesTask && tasks.open(caller, contextId);
    async function conclude(replying: Promise<Reply>): Promise<Outcome> {
      const reply = await replying;
      if (reply.undecided) onUndecided();
      return entry ? { task: entry.task } : { message: agentMessage(reply.parts, contextId) };
    }
    if (!entry) return { outcome: conclude(errand.run(undefined)) };
    return { entry, outcome: inTurn(entry, () => conclude(work(entry, message, errand, caller))) };
  }

  return {
    take(message, caller) {
      const key = digest(caller.id, caller.platform, caller.release?.version, message.messageId);
      const content = digest(message.parts);
      const earlier = answers.get(key);
      if (earlier?.content === content) return { outcome: earlier.outcome };
      if (earlier) throw new A2aError('InvalidParams', 'message.messageId: It was used for another message.');

      const forget = (): boolean => answers.delete(key);
      const turn = begin(message, caller, forget);
      const { outcome } = turn;
      answers.set(key, { content, outcome });
      outcome.then((answer) => answers.has(key) && keep(answers, key, { content, outcome }, answer), forget);
      return turn;
    },

    cancel: (entry, caller) =>
      inTurn(entry, async () => {
        refuseIfEnded(entry, 'TaskNotCancelable');
        if (entry.checkoutId === undefined) {
          tasks.move(entry, 'TASK_STATE_CANCELED');
          return entry.task;
        }
        const order: Message = { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ text: 'cancel' }] };
        const reply = await clerk(order, { ...caller, platform: entry.platform }).run(entry.checkoutId);
        if (isTerminal(reply.state)) settle(entry, reply, true);
        if (reply.state === 'TASK_STATE_CANCELED') return entry.task;
        throw new A2aError(reply.undecided ? 'Internal' : 'TaskNotCancelable', reply.parts[0]?.text ?? '');
      }),
  };
}
