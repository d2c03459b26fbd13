import { isDeepStrictEqual } from 'node:util';
import { isRunning, isTerminal } from '@seamline/protocols/a2a/messages';
import { streams } from '@seamline/protocols/a2a/methods';
import { at, stringAt } from '@seamline/protocols/json';
import { a2a, type Check, holds, quoted } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { type Trace, view } from '../../core/trace/trace.ts';
import { faultIn } from '../faults/fault-in.ts';
import { type A2aCall, type Result, titleOf } from '../readings/a2a/calls.ts';
import { soundCalls } from './grounds.ts';
import { editing, RPC } from './proving.ts';

export const streamCalls = view((trace: Trace): A2aCall[] =>
  soundCalls(trace).filter(({ method, results }) => streams(method) && results.length > 0),
);

function kindOf({ read }: Result): string | undefined {
  return ['task', 'message', 'statusUpdate', 'artifactUpdate'].find((member) => at(read, member));
}

function contentOf(event: Result): unknown {
  return at(event.read, kindOf(event) ?? '');
}

function stateOf(event: Result): string | undefined {
  return stringAt(contentOf(event), 'status', 'state');
}

function endsTask(event: Result): boolean {
  return isTerminal(stateOf(event));
}

export const streamOpens: Check = {
  id: 'a2a/stream-opens-with-task',
  level: 'error',
  rule: 'A stream begins with the task. Only the stream of a message may be one message instead.',
  source: a2a('3.1.2'),
  advice: 'Publish the Task before any update, also when a message continues a task.',
  *judge(trace) {
    // 0.3 lets a stream begin with an update.
    for (const call of streamCalls(trace).filter(({ legacy }) => !legacy)) {
      const [first] = call.results;
      const kind = first && kindOf(first);
      const allowed = kind === 'task' || (kind === 'message' && call.method === 'SendStreamingMessage');
      if (first && kind)
        yield holds(allowed, first, `The stream of ${titleOf(call)} begins with a ${kind}, and not with the task.`);
    }
  },
  faults: [
    faultIn(
      'a2a/streams',
      'stream-without-task',
      'The agent begins its streams with a status update.',
      editing('SendStreamingMessage', { remove: '$[?@.task || @.result.task]' }),
    ),
  ],
};

export const streamCloses: Check = {
  id: 'a2a/stream-closes',
  level: 'error',
  rule: 'A stream closes with the event that ends its task, or with its one message, and not while the task runs.',
  source: a2a('3.1.2'),
  advice: 'End the response after a terminal status, and not while the task is working. Send the artifacts before it.',
  *judge(trace) {
    for (const call of streamCalls(trace)) {
      const { results, exchange, legacy } = call;
      const index = results.findIndex(
        (event, place) => endsTask(event) || (place === 0 && !legacy && kindOf(event) === 'message'),
      );
      if (index < 0) {
        const state = results.map(stateOf).findLast(Boolean);
        if (!state || exchange.response?.open || call.error) continue;
        const message = `The stream of ${titleOf(call)} closed while its task was ${state}.`;
        // A proxy may cut a stream that has been quiet.
        yield holds(!isRunning(state), locate(exchange, 'response'), message, { level: 'warning' });
        continue;
      }
      // Some agents repeat the whole task once it has ended, which changes nothing.
      const late = results.slice(index + 1).find((event) => !endsTask(event));
      const level = legacy ? 'warning' : 'error';
      yield holds(
        !late,
        late ?? locate(exchange, 'response'),
        `The stream of ${titleOf(call)} goes on after its last event.`,
        { level },
      );
      // Whoever closed it may have left before the agent could.
      yield holds(
        !exchange.response?.open || exchange.durationMs < 500,
        locate(exchange, 'response'),
        `The agent left the stream of ${titleOf(call)} open after its last event.`,
        { level: 'warning' },
      );
    }
  },
  faults: [
    faultIn(
      'a2a/subscriptions',
      'stream-outlives-task',
      'The agent goes on streaming after it has said that the task failed.',
      {
        on: { operation: 'SubscribeToTask', has: RPC },
        response: [{ replace: /(statusUpdate.*)TASK_STATE_WORKING/, with: '$1TASK_STATE_FAILED' }],
      },
    ),
    faultIn(
      'a2a/streams',
      'stream-cut-short',
      'The agent closes its streams while it is still working.',
      editing('SendStreamingMessage', { remove: '$[2:]' }),
    ),
  ],
};

