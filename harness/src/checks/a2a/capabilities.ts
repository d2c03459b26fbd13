import { METHODS } from '@seamline/protocols/a2a/methods';
import { a2a, type Check, holds, PASS } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { faultIn } from '../faults/fault-in.ts';
import { cardFor, servedCalls, titleOf } from '../readings/a2a/calls.ts';
import { groundsOf, soundCalls } from './grounds.ts';
import { editing, erring } from './proving.ts';
import { outcomeOf, refusals } from './refusal.ts';

export const undeclaredRefused: Check = {
  id: 'a2a/undeclared-capability-refused',
  level: 'error',
  rule: 'Streaming, push configurations and the extended card are refused unless the card declares them.',
  source: a2a('3.3.4'),
  advice:
    'Declare what the agent can do. Else answer PushNotificationNotSupported for push, and UnsupportedOperation for the rest.',
  *judge(trace) {
    yield* refusals(trace, 'capability');
    // What was served without a ground for refusal was declared.
    for (const call of soundCalls(trace)) {
      if (call.method && METHODS[call.method].needs && !call.error && cardFor(trace, call)) yield PASS;
    }
  },
  faults: [
    faultIn(
      'a2a/streams',
      'streams-undeclared',
      'The agent streams, and its card says that it does not.',
      editing('card', { set: '$.capabilities.streaming', to: false }),
    ),
  ],
};

export const declaredWorks: Check = {
  id: 'a2a/declared-capability-works',
  level: 'error',
  rule: 'The core methods, and those of every capability that the card declares, are implemented.',
  source: a2a('3.3.4'),
  advice:
    'Implement the method in each version and binding that the card lists. If it belongs to an optional capability, you may take that out of the card instead.',
  *judge(trace) {
    for (const call of servedCalls(trace)) {
      const { method, error, taskId } = call;
      const grounds = groundsOf(trace).get(call) ?? [];
      if (!method || cardFor(trace, call) === undefined || grounds.some(({ name }) => name !== 'unknown')) continue;
      const { needs } = METHODS[method];
      // A task may have ended unseen, and then refuses a subscription or a message in the same words.
      const mayHaveEnded = taskId !== undefined && grounds.length === 0 && !method.includes('Push');
      const denials = [
        'MethodNotFound',
        'PushNotificationNotSupported',
        ...(needs && !mayHaveEnded ? ['UnsupportedOperation'] : []),
      ];
      // 0.3 lets an agent leave out listing and deleting push configurations.
      if (call.legacy && /^(List|Delete)/.test(method)) continue;
      const denied = denials.includes(error?.name ?? '') && (needs || error?.name === 'MethodNotFound');
      yield holds(
        !denied,
        locate(call.exchange, 'response'),
        `${needs ? `The card declares ${needs}, and the` : 'The'} agent answered ${titleOf(call)} with ${outcomeOf(call)}.`,
        { cause: needs ?? method },
      );
    }
  },
  faults: [
    faultIn(
      'a2a/unknown-tasks',
      'push-declared-not-served',
      'The agent declares push notifications, and refuses to configure them.',
      erring({ operation: 'ListTaskPushNotificationConfigs' }, 'PushNotificationNotSupported'),
    ),
  ],
};
