import { at, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { a2a, type Check, holds, quoted } from '../../core/check/check.ts';
import { inside } from '../../core/trace/message.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { faultIn } from '../faults/fault-in.ts';
import type { A2aCall } from '../readings/a2a/calls.ts';
import { sightingsOf } from '../readings/a2a/tasks.ts';
import { soundCalls } from './grounds.ts';
import { editing, RPC } from './proving.ts';

function listings(trace: Trace): A2aCall[] {
  return soundCalls(trace).filter(({ method }) => method === 'ListTasks');
}

export const listPaged: Check = {
  id: 'a2a/list-paged',
  level: 'error',
  rule: 'A list of tasks keeps to its page size, and has a nextPageToken, which is "" on the last page.',
  source: a2a('3.1.4'),
  advice: 'ProtoJSON leaves out an empty string. Print nextPageToken all the same.',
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
