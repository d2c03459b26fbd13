import { at, listAt, numberAt, objectAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { a2a, type Check, fail, holds, quoted } from '../../core/check/check.ts';
import { grouped } from '../../core/trace/lookup.ts';
import { inside, locate } from '../../core/trace/message.ts';
import { type Trace, view } from '../../core/trace/trace.ts';
import { faultIn } from '../faults/fault-in.ts';
import { onEach } from '../on-each.ts';
import type { A2aCall } from '../readings/a2a/calls.ts';
import { creatorOf, endBefore, readsOf, sightingsOf, tasksOf } from '../readings/a2a/tasks.ts';
import { soundCalls } from './grounds.ts';
import { editing, RPC } from './proving.ts';
import { outcomeOf } from './refusal.ts';

function listings(trace: Trace): A2aCall[] {
  return soundCalls(trace).filter(({ method }) => method === 'ListTasks');
}

const nextOf = ({ results }: A2aCall): unknown => at(results[0]?.read, 'nextPageToken');
const callerOf = ({ exchange }: A2aCall): string | undefined => exchange.request.headers.authorization;

export const listPaged: Check = {
  id: 'a2a/list-paged',
  level: 'error',
  rule: 'A list of tasks keeps to its page size, and has a nextPageToken, which is "" on the last page.',
  source: a2a('3.1.4'),
  advice: 'Always send nextPageToken, as "" on the last page, although ProtoJSON leaves out an empty string.',
  *judge(trace) {
    for (const { results, params } of listings(trace)) {
      for (const page of results) {
        const token = inside(page, 'nextPageToken');
        yield holds(typeof token.value === 'string', token, 'The list of tasks has no nextPageToken.', {
          cause: 'token',
        });
        const [most, { length }] = [numberAt(params, 'pageSize') ?? 100, listAt(page.value, 'tasks')];
        yield holds(length <= most, inside(page, 'tasks'), `A page of at most ${most} tasks has ${length}.`, {
          cause: 'size',
        });
      }
    }
  },
  faults: [
    faultIn(
      'a2a/unknown-tasks',
      'last-page-without-token',
      'The agent leaves out nextPageToken on the last page.',
      editing('ListTasks', { remove: '$..nextPageToken' }),
    ),
  ],
};

/** The pages of each list that was read from its start, in order. */
function pagings(trace: Trace): A2aCall[][] {
  const all: A2aCall[][] = [];
  const awaiting = new Map<string, A2aCall[]>();
  for (const call of listings(trace)) {
    const keyOf = (pageToken: unknown): string =>
      sortedJson([call.binding, callerOf(call), { ...objectAt(call.params), pageToken }]);
    const token = at(call.params, 'pageToken');
    const pages = token ? awaiting.get(keyOf(token)) : [];
    if (!pages) continue;
    awaiting.delete(keyOf(token));
    if (pages.push(call) === 1) all.push(pages);
    if (nextOf(call)) awaiting.set(keyOf(nextOf(call)), pages);
  }
  return all;
}

const tasksByContext = view((trace: Trace) => grouped(tasksOf(trace).values(), ({ first }) => first.contextId));

/** Whether a task kept its status from before one call until after another. */
function stoodStill(trace: Trace, taskId: string, from: A2aCall, until: A2aCall): boolean {
  const reads = readsOf(trace, taskId);
  const [before, after] = [
    reads.findLast(({ call }) => call.exchange.end < from.exchange.start),
    reads.find(({ call }) => call.exchange.start > until.exchange.end),
  ].map((read) => at(read?.read, 'status'));
  const dated = stringAt(before, 'timestamp') !== undefined;
  return endBefore(trace, taskId, from) !== undefined || (dated && sortedJson(before) === sortedJson(after ?? null));
}

export const listComplete: Check = {
  id: 'a2a/list-complete',
  level: 'error',
  rule: "Following nextPageToken gives each of the caller's tasks once, and comes to an end.",
  source: a2a('3.1.4'),
  advice: 'Let the token name the last task of its page, with the id to break ties, and go on after that task.',
  *judge(trace) {
    for (const pages of pagings(trace)) {
      const [start, last] = [pages[0], pages.at(-1)];
      const context = stringAt(start?.params, 'contextId');
      if (!start || !last || !context) continue;
      const place = locate(last.exchange, 'response');
      if (last.error && last !== start)
        yield fail(place, `The agent answered its own nextPageToken with ${outcomeOf(last)}.`, { cause: 'token' });
      const known = (tasksByContext(trace).get(context) ?? []).map(({ first }) => first.taskId);
      // A task whose status changes meanwhile moves to another page.
      if (last.error || (pages.length > 1 && !known.every((id) => stoodStill(trace, id, start, last)))) continue;
      const listed = pages.flatMap(sightingsOf).map(({ taskId }) => taskId);
      const twice = listed.find((id, index) => listed.indexOf(id) < index);
      if (pages.length > 1)
        yield holds(!twice, place, `The pages hold the task ${quoted(twice)} twice.`, { cause: 'twice' });
      // Callers without a credential may be shown nothing.
      const unfiltered = !at(start.params, 'status') && !at(start.params, 'statusTimestampAfter');
      if (twice || nextOf(last) || !unfiltered || (listed.length === 0 && !callerOf(start))) continue;
      for (const id of known) {
        const creator = creatorOf(trace, id);
        const own = creator && creator.exchange.end < start.exchange.start && callerOf(creator) === callerOf(start);
        const stored = readsOf(trace, id).some(({ call }) => call.exchange.start > last.exchange.end);
        if (own && stored)
          yield holds(
            listed.includes(id),
            place,
            `The list for the context ends without the task ${quoted(id)}, which GetTask still finds.`,
            { cause: 'missing' },
          );
      }
    }
  },
  faults: [
    faultIn('a2a/conversation', 'page-token-ignored', 'The agent answers every page token with the first page.', {
      on: { operation: 'ListTasks', has: RPC },
      request: [{ remove: '$.params.pageToken' }],
    }),
    faultIn(
      'a2a/conversation',
      'list-ends-early',
      'The agent calls the first page of a list its last.',
      editing('ListTasks', { set: '$..nextPageToken', to: '' }),
    ),
  ],
};

export const listCounted: Check = {
  id: 'a2a/list-counted',
  level: 'warning',
  rule: "A list's totalSize counts the tasks of its pages, and none of another context or another caller.",
  source: a2a('3.1.4'),
  advice: "Select the caller's tasks and apply the filters first. Count them next, and cut the page last.",
  judge: onEach(pagings, ([page], trace) => {
    const [result] = page?.results ?? [];
    const total = numberAt(result?.value, 'totalSize');
    if (!page || !result || total === undefined) return undefined;
    const place = inside(result, 'totalSize');
    const { length } = listAt(result.value, 'tasks');
    const known = tasksByContext(trace).get(stringAt(page.params, 'contextId') ?? '') ?? [];
    const own = known
      .flatMap(({ first }) => creatorOf(trace, first.taskId) ?? [])
      .filter((one) => callerOf(one) === callerOf(page));
    // A page may be short and still have a successor. Of a context that began here, the trace knows the tasks.
    const began = own[0] && !at(own[0].params, 'message', 'contextId');
    const whole = !nextOf(page) || (began && length < (numberAt(result.value, 'pageSize') ?? 0));
    // A task that the list leaves out is for a2a/list-complete.
    const message = `The caller's list comes to ${length}, and its totalSize is ${total}.`;
    return whole && holds(total <= Math.max(length, own.length), place, message);
  }),
  faults: [
    faultIn(
      'a2a/unknown-tasks',
      'list-counts-all-tasks',
      'The agent counts its tasks before it filters them.',
      editing('ListTasks', { raise: '$..totalSize', by: 3 }),
    ),
  ],
};

export const listOrdered: Check = {
  id: 'a2a/list-ordered',
  level: 'error',
  rule: 'A list of tasks has the latest status first.',
  source: a2a('3.1.4'),
  advice: 'Sort by the timestamp of the status, descending, and not by when a task was created.',
  *judge(trace) {
    for (const call of listings(trace)) {
      let above = Number.NaN;
      for (const task of sightingsOf(call)) {
        const time = Date.parse(stringAt(task.read, 'status', 'timestamp') ?? '');
        if (!Number.isNaN(time + above))
          yield holds(time <= above, task, 'This task has a later status than the one listed before it.');
        above = time;
      }
    }
  },
  faults: [
    faultIn(
      'a2a/conversation',
      'list-oldest-first',
      'The agent lists an old task before a newer one.',
      editing('ListTasks', { set: '$..tasks[0].status.timestamp', to: '2020-01-01T00:00:00.000Z' }),
    ),
  ],
};

export const listFiltered: Check = {
  id: 'a2a/list-filtered',
  level: 'error',
  rule: 'A list of tasks holds only those of the context and state that were asked for, and no artifacts unless asked.',
  source: a2a('3.1.4'),
  advice: 'Apply contextId and status. Without includeArtifacts leave the member out, even if it is empty.',
  *judge(trace) {
    for (const call of listings(trace)) {
      const [context, state] = ['contextId', 'status'].map((name) =>
        stringAt(call.params, name)?.replace('TASK_STATE_UNSPECIFIED', ''),
      );
      for (const task of sightingsOf(call)) {
        if (context)
          yield holds(
            task.contextId === context,
            task,
            `The list for the context ${quoted(context)} has a task of ${quoted(task.contextId)}.`,
          );
        if (state)
          yield holds(task.state === state, task, `The list for ${quoted(state)} has a task that is ${task.state}.`);
        const artifacts = inside(task, 'artifacts');
        if (!at(call.params, 'includeArtifacts'))
          yield holds(
            artifacts.value === undefined,
            artifacts,
            'A listed task has artifacts, which were not asked for.',
            { cause: 'artifacts' },
          );
      }
    }
  },
  faults: [
    faultIn('a2a/conversation', 'list-ignores-state', 'The agent lists tasks of every state, whatever was asked.', {
      on: { operation: 'ListTasks', has: RPC },
      request: [{ remove: '$.params.status' }],
    }),
  ],
};
