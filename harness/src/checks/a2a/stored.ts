// What an agent answers, held against what it then shows to have stored.
import { isRunning, isTerminal } from '@seamline/protocols/a2a/messages';
import { sendsMessage } from '@seamline/protocols/a2a/methods';
import { at, listAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { a2a, type Check, fail, holds, OWN_RULE, quoted } from '../../core/check/check.ts';
import { grouped } from '../../core/trace/lookup.ts';
import { inside, locate } from '../../core/trace/message.ts';
import { type Trace, view } from '../../core/trace/trace.ts';
import { faultIn } from '../faults/fault-in.ts';
import { onEach } from '../on-each.ts';
import { type A2aCall, a2aCalls, servedCalls, titleOf } from '../readings/a2a/calls.ts';
import { endBefore, readsOf, sightings, sightingsOf } from '../readings/a2a/tasks.ts';
import { editing, RPC } from './proving.ts';
import { outcomeOf } from './refusal.ts';
import { streamCalls } from './streams.ts';

const WAITING = 'TASK_STATE_INPUT_REQUIRED';

/** After an internal error nobody knows what was done. */
function isRefused({ error, results, exchange }: A2aCall): boolean {
  return (
    Boolean(error) && results.length === 0 && error?.name !== 'Internal' && (exchange.response?.status ?? 500) < 500
  );
}

/** The messages and cancellations that name each task. */
const moves = view((trace: Trace) =>
  grouped(
    a2aCalls(trace).filter(({ method }) => sendsMessage(method) || method === 'CancelTask'),
    ({ taskId }) => taskId,
  ),
);

/** Whether no client had set a task going again by the end of a call. */
function wasLeftAlone(trace: Trace, taskId: string, until: A2aCall): boolean {
  return (moves(trace).get(taskId) ?? []).every((move) => isRefused(move) || move.exchange.start > until.exchange.end);
}

/** The calls that sent each messageId. */
const sends = view((trace: Trace) =>
  grouped(
    a2aCalls(trace).filter(({ method, params }) => sendsMessage(method) && stringAt(params, 'message', 'messageId')),
    ({ params }) => stringAt(params, 'message', 'messageId'),
  ),
);

/** Each message in a history that the trace saw being sent. */
const remembered = view((trace: Trace) =>
  sightings(trace).flatMap((task) =>
    listAt(task.read, 'history').flatMap((message, index) => {
      const calls = sends(trace).get(stringAt(message, 'messageId'));
      // An agent may give its reply the id of the message that it answers.
      const same = calls?.some(({ params }) => at(params, 'message', 'role') === at(message, 'role'));
      return calls && same ? { message, calls, place: inside(task, 'history', index) } : [];
    }),
  ),
);

const textIn = (holder: unknown): string =>
  listAt(holder, 'parts')
    .map((part) => stringAt(part, 'text') ?? '')
    .join('');

export const inputKept: Check = {
  id: 'a2a/input-kept',
  level: 'warning',
  rule: "A client's message has the same text in the history of its task as when it was sent.",
  source: OWN_RULE,
  advice: 'Store the message as it came, in UTF-8, and keep what you make of it apart.',
  judge: onEach(remembered, ({ message, calls, place }) => {
    const sent = calls.map(({ params }) => textIn(at(params, 'message')));
    const words = `The message was sent as ${quoted(sent[0])}, and the history has ${quoted(textIn(message))}.`;
    return sent.every(Boolean) && holds(sent.includes(textIn(message)), place, words);
  }),
  faults: [
    faultIn(
      'a2a/streams',
      'history-rewords-message',
      'The agent stores a summary in place of what the client said.',
      editing('GetTask', { set: '$..history[0].parts[0].text', to: 'A wish.' }),
    ),
  ],
};

export const roleNotTaken: Check = {
  id: 'a2a/agent-role-not-taken',
  level: 'warning',
  rule: "A client's message is not kept as the agent's own, whatever role it states.",
  source: OWN_RULE,
  advice:
    'Refuse a message in ROLE_AGENT, or store it as ROLE_USER. A model takes its history for what it has promised.',
  judge: onEach(remembered, ({ message, calls, place }) =>
    holds(
      at(message, 'role') !== 'ROLE_AGENT' ||
        !calls.some(({ params }) => textIn(at(params, 'message')) === textIn(message)),
      inside(place, 'role'),
      `A client sent ${quoted(textIn(message))} in ROLE_AGENT, and the task's history shows it as the agent's own words.`,
    ),
  ),
  faults: [
    faultIn('a2a/message-inputs', 'client-speaks-as-agent', "The agent stores a client's message in its own role.", {
      on: { operation: 'SendMessage', has: "$.params[?@.role == 'ROLE_AGENT']" },
      request: [{ set: '$.params.message.role', to: 'ROLE_USER' }],
      response: [{ set: '$.result.task.history[0].role', to: 'ROLE_AGENT' }],
    }),
  ],
};

export const refusalChangesNothing: Check = {
  id: 'a2a/refusal-changes-nothing',
  level: 'warning',
  rule: 'A message that was refused is in no history, and a task that waits for input still waits after a refusal.',
  source: OWN_RULE,
  advice: 'Make every check on a request before you store anything of it.',
  *judge(trace) {
    for (const { calls, place } of remembered(trace)) {
      const [call] = calls;
      if (!call) continue;
      const message = `The agent answered ${titleOf(call)} with ${outcomeOf(call)}, and has its message in the history.`;
      if (calls.every(isRefused)) yield fail(place, message, { cause: 'history' });
    }
    for (const call of servedCalls(trace).filter(isRefused)) {
      const reads = readsOf(trace, call.taskId ?? '');
      const before = reads.findLast((read) => read.call.exchange.end < call.exchange.start);
      const after = reads.find((read) => read.call.exchange.start > call.exchange.end);
      const moved = sendsMessage(call.method) || call.method === 'CancelTask';
      if (!moved || before?.state !== WAITING || !after || !wasLeftAlone(trace, after.taskId, after.call)) continue;
      yield holds(
        after.state === WAITING,
        inside(after, 'status', 'state'),
        `The agent answered ${titleOf(call)} with ${outcomeOf(call)}, and the task went from ${WAITING} to ${after.state}.`,
        { cause: 'state' },
      );
    }
  },
  faults: [
    faultIn('a2a/isolation', 'refused-cancel-takes-effect', 'The agent refuses to cancel a task, and cancels it.', {
      on: { operation: 'CancelTask', deliberate: false, has: RPC, status: 200, nth: 1 },
      answer: { body: { jsonrpc: '2.0', error: { code: -32002, message: 'Refused.' } } },
    }),
  ],
};

/** How long a cancellation that was accepted gets to take effect. */
export const CANCEL_MS = 1000;

export const cancelTakesEffect: Check = {
  id: 'a2a/cancel-takes-effect',
  // The spec calls a cancellation an attempt, and gives it no time.
  level: 'warning',
  rule: 'A CancelTask that succeeds leaves its task canceled, or at work on that. One that cannot is TaskNotCancelable.',
  source: a2a('3.1.5'),
  advice: 'Answer -32002 where the work cannot be stopped. A client takes a result to mean that it has been.',
  judge: onEach(sightings, (answer, trace) => {
    const { call, taskId } = answer;
    // Before 1.0 an attempt may be answered with the task as it still is (0.2.5, §7.4).
    if (call.method !== 'CancelTask' || call.legacy || endBefore(trace, taskId, call)) return undefined;
    const later = readsOf(trace, taskId).find((read) => read.call.exchange.at >= call.exchange.at + CANCEL_MS);
    const { state } = (isTerminal(answer.state) ? answer : later) ?? {};
    if (!state || isRunning(state)) return undefined;
    const message = `${titleOf(call)} succeeded, and the task is then ${state}. Expected TASK_STATE_CANCELED, or the error TaskNotCancelable.`;
    return holds(state === 'TASK_STATE_CANCELED', inside(answer, 'status', 'state'), message);
  }),
  faults: [
    faultIn('a2a/streams', 'task-cancel-ignored', 'The agent confirms a cancellation, and leaves the task as it was.', {
      on: { operation: 'CancelTask' },
      request: [{ set: '$.method', to: 'GetTask' }],
    }),
  ],
};

export const repeatActsOnce: Check = {
  id: 'a2a/repeat-acts-once',
  // To know a message by its id is a MAY.
  level: 'warning',
  rule: 'An agent that answers a repeated messageId with the same task does so too for copies that come at once, and after another message with that id.',
  source: a2a('3.3.1'),
  advice: 'Record the messageId before the first await, and let a copy wait for the answer to the original.',
  *judge(trace) {
    for (const copies of sends(trace).values()) {
      const callers = new Set(copies.map(({ exchange }) => exchange.request.headers.authorization));
      const wording = ({ params }: A2aCall): string => sortedJson(at(params, 'message', 'parts'));
      const [alike = []] = grouped(copies, wording).values();
      const answers = alike.flatMap((call) => sightingsOf(call)[0] ?? []);
      const replay = answers.find(({ taskId, call }) =>
        answers.some((one) => one.taskId === taskId && one.call.exchange.end < call.exchange.start),
      );
      if (!replay || answers.length < 3 || callers.size > 1) continue;
      const tasks = new Set(answers.map(({ taskId }) => taskId));
      yield holds(
        tasks.size === 1,
        locate(replay.call.exchange, 'response'),
        `${answers.length} copies of one message started ${tasks.size} tasks, although the agent replayed its answer to one of them.`,
      );
    }
  },
  faults: [
    faultIn(
      'a2a/races',
      'racing-copies-start-tasks',
      'The agent starts two tasks for copies of a message that come at once.',
      {
        on: { operation: 'SendMessage', nth: 3 },
        request: [{ set: '$.params.message.messageId', to: 'another' }],
      },
    ),
  ],
};

/** What artifacts hold, however their text is cut into parts and whichever version writes them. */
function contentOf(artifacts: readonly unknown[]): string {
  const parts = artifacts.flatMap((artifact) => listAt(artifact, 'parts'));
  const others = parts.flatMap((part) => at(part, 'data') ?? at(part, 'url') ?? at(part, 'raw') ?? []);
  return textIn({ parts }) + (others.length > 0 ? sortedJson(others) : '');
}

/** The chunks of each artifact, once the events of a stream are applied in order (§4.2.2). */
function artifactsAfter({ results }: A2aCall): Map<unknown, unknown[]> {
  const chunks = new Map<unknown, unknown[]>();
  for (const { read } of results) {
    const update = at(read, 'artifactUpdate');
    for (const artifact of update ? [at(update, 'artifact')] : listAt(read, 'task', 'artifacts')) {
      const id = at(artifact, 'artifactId');
      chunks.set(id, at(update, 'append') ? [...(chunks.get(id) ?? []), artifact] : [artifact]);
    }
  }
  return chunks;
}

export const streamMatchesTask: Check = {
  id: 'a2a/stream-matches-task',
  level: 'warning',
  rule: 'The events of a stream, applied in order, give the state and the artifacts that GetTask then shows.',
  source: a2a('3.1.3'),
  advice:
    'Apply each event to the stored task before you send it. With append the parts are added, and without it they replace.',
  judge: onEach(streamCalls, (call, trace) => {
    const last = sightingsOf(call).at(-1);
    const stored = last && readsOf(trace, last.taskId).find((read) => read.call.exchange.start > call.exchange.end);
    if (!last || !stored || call.exchange.response?.open) return undefined;
    const waits = last.state === WAITING && wasLeftAlone(trace, last.taskId, stored.call);
    if (!waits && !isTerminal(last.state)) return undefined;
    const kept = grouped(listAt(stored.read, 'artifacts'), (artifact) => at(artifact, 'artifactId'));
    const streamed = artifactsAfter(call);
    // A stream of 0.3 may join a task without showing what it has so far.
    const whole = !call.taskId || at(call.results[0]?.read, 'task');
    return [
      // That a task has left a terminal state is another rule's finding.
      waits &&
        holds(
          stored.state === last.state,
          inside(stored, 'status', 'state'),
          `The stream left the task ${last.state}, and GetTask shows it ${stored.state}.`,
          { cause: 'state' },
        ),
      [...new Set(whole ? [...streamed.keys(), ...kept.keys()] : [])].map((id) => {
        const [sent, has] = [streamed, kept].map((side) => contentOf(side.get(id) ?? []));
        const message = `The stream gave the artifact ${quoted(id)} as ${quoted(sent)}, and GetTask shows ${quoted(has)}.`;
        return holds(sent === has, inside(stored, 'artifacts'), message, { cause: 'artifacts' });
      }),
    ];
  }),
  faults: [
    faultIn(
      'a2a/streams',
      'streamed-state-not-stored',
      'The agent streams a status that it does not store.',
      editing('GetTask', { set: '$.result.status.state', to: 'TASK_STATE_WORKING' }),
    ),
    faultIn('a2a/streams', 'artifact-not-streamed', 'The agent stores an artifact that it has not streamed.', {
      on: { operation: 'GetTask', has: RPC },
      response: [{ merge: '$.result', with: { artifacts: [{ artifactId: 'a-1', parts: [{ text: 'A list.' }] }] } }],
    }),
  ],
};
