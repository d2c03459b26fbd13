import { randomUUID } from 'node:crypto';
import { readCall, writeCall } from '@seamline/protocols/a2a/calls';
import { declares, type SpokenInterface } from '@seamline/protocols/a2a/interfaces';
import { METHODS, type Method, sendsMessage, streams } from '@seamline/protocols/a2a/methods';
import { LEGACY_VERSION } from '@seamline/protocols/a2a/names';
import {
  at,
  isObject,
  type JsonObject,
  type JsonPath,
  listAt,
  objectAt,
  parseJson,
  stringAt,
} from '@seamline/protocols/json';
import * as z from 'zod';
import { probedSchemaOf } from '../../checks/readings/a2a/calls.ts';
import { tasksOf } from '../../checks/readings/a2a/tasks.ts';
import { interfacesFor, paramsOf } from '../steps/a2a.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { type AgentRequest, about, methodsFor, NO_SUCH_ID, sendInTurn } from './a2a-requests.ts';
import { casesOf } from './cases.ts';
import { type Input, inputsFor } from './inputs.ts';
import { pick, picked } from './pick.ts';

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

/** Each webhook has an id and a URL of its own, so that the trace shows which were called. */
function withOwnWebhook(params: JsonObject, path: JsonPath): JsonObject {
  const { pushNotificationConfig: inner, url, id } = params;
  if (isObject(inner)) return { ...params, pushNotificationConfig: withOwnWebhook(inner, path) };
  if (typeof url !== 'string') return params;
  const own = randomUUID();
  return {
    ...params,
    url: path.at(-1) === 'url' ? url : `${url}-${own}`,
    id: typeof id === 'string' ? id && id + own : (id ?? own),
  };
}

/** A message keeps its kind, gets an id of its own and does not wait for its task. A list keeps to one context. */
function completed({ body, path }: Input, plain: unknown): JsonObject {
  // Each member of a part is optional, and yet it needs one.
  const filled = (key: string, value: unknown): unknown =>
    /^(parts|content)$/.test(key) && Array.isArray(value)
      ? value.map((part) =>
          isObject(part) && part.text === undefined && part.kind === undefined
            ? { ...part, text: at(plain, 'message', key, 0, 'text') }
            : part,
        )
      : value;
  const params = withOwnWebhook(objectAt(parseJson(JSON.stringify(body, filled))), path);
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

/** The schema allows a client to state the agent's role. */
function inAgentsRole(plain: unknown): Input[] {
  const role = stringAt(plain, 'message', 'role')?.replace('USER', 'AGENT').replace('user', 'agent');
  return role ? [{ path: ['message', 'role'], body: { message: { ...objectAt(plain, 'message'), role } } }] : [];
}

function exampleOf(method: Method, plain: JsonObject): JsonObject {
  const optional = OPTIONAL[method];
  const typed = method === 'SendMessage' && { mediaType: 'text/plain' };
  const parts = listAt(plain, 'message', 'parts').map((part) => ({ ...objectAt(part), ...typed }));
  const message = plain.message && { ...objectAt(plain, 'message'), ...objectAt(optional, 'message'), parts };
  return { ...plain, ...optional, message };
}

/** `real`: the task exists. Otherwise a valid request shows nothing new, unless it is the id that differs. */
export function requestsFor(target: SpokenInterface, method: Method, plain: JsonObject, real: boolean): AgentRequest[] {
  const { binding, version } = target;
  const legacy = version === LEGACY_VERSION;
  const schema = probedSchemaOf({ method, legacy, binding });
  if (!schema) return [];
  const [written, example] = [plain, exampleOf(method, plain)].map((one) => asWritten(target, method, one));
  const inputs = [
    ...inputsFor(schema, { example, largest: LARGEST }),
    ...(streams(method) ? [] : inAgentsRole(written)),
  ];
  return inputs.flatMap((input): AgentRequest | [] => {
    const [first] = input.path;
    const params = completed(input, written);
    const { success: valid } = schema.safeParse(params);
    const namesTask = first === (method.includes('Push') && !legacy ? 'taskId' : 'id');
    const shows = /^(ListTasks|SendMessage)$/.test(method) || (real ? /^(Get|Create)/.test(method) : namesTask);
    // The examples of A2A 0.3 and of UCP leave out a kind, so an agent may well do without.
    const fixed = input.path.at(-1) === 'kind' || first === 'tenant' || first === 'contextId' || (real && namesTask);
    if (fixed || (valid && !shows)) return [];
    const options = { deliberate: true, stream: about(method, '', '').stream };
    if (legacy && (binding === 'JSONRPC' || sendsMessage(method))) {
      const rpc = { jsonrpc: '2.0', id: randomUUID(), method: METHODS[method].legacy, params };
      const text = JSON.stringify(binding === 'JSONRPC' ? rpc : params);
      return { target, method, options: { ...options, exact: plain, text } };
    }
    // A URL cannot leave out an id, and makes text of an object.
    const sent = asWritten(target, method, params);
    const survives = sent && JSON.stringify(at(sent, ...input.path)) === JSON.stringify(at(params, ...input.path));
    return survives ? { target, method, options: { ...options, exact: params } } : [];
  });
}

const KINDS = ['unknown-task', 'messages', 'webhooks'] as const;

async function requestsOf(
  kind: (typeof KINDS)[number],
  say: string | undefined,
  context: StepContext,
): Promise<AgentRequest[]> {
  const card = await context.assistant.discovery.card();
  const real = kind !== 'unknown-task';
  const [task] = real ? tasksOf(context.testbed.trace()).keys() : [NO_SUCH_ID];
  const requests: AgentRequest[] = [];
  for (const method of methodsFor(context, say)) {
    const { needs } = METHODS[method];
    if ((needs && !declares(card, needs)) || !(task || sendsMessage(method))) continue;
    if (real && (method === 'ListTasks' || method.startsWith('Create') !== (kind === 'webhooks'))) continue;
    const step = about(method, sendsMessage(method) ? undefined : task, say);
    const plain = paramsOf(method, step, context.testbed.urls.assistant);
    for (const target of await interfacesFor(method, { each: true }, context))
      requests.push(...requestsFor(target, method, plain, real));
  }
  return requests.slice(0, BUDGET);
}

export const a2aInputs: StepKind = stepKind(
  {
    'a2a.inputs': z
      .enum(KINDS)
      .describe(
        "Sends inputs made from each method's schema: about a task that does not exist, or with messages or webhooks and the run's first task",
      ),
    say: z.string().optional().describe('The text of the messages'),
    pick,
  },
  async ({ 'a2a.inputs': kind, say, pick: place }, context) => {
    const groups = picked(await requestsOf(kind, say, context), place).map((request) => [request]);
    await sendInTurn(casesOf(groups, context), context);
    return { value: { requests: groups.length } };
  },
);
