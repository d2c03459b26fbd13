// Reads 0.3 as 1.0, in its JSON-RPC form and in the ProtoJSON of its HTTP+JSON. Any JSON is taken, valid or not.
import { at, isObject, type JsonObject, listAt, objectAt, stringAt } from '../json.ts';
import { type Method, sendsMessage } from './methods.ts';

/** Converts those members of an object that are there. */
export function converted(value: unknown, members: Record<string, (member: unknown) => unknown>): JsonObject {
  return Object.fromEntries(
    Object.entries(objectAt(value)).map(([name, member]) => {
      const convert = Object.hasOwn(members, name) ? members[name] : undefined;
      return [name, convert && member !== undefined ? convert(member) : member];
    }),
  );
}

export const each =
  (convert: (item: unknown) => unknown) =>
  (list: unknown): unknown[] =>
    listAt(list).map((item) => convert(item));

function constant(prefix: string, name: unknown): string {
  const upper = String(name).toUpperCase().replaceAll('-', '_').replace(prefix, '');
  return prefix + upper.replace('CANCELLED', 'CANCELED').replace('UNKNOWN', 'UNSPECIFIED');
}

function part(value: unknown): JsonObject {
  const { kind, file, ...rest } = objectAt(value);
  if (!isObject(file)) return kind === undefined ? converted(rest, { data: (data) => at(data, 'data') ?? data }) : rest;
  const { bytes = file.fileWithBytes, uri = file.fileWithUri, mimeType, name } = file;
  return { ...rest, raw: bytes, url: uri, mediaType: mimeType, filename: name };
}

function message(value: unknown): JsonObject {
  const { kind: _, content, ...rest } = objectAt(value);
  return converted({ parts: content, ...rest }, { role: (role) => constant('ROLE_', role), parts: each(part) });
}

const artifact = (value: unknown): JsonObject => converted(value, { parts: each(part) });
const status = (value: unknown): JsonObject =>
  converted(value, { state: (state) => constant('TASK_STATE_', state), message });

/** A task or an update of one. */
function task(value: unknown): JsonObject {
  const { kind: _, final: _final, ...rest } = objectAt(value);
  return converted(rest, { status, artifact, artifacts: each(artifact), history: each(message) });
}

/** The member of a 1.0 StreamResponse that each `kind` became. */
export const KINDS: Readonly<Record<string, string>> = {
  task: 'task',
  message: 'message',
  'status-update': 'statusUpdate',
  'artifact-update': 'artifactUpdate',
};

export function eventFromLegacy(value: unknown): JsonObject {
  const kind = stringAt(KINDS, stringAt(value, 'kind') ?? '');
  return converted(kind ? { [kind]: value } : value, { message, task, statusUpdate: task, artifactUpdate: task });
}

function webhook(value: unknown): JsonObject {
  return converted(value, {
    authentication: (one) => ({ scheme: at(one, 'schemes', 0), credentials: at(one, 'credentials') }),
  });
}

function config(value: unknown): JsonObject {
  return { ...webhook(at(value, 'pushNotificationConfig')), taskId: at(value, 'taskId') };
}

function configuration(value: unknown): JsonObject {
  const { blocking, pushNotificationConfig: hook, ...rest } = objectAt(value);
  return { ...rest, returnImmediately: blocking === false, taskPushNotificationConfig: hook && webhook(hook) };
}

export function paramsFromLegacy(method: Method, params: unknown): unknown {
  if (sendsMessage(method)) return converted(params, { message, configuration });
  if (method === 'CreateTaskPushNotificationConfig') return config(params);
  if (!method.includes('Push') || at(params, 'taskId') !== undefined) return params;
  // 0.3 knows a task's one unnamed configuration by the id of the task.
  return { taskId: at(params, 'id'), id: at(params, 'pushNotificationConfigId') ?? at(params, 'id') };
}

export function resultFromLegacy(method: Method, result: unknown): unknown {
  if (sendsMessage(method) || method === 'SubscribeToTask') return eventFromLegacy(result);
  if (method === 'GetTask' || method === 'CancelTask') return task(result);
  if (method === 'ListTaskPushNotificationConfigs') return { configs: each(config)(at(result, 'configs') ?? result) };
  return /^(Create|Get)TaskPush/.test(method) ? config(result) : result;
}
