import { isTerminal } from '@seamline/protocols/a2a/messages';
import { sendsMessage, streams } from '@seamline/protocols/a2a/methods';
import { at, listAt, stringAt } from '@seamline/protocols/json';
import { grouped } from '../../../core/trace/lookup.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { type A2aCall, type Result, servedCalls } from './calls.ts';

/** A task, or an update of its status, as an agent showed it. `read` is that as 1.0 would write it. */
export interface Sighting extends Result {
  call: A2aCall;
  taskId: string;
  contextId?: string;
  state?: string;
}

function sightingsIn(call: A2aCall, result: Result): Sighting[] {
  function seen(place: Located, read: unknown): Sighting[] {
    const taskId = stringAt(read, 'id') ?? stringAt(read, 'taskId');
    const [contextId, state] = [stringAt(read, 'contextId') || undefined, stringAt(read, 'status', 'state')];
    return taskId ? [{ ...place, read, call, taskId, contextId, state }] : [];
  }
  const { method } = call;
  if (method === 'GetTask' || method === 'CancelTask') return seen(result, result.read);
  if (method === 'ListTasks') {
    return listAt(result.read, 'tasks').flatMap((task, index) => seen(inside(result, 'tasks', index), task));
  }
  if (!sendsMessage(method) && !streams(method)) return [];
  return ['task', 'statusUpdate'].flatMap((member) =>
    // 0.3 has no wrapping member.
    seen(at(result.value, member) ? inside(result, member) : result, at(result.read, member)),
  );
}

export const sightingsOf = view((call: A2aCall): Sighting[] =>
  call.results.flatMap((result) => sightingsIn(call, result)),
);

export const sightings = view((trace: Trace): Sighting[] => servedCalls(trace).flatMap(sightingsOf));

/** What a trace shows of one task. */
export interface TaskRecord {
  first: Sighting;
  /** Of the sightings in a terminal state, the one whose exchange ended first. */
  ended?: Sighting;
}

export const tasksOf = view((trace: Trace): Map<string, TaskRecord> => {
  const tasks = new Map<string, TaskRecord>();
  for (const sighting of sightings(trace)) {
    const record = tasks.get(sighting.taskId) ?? { first: sighting };
    const earliest = sighting.call.exchange.end < (record.ended?.call.exchange.end ?? Number.POSITIVE_INFINITY);
    if (isTerminal(sighting.state) && earliest) record.ended = sighting;
    tasks.set(sighting.taskId, record);
  }
  return tasks;
});

const reads = view((trace: Trace) =>
  grouped(
    sightings(trace).filter(({ call }) => call.method === 'GetTask'),
    ({ taskId }) => taskId,
  ),
);

/** What GetTask has shown of a task, in order. */
export function readsOf(trace: Trace, taskId: string): Sighting[] {
  return reads(trace).get(taskId) ?? [];
}

/** How a task had ended, if that was known before a call began. */
export function endBefore(trace: Trace, taskId: string | undefined, { exchange }: A2aCall): Sighting | undefined {
  const ended = tasksOf(trace).get(taskId ?? '')?.ended;
  return ended && ended.call.exchange.end < exchange.start ? ended : undefined;
}

/** The call that started a task, if the trace has it. */
export function creatorOf(trace: Trace, taskId: string | undefined): A2aCall | undefined {
  const call = tasksOf(trace).get(taskId ?? '')?.first.call;
  return call && sendsMessage(call.method) && !call.taskId ? call : undefined;
}

const turns = view((trace: Trace) =>
  grouped(
    sightings(trace).filter(({ call }) => sendsMessage(call.method)),
    ({ taskId }) => taskId,
  ),
);

/** The credential of a task's owner: the first that a message to it carried, since a guest's task may pass to a buyer. */
export function credentialOf(trace: Trace, taskId: string): string | undefined {
  return (turns(trace).get(taskId) ?? []).map(({ call }) => call.exchange.request.headers.authorization).find(Boolean);
}

const firstSends = view((trace: Trace): Map<unknown, A2aCall> => {
  const sends = servedCalls(trace).filter(({ method }) => sendsMessage(method));
  return new Map(sends.toReversed().map((call) => [at(call.params, 'message', 'messageId'), call]));
});

/** Whether a message repeats an earlier one, so that the agent may replay its answer. */
export function isRepeat(trace: Trace, call: A2aCall): boolean {
  return sendsMessage(call.method) && firstSends(trace).get(at(call.params, 'message', 'messageId')) !== call;
}
