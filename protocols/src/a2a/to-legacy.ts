// Writes 1.0 as 0.3.
import { at, isObject, type JsonObject, objectAt } from '../json.ts';
import { converted, each, KINDS } from './from-legacy.ts';
import type { AgentInterface } from './interfaces.ts';
import { isRunning } from './messages.ts';
import { type Method, sendsMessage } from './methods.ts';

function word(constant: unknown): string {
  const name = String(constant).replace(/^(ROLE|TASK_STATE)_/, '');
  return name.toLowerCase().replaceAll('_', '-').replace('unspecified', 'unknown');
}

function part(value: unknown): JsonObject {
  const { text, data, raw, url, mediaType, filename, metadata } = objectAt(value);
  if (text !== undefined) return { kind: 'text', text, metadata };
  if (data !== undefined) return { kind: 'data', data: isObject(data) ? data : { value: data }, metadata };
  return { kind: 'file', file: { bytes: raw, uri: url, mimeType: mediaType, name: filename }, metadata };
}

const message = (value: unknown): JsonObject => ({
  kind: 'message',
  ...converted(value, { role: word, parts: each(part) }),
});
const artifact = (value: unknown): JsonObject => converted(value, { parts: each(part) });
const status = (value: unknown): JsonObject => converted(value, { state: word, message });

/** `final` defaults to whether the task has stopped running. */
export function eventToLegacy(event: unknown, final?: boolean): JsonObject {
  const [kind, member = ''] = Object.entries(KINDS).find(([, name]) => at(event, name) !== undefined) ?? [];
  const value = at(event, member);
  if (kind === 'message') return message(value);
  return {
    kind,
    ...converted(value, { status, artifact, artifacts: each(artifact), history: each(message) }),
    ...(kind === 'status-update' && { final: final ?? !isRunning(at(value, 'status', 'state')) }),
  };
}

function webhook(value: unknown): JsonObject {
  const { taskId: _, tenant: _tenant, ...rest } = objectAt(value);
  return converted(rest, {
    authentication: (one) => ({ schemes: [at(one, 'scheme')], credentials: at(one, 'credentials') }),
  });
}

function config(value: unknown): JsonObject {
  return { taskId: at(value, 'taskId'), pushNotificationConfig: webhook(value) };
}

function configuration(value: unknown): JsonObject {
  const { returnImmediately, taskPushNotificationConfig: hook, ...rest } = objectAt(value);
  return { ...rest, blocking: !returnImmediately, pushNotificationConfig: hook && webhook(hook) };
}

/** The HTTP+JSON of 0.3 is ProtoJSON too, of a proto in which a message has `content`. */
function protoMessage(value: unknown): JsonObject {
  const { parts, ...rest } = objectAt(value);
  return { ...rest, content: each((one) => converted(one, { data: (data) => ({ data }) }))(parts) };
}

export function paramsToLegacy(method: Method, params: JsonObject, target: AgentInterface): JsonObject {
  const overRest = target.binding === 'HTTP+JSON';
  if (sendsMessage(method)) {
    const { acceptedOutputModes } = target;
    const whole = { ...params, configuration: { acceptedOutputModes, ...objectAt(params, 'configuration') } };
    return converted(whole, { message: overRest ? protoMessage : message, configuration });
  }
  if (method === 'CreateTaskPushNotificationConfig') return config(params);
  return method.includes('Push') && !overRest ? { id: params.taskId, pushNotificationConfigId: params.id } : params;
}

export function resultToLegacy(method: Method, result: unknown): unknown {
  if (sendsMessage(method)) return eventToLegacy(result);
  if (method === 'GetTask' || method === 'CancelTask') return eventToLegacy({ task: result });
  if (method === 'ListTaskPushNotificationConfigs') return each(config)(at(result, 'configs'));
  if (method === 'DeleteTaskPushNotificationConfig') return null;
  return method.includes('Push') ? config(result) : result;
}
