import { isLoopback, isSuccess } from '@seamline/protocols/http';
import { at, listAt, stringAt } from '@seamline/protocols/json';
import { a2a, type Check, fail, holds, PASS, quoted, untested } from '../../core/check/check.ts';
import { grouped } from '../../core/trace/lookup.ts';
import { locate } from '../../core/trace/message.ts';
import { arrived, type Trace } from '../../core/trace/trace.ts';
import { faultIn } from '../faults/fault-in.ts';
import { onEach } from '../on-each.ts';
import { PUSH, titleOf } from '../readings/a2a/calls.ts';
import { type PushConfig, pushConfigs, pushes } from '../readings/a2a/pushes.ts';
import { tasksOf } from '../readings/a2a/tasks.ts';
import { soundCalls } from './grounds.ts';
import { editing, erring } from './proving.ts';
import { outcomeOf } from './refusal.ts';

const DELETE = 'DeleteTaskPushNotificationConfig';
const WAIT_MS = 2000;

export const configsKept: Check = {
  id: 'a2a/push-config-kept',
  level: 'error',
  rule: 'A push configuration can be read, and is listed, from its creation until it is deleted, and not afterwards.',
  source: a2a('3.1.9'),
  advice: 'Keep every configuration of a task under its own id. A second one does not replace the first.',
  *judge(trace) {
    const byTask = grouped(
      pushConfigs(trace).filter(({ id }) => id),
      ({ taskId }): string | undefined => taskId,
    );
    for (const call of soundCalls(trace).filter(({ method }) => /^(Get|List)TaskPush/.test(method ?? ''))) {
      const [result] = call.results;
      const lists = call.method === 'ListTaskPushNotificationConfigs';
      if (lists && (!result || at(result.read, 'nextPageToken') || at(call.params, 'pageToken'))) continue;
      const shown = (lists ? listAt(result?.read, 'configs') : [result?.read]).map((config) => at(config, 'id'));
      // A configuration replaces an earlier one with its id.
      const begun = (byTask.get(call.taskId) ?? []).filter((one) => one.call.exchange.start < call.exchange.end);
      for (const { id, call: creation, deletion, taskId } of new Map(begun.map((one) => [one.id, one])).values()) {
        if (creation.exchange.end > call.exchange.start || (!lists && at(call.params, 'id') !== id)) continue;
        const place = locate(call.exchange, 'response');
        if (deletion && deletion.exchange.end < call.exchange.start) {
          yield holds(
            !shown.includes(id),
            place,
            `${titleOf(call)} still shows the configuration ${quoted(id)}, which was deleted.`,
          );
        } else if (!deletion || deletion.exchange.start > call.exchange.end) {
          // A configuration need not outlive its task, which may have ended unseen.
          const level = tasksOf(trace).get(taskId)?.ended?.state === 'TASK_STATE_CANCELED' ? 'error' : 'warning';
          yield holds(
            shown.includes(id),
            place,
            `${titleOf(call)} does not show the configuration ${quoted(id)}, which was created.`,
            { level },
          );
        }
      }
    }
  },
  faults: [
    faultIn(
      'a2a/push',
      'push-config-not-listed',
      'The agent lists only one of two push configurations.',
      editing('ListTaskPushNotificationConfigs', { remove: '$..configs[1]' }),
    ),
  ],
};

export const deleteRepeatable: Check = {
  id: 'a2a/push-delete-repeatable',
  level: 'error',
  rule: 'Deleting a push configuration again has the same effect as deleting it once.',
  source: a2a('3.1.10'),
  advice: 'Answer success when the configuration is already gone.',
  *judge(trace) {
    const deleted = new Set<string>();
    for (const call of soundCalls(trace).filter(({ method, legacy }) => method === DELETE && !legacy)) {
      const key = `${call.taskId} ${at(call.params, 'id')}`;
      // "Not found" leaves the same state behind, though a client that retries takes it for a failure.
      const level = call.error?.name === 'TaskNotFound' ? 'warning' : 'error';
      if (deleted.has(key))
        yield holds(
          !call.error,
          locate(call.exchange, 'response'),
          `Deleting a configuration again was answered with ${outcomeOf(call)}.`,
          { level },
        );
      if (!call.error) deleted.add(key);
    }
  },
  faults: [
    faultIn(
      'a2a/push',
      'second-delete-fails',
      'The agent refuses to delete a push configuration again.',
      erring({ operation: DELETE, nth: 2 }, 'InvalidParams'),
    ),
  ],
};

/** Whether requests to a URL are in the trace: they are if it is the assistant's own. */
function isWatched(trace: Trace, url: string): boolean {
  return [...trace.published.keys()].some((known) => URL.parse(known)?.origin === URL.parse(url)?.origin);
}

/** Whether an earlier webhook of the same task heard of a cancellation that this one was in time for. */
function isPassedOver(trace: Trace, config: PushConfig): boolean {
  const { taskId, call, deletion, id } = config;
  // A configuration replaces an earlier one with its id.
  if (pushConfigs(trace).findLast((one) => one.taskId === taskId && one.id === id) !== config) return false;
  const cancel = tasksOf(trace).get(taskId)?.ended?.call;
  if (deletion || cancel?.method !== 'CancelTask' || cancel.exchange.start < call.exchange.end) return false;
  return pushes(trace).some(
    ({ webhook, exchange }) =>
      webhook?.taskId === taskId &&
      webhook.call.exchange.end < call.exchange.start &&
      exchange.start > cancel.exchange.start,
  );
}

