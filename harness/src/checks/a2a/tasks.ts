import { isRunning, isTerminal } from '@seamline/protocols/a2a/messages';
import { sendsMessage, streams } from '@seamline/protocols/a2a/methods';
import { at, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { a2a, type Check, fail, holds, quoted } from '../../core/check/check.ts';
import { inside, locate } from '../../core/trace/message.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { faultIn } from '../faults/fault-in.ts';
import { onEach } from '../on-each.ts';
import { titleOf } from '../readings/a2a/calls.ts';
import {
  creatorOf,
  credentialOf,
  endBefore,
  isRepeat,
  readsOf,
  type Sighting,
  sightings,
  sightingsOf,
  tasksOf,
} from '../readings/a2a/tasks.ts';
import { soundCalls } from './grounds.ts';
import { editing, erring } from './proving.ts';
import { outcomeOf } from './refusal.ts';

export const sendWaits: Check = {
  id: 'a2a/send-waits',
  level: 'error',
  rule: 'Unless it is told to return immediately, SendMessage answers only when the task has ended or needs the client.',
  source: a2a('3.2.2'),
  advice:
    'Answer SendMessage only once the task has ended or needs input, unless the request says returnImmediately. Waiting is the default in 1.0. In 0.3 many servers did not wait.',
  judge: onEach(sightings, (sighting) => {
    const { call, state } = sighting;
    // 0.3 lets a server decline to wait.
    if (call.method !== 'SendMessage' || call.legacy || at(call.params, 'configuration', 'returnImmediately'))
      return undefined;
    return holds(
      !isRunning(state),
      inside(sighting, 'status', 'state'),
      `${titleOf(call)} returned while the task was still ${state}.`,
    );
  }),
  faults: [
    faultIn(
      'a2a/task-lifecycle',
      'send-does-not-wait',
      'The agent answers a message while it is still working.',
      editing('SendMessage', { set: '$.result.task.status.state', to: 'TASK_STATE_WORKING' }),
    ),
  ],
};

export const contextKept: Check = {
  id: 'a2a/context-kept',
  level: 'error',
  rule: 'An answer stays in the context that the message names, and a task never leaves its own.',
  source: a2a('3.4.1'),
  advice: "Keep a client's contextId or refuse the message. With a taskId alone, take the context from the task.",
  *judge(trace) {
    for (const call of soundCalls(trace)) {
      const stated = stringAt(call.params, 'message', 'contextId');
      const [first] = call.results;
      const answered = sightingsOf(call)[0]?.contextId ?? stringAt(first?.read, 'message', 'contextId');
      if (first && stated && answered)
        yield holds(
          answered === stated,
          first,
          `The message has the contextId ${quoted(stated)}, and its answer has ${quoted(answered)}. They must be the same.`,
        );
      for (const sighting of sightingsOf(call)) {
        const { contextId, taskId } = sighting;
        const own = tasksOf(trace).get(taskId)?.first.contextId;
        if (own && contextId)
          yield holds(
            contextId === own,
            sighting,
            `The task began in the context ${quoted(own)}, and is now in ${quoted(contextId)}.`,
          );
      }
    }
  },
  faults: [
    faultIn('a2a/conversation', 'context-replaced', "The agent replaces the client's contextId with one of its own.", {
      on: { operation: 'SendMessage', deliberate: false },
      request: [{ remove: '$.params.message.contextId' }],
    }),
  ],
};

export const taskIds: Check = {
  id: 'a2a/task-id-kept',
  level: 'error',
  rule: 'A request that names a task is answered with that task, and a message that names none gets no task that has ended.',
  source: a2a('3.4.2'),
  advice: 'Give every new task an id of its own, and continue a task under the id that it has.',
  judge: onEach(soundCalls, (call, trace) => {
    const [sighting] = sightingsOf(call);
    if (!sighting) return undefined;
    const { taskId } = sighting;
    if (call.taskId)
      return holds(
        taskId === call.taskId,
        sighting,
        `${titleOf(call)} names the task ${quoted(call.taskId)}, and was answered with another task, ${quoted(taskId)}.`,
      );
    return sendsMessage(call.method) && !isRepeat(trace, call)
      ? holds(
          !endBefore(trace, taskId, call),
          sighting,
          `A new message got the id of the task ${quoted(taskId)}, which had ended.`,
        )
      : undefined;
  }),
  faults: [
    faultIn(
      'a2a/conversation',
      'follow-up-starts-new-task',
      'The agent starts a new task for a message that continues one.',
      {
        on: { operation: 'SendMessage', deliberate: false },
        request: [{ remove: '$.params.message.taskId' }],
      },
    ),
  ],
};

export const endIsFinal: Check = {
  id: 'a2a/terminal-state-final',
  level: 'error',
  rule: 'A task that has ended stays in that state.',
  source: a2a('4.1.3'),
  advice: 'Store the state before you announce it, and stop the work of a canceled task from writing afterwards.',
  *judge(trace) {
    for (const sighting of sightings(trace).filter(({ call }) => !isRepeat(trace, call))) {
      // A task ends in one way, even for requests that were open at once. Streams are compared by another rule.
      const first = tasksOf(trace).get(sighting.taskId)?.ended;
      const raced = isTerminal(sighting.state) && ![first, sighting].some((one) => streams(one?.call.method));
      const ended = raced ? first : endBefore(trace, sighting.taskId, sighting.call);
      if (ended && ended !== sighting)
        yield holds(
          sighting.state === ended.state,
          sighting,
          `The task had ended as ${ended.state}, and is now ${sighting.state}.`,
        );
    }
  },
  faults: [
    faultIn(
      'a2a/task-lifecycle',
      'canceled-task-revived',
      'The agent shows a canceled task as working again.',
      editing(
        'GetTask',
        { replace: /TASK_STATE_CANCELED/, with: 'TASK_STATE_WORKING' },
        { replace: /"canceled"/, with: '"working"' },
      ),
    ),
  ],
};

export const taskFound: Check = {
  id: 'a2a/open-task-found',
  // How long an agent keeps a task is left to it.
  level: 'warning',
  rule: 'The caller who started a task can read it for as long as it is open.',
  source: a2a('3.1.3'),
  advice: 'Store a task before you return it, in a store that all instances and all bindings share.',
  *judge(trace) {
    for (const call of soundCalls(trace).filter(({ method }) => method === 'GetTask')) {
      const creator = creatorOf(trace, call.taskId);
      const credential = credentialOf(trace, call.taskId ?? '');
      if (!creator || credential !== call.exchange.request.headers.authorization || endBefore(trace, call.taskId, call))
        continue;
      yield holds(
        !call.error,
        locate(call.exchange, 'response'),
        `${titleOf(call)} for an open task was answered with ${outcomeOf(call)}.`,
      );
    }
  },
  faults: [
    faultIn(
      'a2a/conversation',
      'task-not-stored',
      'The agent does not find a task that it has just started.',
      erring({ operation: 'GetTask' }, 'TaskNotFound'),
    ),
  ],
};

/** An agent may give its reply the id of the message that it answers. */
const historyOf = ({ read }: Sighting): string[] =>
  listAt(read, 'history').map((message) => `${stringAt(message, 'role')} ${stringAt(message, 'messageId')}`);

/** Whether a history ends on a message that an earlier read of its task has shown to have a successor. */
function endsEarly(task: Sighting, trace: Trace): boolean {
  const earlier = readsOf(trace, task.taskId).findLast(({ call }) => call.exchange.end < task.call.exchange.start);
  const known = earlier ? historyOf(earlier) : [];
  return known.slice(0, -1).includes(historyOf(task).at(-1) ?? '') && known.at(-1) !== historyOf(task).at(-1);
}

export const historyLength: Check = {
  id: 'a2a/history-length',
  level: 'error',
  rule: 'A task has no more history than the request asks for. To send some for 0, or to leave out the newest message, only warns.',
  source: a2a('3.2.4'),
  advice: 'Keep the newest historyLength messages. Beware of slice(-0), which keeps them all.',
  *judge(trace) {
    for (const sighting of sightings(trace).filter(({ call }) => !call.legacy && !call.exchange.deliberate)) {
      const { params } = sighting.call;
      const most = numberAt(params, 'historyLength') ?? numberAt(params, 'configuration', 'historyLength');
      const { length } = listAt(sighting.read, 'history');
      if (most === undefined) continue;
      yield holds(
        length <= most,
        inside(sighting, 'history'),
        `${titleOf(sighting.call)} asks for at most ${most} messages of history, and got ${length}.`,
        { level: most === 0 ? 'warning' : 'error' },
      );
      // The answer to a message may be a replay, which shows the past.
      if (!sendsMessage(sighting.call.method) && endsEarly(sighting, trace)) {
        const message = `${titleOf(sighting.call)} with historyLength ${most} left out the newest message, and kept an older one.`;
        yield fail(inside(sighting, 'history'), message, { level: 'warning', cause: 'oldest' });
      }
    }
  },
  faults: [
    faultIn('a2a/conversation', 'history-length-ignored', 'The agent returns the whole history, whatever was asked.', {
      on: { operation: 'GetTask', has: '$.params[?@ == 1]' },
      request: [{ remove: '$.params.historyLength' }],
    }),
  ],
};

export const authExplained: Check = {
  id: 'a2a/auth-required-explained',
  // The details may have been agreed out of band, which no trace shows.
  level: 'warning',
  rule: 'A task that asks for authorization says in its status message what it needs.',
  source: a2a('7.6.1'),
  advice: 'Add a status message that names the credential and where to get it.',
  *judge(trace) {
    for (const sighting of sightings(trace).filter(({ state }) => state === 'TASK_STATE_AUTH_REQUIRED')) {
      yield holds(
        at(sighting.read, 'status', 'message'),
        inside(sighting, 'status'),
        'The task is AUTH_REQUIRED, and has no status message.',
      );
    }
  },
  faults: [
    faultIn('a2a/auth-required', 'auth-required-unexplained', 'The agent asks for authorization without a word.', {
      on: { operation: 'SendMessage', nth: 1 },
      response: [{ remove: '$.result.task.status.message' }],
    }),
  ],
};