export const streamOfOneTask: Check = {
  id: 'a2a/stream-of-one-task',
  level: 'error',
  rule: 'Every update in a stream is about the task with which the stream began.',
  source: a2a('3.1.2'),
  advice: 'Keep one event queue for each task.',
  *judge(trace) {
    for (const { results } of streamCalls(trace)) {
      const own = stringAt(results[0]?.read, 'task', 'id');
      for (const event of own === undefined ? [] : results.slice(1)) {
        const named = stringAt(contentOf(event), 'taskId');
        if (named)
          yield holds(named === own, event, `The stream of the task ${quoted(own)} has an event of ${quoted(named)}.`);
      }
    }
  },
  faults: [
    faultIn(
      'a2a/streams',
      'stream-mixes-tasks',
      "The agent sends another task's update down a stream.",
      editing('SendStreamingMessage', {
        merge: '$[1]..statusUpdate',
        with: { taskId: 'another-task', contextId: 'another-context' },
      }),
    ),
  ],
};

export const streamOrdered: Check = {
  id: 'a2a/stream-ordered',
  // The order of making is known only by the timestamps, and the clocks of several workers may differ.
  level: 'warning',
  rule: 'Status updates come in the order in which they were made.',
  source: a2a('3.5.2'),
  advice: 'Write the events of a task from one queue, and await each write.',
  *judge(trace) {
    for (const { results } of streamCalls(trace)) {
      let before = Number.NaN;
      for (const event of results.filter((one) => kindOf(one) === 'statusUpdate')) {
        const time = Date.parse(stringAt(contentOf(event), 'status', 'timestamp') ?? '');
        if (!Number.isNaN(time + before))
          yield holds(time >= before, event, 'This status is older than the one that came before it.');
        before = time;
      }
    }
  },
  faults: [
    faultIn(
      'a2a/streams',
      'stream-reordered',
      'The agent sends an old status after a newer one.',
      editing('SendStreamingMessage', { set: '$[2]..status.timestamp', to: '2020-01-01T00:00:00.000Z' }),
    ),
  ],
};

/** What an update says, apart from how a binding writes it. */
function updatesOf({ results }: A2aCall): unknown[] {
  return results
    .filter((event) => kindOf(event)?.endsWith('Update'))
    .map((event) => stateOf(event) ?? stringAt(contentOf(event), 'artifact', 'artifactId'));
}

export const subscribersAgree: Check = {
  id: 'a2a/subscribers-agree',
  level: 'error',
  rule: 'Subscriptions that follow a task to its end get the same updates in the same order, from when each began.',
  source: a2a('3.5.2'),
  advice: 'Broadcast each event to every open stream. Do not let streams take turns at one queue.',
  *judge(trace) {
    const earlier = new Map<string | undefined, A2aCall>();
    for (const call of streamCalls(trace).filter(
      ({ method, results }) => method === 'SubscribeToTask' && results.some(endsTask),
    )) {
      const other = earlier.get(call.taskId);
      earlier.set(call.taskId, call);
      if (!other) continue;
      const [theirs, ours] = [updatesOf(other), updatesOf(call)];
      const shared = Math.min(theirs.length, ours.length);
      if (shared === 0) continue;
      yield holds(
        isDeepStrictEqual(theirs.slice(-shared), ours.slice(-shared)),
        locate(call.exchange, 'response'),
        `One subscriber got ${quoted(theirs)}, and another ${quoted(ours)}.`,
        { grounds: [other, call].map((one) => locate(one.exchange, 'response')) },
      );
    }
  },
  faults: [
    faultIn(
      'a2a/subscriptions',
      'subscriber-misses-update',
      'The agent gives an update to only one of two subscribers.',
      {
        on: { operation: 'SubscribeToTask', nth: 1 },
        response: [{ remove: '$[2]' }],
      },
    ),
  ],
};
