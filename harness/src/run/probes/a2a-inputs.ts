import { randomUUID } from 'node:crypto';
import { readCall, writeCall } from '@seamline/protocols/a2a/calls';
import { declares, type SpokenInterface } from '@seamline/protocols/a2a/interfaces';
import { METHODS, type Method, sendsMessage } from '@seamline/protocols/a2a/methods';
import { LEGACY_VERSION } from '@seamline/protocols/a2a/names';
import { at, isObject, type JsonObject, objectAt, parseJson, stringAt } from '@seamline/protocols/json';
import * as z from 'zod';
import { schemaOf } from '../../checks/readings/a2a/calls.ts';
import { tasksOf } from '../../checks/readings/a2a/tasks.ts';
import { interfacesFor, paramsOf } from '../steps/a2a.ts';
import { type StepKind, stepKind } from '../steps/step.ts';
import { type AgentRequest, about, methodsFor, NO_SUCH_ID, sendInTurn } from './a2a-requests.ts';
import { type Input, inputsFor } from './inputs.ts';

/** The most requests of one step. */
const BUDGET = 400;
/** The numbers of A2A have 32 bits. */
const LARGEST = 2 ** 31 - 1;

/** The optional members that are tried. Those of a message are tried once, and not again with a stream. */
const OPTIONAL: Partial<Record<Method, JsonObject>> = {
  SendMessage: {
    metadata: {},
    message: { contextId: '' },
    configuration: { returnImmediately: true, historyLength: 1 },
  },
  GetTask: { historyLength: 1 },
  ListTasks: {
    status: 'TASK_STATE_WORKING',
    pageSize: 1,
    pageToken: '',
    historyLength: 1,
    statusTimestampAfter: '2020-01-01T00:00:00Z',
    includeArtifacts: false,
  },
  CancelTask: { metadata: {} },
  ListTaskPushNotificationConfigs: { pageSize: 1, pageToken: '' },
};

function asWritten(target: SpokenInterface, method: Method, params: JsonObject): unknown {
  const call = readCall(writeCall(target, method, params, 0));
  return call?.method === method ? call.written : undefined;
}

/** A message keeps its kind, gets an id of its own and does not wait for its task. A list keeps to one context. */
function completed({ body, path }: Input, plain: unknown): JsonObject {
  // Each member of a part is optional, and yet it needs one.
  const filled = (key: string, value: unknown): unknown =>
    key === 'parts' && Array.isArray(value)
      ? value.map((part) => (JSON.stringify(part) === '{}' ? at(plain, 'message', 'parts', 0) : part))
      : value;
  const params = objectAt(parseJson(JSON.stringify(body, filled)));
  const { message, configuration = {} } = params;
  const [id, usual] = [stringAt(message, 'messageId'), at(plain, 'configuration')];
  const fresh = id && { messageId: (path[1] === 'messageId' ? id : '') + randomUUID() };
  return {
    ...params,
    contextId: at(plain, 'contextId'),
    ...(isObject(message) && { message: { kind: at(plain, 'message', 'kind'), ...message, ...fresh } }),
    ...(isObject(usual) && isObject(configuration) && { configuration: { ...usual, ...configuration } }),
  };
}

/** `real`: the task exists. Otherwise a valid request shows nothing new, unless it is the id that differs. */
function requestsFor(target: SpokenInterface, method: Method, plain: JsonObject, real: boolean): AgentRequest[] {
  const legacy = target.version === LEGACY_VERSION;
  const schema = schemaOf({ method, legacy, binding: target.binding }, 'params');
  if (!schema) return [];
  const optional = OPTIONAL[method];
  const message = plain.message && { ...objectAt(plain, 'message'), ...objectAt(optional, 'message') };
  const example = asWritten(target, method, { ...plain, ...optional, message });
  return inputsFor(schema, { example, largest: LARGEST }).flatMap((input): AgentRequest | [] => {
    const [first] = input.path;
    const params = completed(input, asWritten(target, method, plain));
    const { success: valid } = schema.safeParse(params);
    const namesTask = first === (method.includes('Push') && !legacy ? 'taskId' : 'id');
    const shows = method === 'ListTasks' || method === 'SendMessage' || (real ? method === 'GetTask' : namesTask);
    // The examples of A2A 0.3 and of UCP leave out a kind, so an agent may well do without.
    const fixed = input.path.at(-1) === 'kind' || first === 'tenant' || first === 'contextId' || (real && namesTask);
    if (fixed || (valid && !shows)) return [];
    const options = { deliberate: true, stream: about(method, '', '').stream };
    if (legacy) {
      const text = JSON.stringify({ jsonrpc: '2.0', id: randomUUID(), method: METHODS[method].legacy, params });
      return { target, method, options: { ...options, exact: plain, text } };
    }
    // A URL cannot leave out an id, and makes text of an object.
    const sent = asWritten(target, method, params);
    const survives = sent && JSON.stringify(at(sent, ...input.path)) === JSON.stringify(at(params, ...input.path));
    return survives ? { target, method, options: { ...options, exact: params } } : [];
  });
}

export const a2aInputs: StepKind = stepKind(
  {
    'a2a.inputs': z
      .enum(['unknown-task', 'messages'])
      .describe(
        "Sends inputs made from each method's schema: about a task that does not exist, or with messages and the run's first task",
      ),
    say: z.string().optional().describe('The text of the messages'),
  },
  async ({ 'a2a.inputs': kind, say }, context) => {
    const card = await context.assistant.discovery.card();
    const real = kind === 'messages';
    const [task] = real ? tasksOf(context.testbed.trace()).keys() : [NO_SUCH_ID];
    const requests: AgentRequest[] = [];
    for (const method of methodsFor(context, say)) {
      const { needs } = METHODS[method];
      if ((needs && !declares(card, needs)) || !(task || sendsMessage(method))) continue;
      // A task that exists would call the webhook.
      if (real && /^(ListTasks|Create)/.test(method)) continue;
      const plain = paramsOf(
        method,
        about(method, sendsMessage(method) ? undefined : task, say),
        context.testbed.urls.assistant,
      );
      for (const target of await interfacesFor(method, { each: true }, context))
        requests.push(...requestsFor(target, method, plain, real));
    }
    const groups = requests.slice(0, BUDGET).map((request) => [request]);
    await sendInTurn(groups, context);
    return { value: { requests: groups.length } };
  },
);