export const pushDelivered: Check = {
  id: 'a2a/push-delivered',
  // A notification may come later than anyone waits.
  level: 'warning',
  rule: 'A webhook that was registered with a message, or after one that is notified, is notified by the time that its task has ended.',
  source: a2a('4.3.3'),
  advice: 'Give the server a push sender as well as a store, and let it reach the webhook.',
  *judge(trace) {
    const notified = new Set(pushes(trace).map(({ url }) => url));
    const reached = new Set([...notified].map((url) => new URL(url).origin));
    const now = trace.exchanges.at(-1)?.at ?? 0;
    for (const config of pushConfigs(trace)) {
      const { url, call, taskId, id } = config;
      if (notified.has(url)) yield PASS;
      else if ((id === undefined || isPassedOver(trace, config)) && isWatched(trace, url)) {
        const place = new URL(url);
        if (isLoopback(place) && !reached.has(place.origin)) {
          yield untested(
            'No notification came. The webhook is on loopback, which an agent should refuse to call (§13.2). Allow that in the agent, or open a tunnel and set assistant.publicUrl.',
          );
          continue;
        }
        const ended = tasksOf(trace).get(taskId)?.ended;
        const waited = ended && now - ended.call.exchange.at >= WAIT_MS;
        yield waited
          ? fail(
              locate(call.exchange, 'response'),
              `The agent accepted a webhook${call.exchange.deliberate ? ' with an unusual token or credential' : ''}, and had not called it ${WAIT_MS / 1000} s after the task ended.`,
            )
          : untested('No notification came, and the trace ends before one was due.');
      }
    }
  },
  faults: [
    faultIn('a2a/push', 'webhook-never-called', 'The agent accepts a webhook with a message and never calls it.', {
      on: { operation: 'SendMessage' },
      request: [{ remove: '$.params.configuration.taskPushNotificationConfig' }],
    }),
  ],
};

export const pushAuthenticated: Check = {
  id: 'a2a/push-authenticated',
  level: 'error',
  rule: 'A notification carries the credentials of its configuration in Authorization.',
  source: a2a('4.3.3'),
  advice: 'Send Authorization: <scheme> <credentials>. A token header does not replace it.',
  judge: onEach(pushes, ({ exchange, payload, webhook }) => {
    const [scheme, credentials] = ['scheme', 'credentials'].map((name) =>
      stringAt(webhook?.config, 'authentication', name),
    );
    if (!scheme || !credentials || webhook?.call.legacy || webhook?.call.exchange.deliberate) return undefined;
    const [sentScheme, ...rest] = exchange.request.headers.authorization?.split(' ') ?? [];
    const right = sentScheme?.toLowerCase() === scheme.toLowerCase() && rest.join(' ') === credentials;
    return holds(
      right,
      payload,
      `The notification has ${sentScheme ? 'other credentials than its configuration' : 'no Authorization header'}.`,
    );
  }),
  faults: [
    faultIn('a2a/push', 'push-without-credentials', 'The agent calls a webhook without its credentials.', {
      on: { operation: PUSH },
      request: [{ header: 'authorization' }],
    }),
  ],
};

export const pushStops: Check = {
  id: 'a2a/push-stops',
  level: 'error',
  rule: 'A webhook hears nothing of what happens after its configuration was deleted.',
  source: a2a('3.1.10'),
  advice: 'Read the configurations from the store for each event, and not once when the task begins.',
  *judge(trace) {
    // A notification that was on its way may still arrive, so only a cancellation that came later counts.
    const cancellations = new Map(
      pushes(trace).flatMap((push) =>
        /"(TASK_STATE_CANCELED|canceled)"/.test(push.exchange.request.body ?? '')
          ? [[push.webhook, push] as const]
          : [],
      ),
    );
    // The silence of an agent that notifies nobody shows nothing.
    for (const webhook of pushes(trace).length > 0 ? pushConfigs(trace) : []) {
      const cancel = tasksOf(trace).get(webhook.taskId)?.ended?.call;
      if (cancel?.method !== 'CancelTask' || !webhook.deletion || webhook.deletion.exchange.end > cancel.exchange.start)
        continue;
      const late = cancellations.get(webhook);
      yield late ? fail(late.payload, 'The agent notified a webhook after its configuration was deleted.') : PASS;
    }
  },
  faults: [
    faultIn('a2a/push-deletion', 'deleted-webhook-called', 'The agent goes on calling a webhook that was deleted.', {
      on: { operation: DELETE },
      request: [{ set: '$.params.id', to: 'another' }],
    }),
  ],
};

export const pushAcknowledged: Check = {
  id: 'a2a/push-acknowledged',
  level: 'error',
  rule: 'A client answers a notification that it asked for with a 2xx status, and refuses one without its credentials.',
  source: a2a('13.2'),
  advice: 'Check Authorization, answer with a 2xx status at once, and do the work afterwards.',
  *judge(trace) {
    for (const { exchange, webhook } of pushes(trace).filter((one) => one.exchange.response && arrived(one.exchange))) {
      const secrets = [
        stringAt(webhook?.config, 'authentication', 'credentials'),
        stringAt(webhook?.config, 'token'),
      ].flatMap((one) => one || []);
      const proven =
        secrets.length === 0 ||
        Object.values(exchange.request.headers).some((value) => secrets.some((secret) => value.endsWith(secret)));
      const status = exchange.response?.status;
      if (webhook && !webhook.call.exchange.deliberate)
        yield holds(
          isSuccess(status) === proven,
          locate(exchange, 'response'),
          `The client answered a notification ${proven ? 'that it asked for' : 'without its credentials'} with ${status}.`,
        );
    }
  },
  faults: [
    {
      ...faultIn('a2a/push', 'push-not-acknowledged', 'The assistant answers notifications with 404.', {
        on: { operation: PUSH },
        response: [{ status: 404 }],
      }),
      culprit: 'assistant',
    },
  ],
};
