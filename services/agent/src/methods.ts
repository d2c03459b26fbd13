import { A2aError } from '@seamline/protocols/a2a/errors';
import { PARAMS, type Params } from '@seamline/protocols/a2a/method-schemas';
import { type Method, sendsMessage } from '@seamline/protocols/a2a/methods';
import { at, withoutNulls } from '@seamline/protocols/json';
import { firstProblem } from '@seamline/protocols/shape';
import { ANONYMOUS, type Caller } from './caller.ts';
import type { Cards } from './card.ts';
import { createClerk } from './clerk.ts';
import { createConversation, type Turn } from './conversation.ts';
import type { AgentOptions } from './options.ts';
import { streamOf, subscription } from './streams.ts';
import { listTasks } from './task-list.ts';
import { createTasks, refuseIfEnded, shown } from './tasks.ts';
import { addWebhook, checkWebhook } from './webhooks.ts';

/** Takes parameters as 1.0 writes them, and gives a result or a stream. `legacy`: the client speaks 0.3. */
export type Handler<Input = unknown> = (params: Input, caller: Caller, legacy: boolean) => object | Promise<object>;

function taking<Name extends Method>(method: Name, handle: Handler<Params<Name>>): Handler {
  return (params, caller, legacy) => {
    const parsed = PARAMS[method].safeParse(withoutNulls(params));
    if (!parsed.success) throw new A2aError('InvalidParams', firstProblem(parsed.error));
    // A new conversation goes on to the business, whose refusal tells the client how to sign in.
    const opens = sendsMessage(method) && !at(parsed.data, 'message', 'taskId');
    if (caller.rejected && !opens) throw new A2aError('Unauthenticated', 'The token is expired, revoked or unknown.');
    return handle(parsed.data, caller, legacy);
  };
}

/** What the agent does, whichever binding and version asks. */
export function createMethods(options: AgentOptions, cards: Cards): Record<Method, Handler> {
  const tasks = createTasks(options.clock);
  const conversation = createConversation(tasks, createClerk(options));

  function take({ message, configuration }: Params<'SendMessage'>, caller: Caller, legacy: boolean): Turn {
    if (message.role !== 'ROLE_USER') throw new A2aError('InvalidParams', 'message.role: A client is ROLE_USER.');
    const webhook = configuration?.taskPushNotificationConfig;
    if (webhook) checkWebhook(webhook, options);
    const turn = conversation.take(message, caller);
    // A client that sends the same webhook with every message is notified once.
    if (webhook && turn.entry) addWebhook(turn.entry, { id: turn.entry.task.id, ...webhook }, legacy, options);
    return turn;
  }

  return {
    SendMessage: taking('SendMessage', async (params, caller, legacy) => {
      const { entry, outcome } = take(params, caller, legacy);
      const { returnImmediately, historyLength } = params.configuration ?? {};
      // By the next tick the task is WORKING, and no longer shows the state that its last turn left.
      const answer = entry && returnImmediately ? await Promise.resolve().then(() => entry) : await outcome;
      return 'task' in answer ? { task: shown(answer.task, historyLength) } : answer;
    }),
    SendStreamingMessage: taking('SendStreamingMessage', (params, caller, legacy) =>
      streamOf(take(params, caller, legacy), params.configuration?.historyLength),
    ),
    GetTask: taking('GetTask', ({ id, historyLength }, caller) => shown(tasks.find(caller, id).task, historyLength)),
    ListTasks: taking('ListTasks', (params, caller) => listTasks(tasks, params, caller)),
    CancelTask: taking('CancelTask', ({ id }, caller) => conversation.cancel(tasks.find(caller, id), caller)),
    SubscribeToTask: taking('SubscribeToTask', ({ id }, caller) => {
      const entry = tasks.find(caller, id);
      refuseIfEnded(entry, 'UnsupportedOperation');
      return subscription(entry);
    }),
    CreateTaskPushNotificationConfig: taking('CreateTaskPushNotificationConfig', (config, caller, legacy) =>
      addWebhook(tasks.find(caller, config.taskId), config, legacy, options),
    ),
    GetTaskPushNotificationConfig: taking('GetTaskPushNotificationConfig', ({ taskId, id }, caller) => {
      const webhook = tasks.find(caller, taskId).webhooks.get(id);
      if (!webhook) throw new A2aError('TaskNotFound', 'The task has no such push configuration.');
      return webhook.config;
    }),
    ListTaskPushNotificationConfigs: taking('ListTaskPushNotificationConfigs', ({ taskId }, caller) => ({
      configs: [...tasks.find(caller, taskId).webhooks.values()].map(({ config }) => config),
      nextPageToken: '',
    })),
    DeleteTaskPushNotificationConfig: taking('DeleteTaskPushNotificationConfig', ({ taskId, id }, caller) => {
      tasks.find(caller, taskId).webhooks.delete(id);
      return {};
    }),
    GetExtendedAgentCard: taking('GetExtendedAgentCard', (_, caller, legacy) => {
      if (!options.introspection) throw new A2aError('UnsupportedOperation', 'This agent has no extended card.');
      if (caller.id === ANONYMOUS)
        throw new A2aError('Unauthenticated', "The extended card needs a buyer's access token.");
      return cards('extended', legacy);
    }),
  };
}
