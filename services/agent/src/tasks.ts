import { randomUUID } from 'node:crypto';
import { A2aError } from '@seamline/protocols/a2a/errors';
import {
  isTerminal,
  type Message,
  type Part,
  type StreamResponse,
  type Task,
  type TaskState,
} from '@seamline/protocols/a2a/messages';
import type { Clock } from '@seamline/protocols/http';
import { keep, records } from '@seamline/protocols/records';
import { withoutPaymentSecrets } from '@seamline/protocols/ucp/a2a-binding';
import { ANONYMOUS, type Caller } from './caller.ts';

const HISTORY_LIMIT = 20;

export type Watcher = (event: StreamResponse, task: Task) => void;

export interface Entry {
  /** Replaced on every change, so that an answer can keep the copy that it was given. */
  task: Task & { contextId: string };
  owner: string;
  /** Orders entries by their latest change. */
  revision: number;
  checkoutId?: string;
  platform?: string;
  /** Open streams. */
  streams: Set<Watcher>;
  /** Push configurations, by id. */
  webhooks: Map<string, { config: object; notify: Watcher }>;
  /** Settles when all work that was asked for so far is done. */
  queue: Promise<unknown>;
}

export interface Tasks {
  open(caller: Caller, contextId: string): Entry;
  /** Another caller's task is not found, whichever method asks (§3.3.2). */
  find(caller: Caller, id: string): Entry;
  /** The latest change first. */
  ownedBy(caller: Caller): Entry[];
  /** Adds a client's message to the history. */
  hear(entry: Entry, message: Message): void;
  move(entry: Entry, state: TaskState, parts?: Part[]): void;
  deliver(entry: Entry, name: string, parts: Part[]): void;
}

export function agentMessage(parts: Part[], contextId: string, taskId?: string): Message {
  return { messageId: randomUUID(), role: 'ROLE_AGENT', contextId, taskId, parts };
}

/** Runs work on a task after all that was asked for before it. */
export function inTurn<Result>(entry: Entry, work: () => Promise<Result>): Promise<Result> {
  const result = entry.queue.then(work);
  entry.queue = result.catch(() => undefined);
  return result;
}

export function refuseIfEnded({ task }: Entry, kind: 'UnsupportedOperation' | 'TaskNotCancelable'): void {
  if (isTerminal(task.status.state)) throw new A2aError(kind, `The task has ended as ${task.status.state}.`);
}

/** A task with no more history than was asked for (§3.2.4). */
export function shown(task: Task, historyLength: number | undefined): Task {
  if (historyLength === undefined) return task;
  return { ...task, history: historyLength > 0 ? task.history?.slice(-historyLength) : undefined };
}

export function createTasks(clock: Clock): Tasks {
  const entries = records<Entry>();
  let revision = 0;

  function change(entry: Entry, members: Partial<Task>, said?: Message): void {
    const { history } = entry.task;
    const heard = said && { history: [...(history ?? []), said].slice(-HISTORY_LIMIT) };
    entry.task = { ...entry.task, ...members, ...heard, contextId: entry.task.contextId };
    keep(entries, entry.task.id, entry, entry.task);
  }

  function announce(entry: Entry, event: StreamResponse): void {
    for (const watcher of entry.streams) watcher(event, entry.task);
    for (const { notify } of entry.webhooks.values()) notify(event, entry.task);
  }

  const now = (): string => new Date(clock()).toISOString();

  return {
    open({ id: owner }, contextId) {
      const task = {
        id: randomUUID(),
        contextId,
        status: { state: 'TASK_STATE_SUBMITTED', timestamp: now() },
      } as const;
      const waiting = { streams: new Set<Watcher>(), webhooks: new Map(), queue: Promise.resolve() };
      const entry = { task, owner, revision: ++revision, ...waiting };
      change(entry, {});
      return entry;
    },
    find(caller, id) {
      const entry = entries.get(id);
      // A task that was opened without a credential belongs to whoever knows its id, which cannot be guessed.
      if (entry && [caller.id, ANONYMOUS].includes(entry.owner)) return entry;
      throw new A2aError('TaskNotFound', 'There is no such task.');
    },
    ownedBy: ({ id }) =>
      [...entries.values()].filter(({ owner }) => owner === id).sort((a, b) => b.revision - a.revision),
    hear(entry, message) {
      const { id: taskId, contextId } = entry.task;
      change(entry, {}, { ...message, taskId, contextId, parts: withoutPaymentSecrets(message.parts) });
    },
    move(entry, state, parts) {
      const { id: taskId, contextId, status: before } = entry.task;
      const status = { state, message: parts && agentMessage(parts, contextId, taskId), timestamp: now() };
      // The history keeps the words of an earlier status, and not a copy of the checkout for every turn.
      const earlier = before.message && { ...before.message, parts: before.message.parts.slice(0, 1) };
      entry.revision = ++revision;
      change(entry, { status }, earlier);
      announce(entry, { statusUpdate: { taskId, contextId, status } });
    },
    deliver(entry, name, parts) {
      const { id: taskId, contextId } = entry.task;
      const artifact = { artifactId: randomUUID(), name, parts };
      change(entry, { artifacts: [artifact] });
      announce(entry, { artifactUpdate: { taskId, contextId, artifact, lastChunk: true } });
    },
  };
}
