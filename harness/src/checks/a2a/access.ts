import { isDeepStrictEqual } from 'node:util';
import { requiresCredentials } from '@seamline/protocols/a2a/interfaces';
import { at, objectAt, stringAt } from '@seamline/protocols/json';
import { a2a, type Check, fail, holds, PASS, untested } from '../../core/check/check.ts';
import { credentialAdvice } from '../../core/check/credentials.ts';
import { locate } from '../../core/trace/message.ts';
import { type Trace, view } from '../../core/trace/trace.ts';
import { faultIn } from '../faults/fault-in.ts';
import {
  type A2aCall,
  a2aCalls,
  cardFor,
  isServed,
  isTurnedAway,
  servedCalls,
  speaksBinding,
  titleOf,
} from '../readings/a2a/calls.ts';
import { sightings } from '../readings/a2a/tasks.ts';
import { isStranger } from './callers.ts';
import { accepting, editing } from './proving.ts';
import { outcomeOf, refusals } from './refusal.ts';

/** Whether a request has nothing in any place where the card's schemes put a credential. A certificate cannot be seen. */
function isAnonymous({ exchange }: A2aCall, card: unknown): boolean {
  const schemes = Object.values(objectAt(card, 'securitySchemes'));
  if (schemes.some((scheme) => at(scheme, 'mtlsSecurityScheme') ?? at(scheme, 'type') === 'mutualTLS')) return false;
  const keys = schemes.flatMap((scheme) => stringAt(at(scheme, 'apiKeySecurityScheme') ?? scheme, 'name') ?? []);
  const { headers, url } = exchange.request;
  const { searchParams } = new URL(url);
  return !['authorization', 'cookie', ...keys].some((name) => headers[name.toLowerCase()] || searchParams.has(name));
}

const headersSent = view((trace: Trace): string[] => [
  ...new Set(
    a2aCalls(trace).flatMap(({ exchange }) => (exchange.deliberate ? [] : Object.keys(exchange.request.headers))),
  ),
]);

export const credentialsEnforced: Check = {
  id: 'a2a/credentials-enforced',
  level: 'error',
  rule: 'An agent whose card requires credentials serves nobody without them. One that turns a caller away says so in its card.',
  source: a2a('7.4'),
  advice:
    'Authenticate in front of every method and every binding, answer 401, and declare it in securityRequirements.',
  *judge(trace) {
    for (const call of a2aCalls(trace).filter(({ method }) => method && method !== 'GetExtendedAgentCard')) {
      const card = cardFor(trace, call);
      if (card === undefined || !isAnonymous(call, card)) continue;
      const place = locate(call.exchange, 'response');
      if (isTurnedAway(call)) {
        yield holds(
          at(card, 'securitySchemes'),
          place,
          'The agent demands credentials, and its card declares no scheme.',
          { level: 'warning' },
        );
        if (servedCalls(trace).length === 0)
          yield untested(
            `The agent turned every request away. ${credentialAdvice(call.exchange.request.url, headersSent(trace))}`,
          );
      } else if (isServed(call) && speaksBinding(call) && !call.error) {
        yield holds(
          !requiresCredentials(card),
          place,
          `The card requires credentials, and the agent served ${titleOf(call)} without any.`,
        );
      } else if (isServed(call) && requiresCredentials(card) && call.error?.name === 'TaskNotFound') {
        // Nothing was given away, but the request got as far as the store.
        yield fail(
          place,
          `The card requires credentials, and ${titleOf(call)} without any was answered with ${outcomeOf(call)}, not 401.`,
          { level: 'warning' },
        );
      }
    }
  },
  faults: [
    faultIn(
      'a2a/conversation',
      'credentials-not-enforced',
      'The agent requires a token in its card, and serves callers without one.',
      editing('card', { merge: '$', with: { securityRequirements: [{ schemes: { buyer: { list: ['buy'] } } }] } }),
    ),
  ],
};

function addsTo(card: unknown, extended: unknown): boolean {
  return !['description', 'skills'].every((name) => isDeepStrictEqual(at(card, name), at(extended, name)));
}

export const extendedCardProtected: Check = {
  id: 'a2a/extended-card-protected',
  level: 'error',
  rule: 'The extended card goes only to a caller who has authenticated.',
  source: a2a('13.3'),
  advice: 'Answer 401 without a credential, and with one that you cannot verify.',
  *judge(trace) {
    for (const call of a2aCalls(trace).filter(
      ({ method, exchange }) => method === 'GetExtendedAgentCard' && exchange.response,
    )) {
      const card = cardFor(trace, call);
      const anonymous = isAnonymous(call, card);
      if (card === undefined || !(anonymous || call.exchange.deliberate)) continue;
      const [result] = call.results;
      if (isTurnedAway(call)) yield PASS;
      // An answer that adds nothing to the public card gives nothing away.
      const level = result && addsTo(card, result.value) ? 'error' : 'warning';
      if (result)
        yield fail(
          result,
          `The agent gave its extended card to a caller with ${anonymous ? 'no' : 'a made-up'} credential.`,
          { level },
        );
    }
  },
  faults: [
    faultIn('a2a/extended-card', 'extended-card-for-all', 'The agent gives its extended card to anyone.', {
      on: { operation: 'GetExtendedAgentCard', status: 401, has: "$[?@ == 'GetExtendedAgentCard']" },
      answer: { copyOf: { operation: 'GetExtendedAgentCard', status: 200, has: "$[?@ == 'GetExtendedAgentCard']" } },
    }),
  ],
};

const A_TASK = { id: 'task-1', status: { state: 'TASK_STATE_CANCELED' } };

export const taskIsolated: Check = {
  id: 'a2a/task-isolated',
  level: 'error',
  rule: "Another caller's task is not found by any method, is in no list, and is not replayed for its messageId.",
  source: a2a('13.1'),
  advice:
    'Check the owner wherever a task is looked up: also to cancel, to subscribe, and for push configurations. Keep messageIds by caller.',
  *judge(trace) {
    yield* refusals(trace, 'stranger');
    for (const task of sightings(trace).filter(({ call, taskId }) => call.taskId !== taskId)) {
      if (isStranger(trace, task.call, task.taskId))
        yield fail(task, `The answer to ${titleOf(task.call)} has another caller's task.`);
    }
  },
  faults: [
    faultIn(
      'a2a/isolation',
      'owner-unchecked-on-cancel',
      "The agent checks a task's owner when it is read, and not when it is canceled.",
      accepting('CancelTask', -32001, A_TASK),
    ),
    faultIn('a2a/isolation', 'owner-unchecked-on-subscribe', "The agent lets one buyer subscribe to another's task.", {
      on: { operation: 'SubscribeToTask', deliberate: true, has: "$[?@ == 'SubscribeToTask']", status: 200 },
      answer: { headers: { 'content-type': 'text/event-stream' }, body: '' },
    }),
    faultIn('a2a/isolation', 'list-shows-all-callers', "The agent lists one buyer's tasks to another.", {
      on: { operation: 'ListTasks', nth: 2 },
      answer: { copyOf: { operation: 'ListTasks' } },
    }),
    {
      ...faultIn(
        'a2a/isolation',
        'message-replayed-to-stranger',
        "The agent answers a messageId with another buyer's task.",
        {
          on: { operation: 'SendMessage', deliberate: false, nth: 2 },
          answer: { copyOf: { operation: 'SendMessage', nth: 1 } },
        },
      ),
      alsoBreaks: ['handoff/buyers-kept-apart'],
    },
  ],
};
