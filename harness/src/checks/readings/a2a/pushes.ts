import { eventFromLegacy } from '@seamline/protocols/a2a/from-legacy';
import { sendsMessage } from '@seamline/protocols/a2a/methods';
import { at, stringAt } from '@seamline/protocols/json';
import { type Located, locate } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { type A2aCall, PUSH, servedCalls } from './calls.ts';
import { sightingsOf } from './tasks.ts';

/** A push configuration that an agent accepted, by itself or with a message. */
export interface PushConfig {
  call: A2aCall;
  taskId: string;
  url: string;
  /** Known only if it was created by itself. */
  id?: string;
  /** As the client asked for it. */
  config: unknown;
  /** The first call that deleted it. */
  deletion?: A2aCall;
}

export const pushConfigs = view((trace: Trace): PushConfig[] => {
  const found: PushConfig[] = [];
  const byId = new Map<string, PushConfig>();
  for (const call of servedCalls(trace).filter(({ error }) => !error)) {
    const { method, params, results } = call;
    const deleted = method === 'DeleteTaskPushNotificationConfig' && byId.get(`${call.taskId} ${at(params, 'id')}`);
    if (deleted) deleted.deletion ??= call;
    const alone = method === 'CreateTaskPushNotificationConfig';
    const config = sendsMessage(method) ? at(params, 'configuration', 'taskPushNotificationConfig') : alone && params;
    const [url, taskId] = [stringAt(config, 'url'), call.taskId ?? sightingsOf(call)[0]?.taskId];
    if (!url || !taskId) continue;
    const webhook = { call, taskId, url, config, id: alone ? stringAt(results[0]?.read, 'id') : undefined };
    found.push(webhook);
    byId.set(`${taskId} ${webhook.id}`, webhook);
  }
  return found;
});

export interface Push {
  exchange: HttpExchange;
  /** As the agent addressed it. */
  url: string;
  payload: Located;
  /** The configuration that it is for, if the trace has it. */
  webhook?: PushConfig;
}

function addressed({ tunnel }: Trace, { request: { url } }: HttpExchange): string {
  return tunnel && url.startsWith(`${tunnel.inner}/`) ? tunnel.outer + url.slice(tunnel.inner.length) : url;
}

export const pushes = view((trace: Trace): Push[] => {
  const known = new Map(pushConfigs(trace).map((one) => [`${one.url} ${one.taskId}`, one]));
  return httpExchanges(trace)
    .filter(({ operation }) => operation === PUSH)
    .map((exchange) => {
      const payload = locate(exchange, 'request');
      const [subject] = Object.values(eventFromLegacy(payload.value));
      const ids = [subject, payload.value].flatMap((one) => stringAt(one, 'taskId') ?? stringAt(one, 'id') ?? []);
      const url = addressed(trace, exchange);
      return { exchange, url, payload, webhook: known.get(`${url} ${ids[0]}`) };
    });
});
