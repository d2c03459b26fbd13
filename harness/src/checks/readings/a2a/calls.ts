import { readAnswer } from '@seamline/protocols/a2a/answers';
import { type Call, readCall } from '@seamline/protocols/a2a/calls';
import type { ErrorName } from '@seamline/protocols/a2a/errors';
import { LEGACY_PROTO_PARAMS, LEGACY_SCHEMAS } from '@seamline/protocols/a2a/legacy-schemas';
import { PARAMS, RESULTS } from '@seamline/protocols/a2a/method-schemas';
import { METHODS, sendsMessage } from '@seamline/protocols/a2a/methods';
import { at, isObject, stringAt } from '@seamline/protocols/json';
import type * as z from 'zod';
import { UNAVAILABLE } from '../../../core/check/attempt.ts';
import { bodyOf, type Located, locate } from '../../../core/trace/message.ts';
import { arrived, type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { agentCards, currentAt } from '../http/documents.ts';

/** The operation of an agent's request to a client's webhook. */
export const PUSH = 'push_notification';

/** A result or an event as it was written, and as 1.0 would write it. */
export type Result = Located & { read: unknown };

/** An A2A operation with its binding and version peeled off, so that one check serves them all. */
export interface A2aCall extends Pick<Call, 'binding' | 'legacy' | 'version' | 'method' | 'params'> {
  exchange: HttpExchange;
  /** The parameters as they were written. */
  request: Located;
  /** The task that the request names. */
  taskId?: string;
  /** The one result, or each event of a stream. */
  results: Result[];
  error?: Located & { name?: ErrorName };
}

export function a2aCallOf(exchange: HttpExchange): A2aCall | undefined {
  const { protocol, to, request, response } = exchange;
  const call = protocol === 'a2a' && to === 'agent' && readCall(request, bodyOf(exchange, 'request'));
  if (!call) return undefined;
  const { written, path, method, params } = call;
  const { results = [], error } = response ? readAnswer(call, response, bodyOf(exchange, 'response')) : {};
  const named = sendsMessage(method) ? ['message', 'taskId'] : [method?.includes('Push') ? 'taskId' : 'id'];
  return {
    ...call,
    exchange,
    request: { exchange, side: 'request', path, value: written },
    taskId: stringAt(params, ...named) || undefined,
    results: results.map((result) => ({ ...locate(exchange, 'response', result.path), read: result.value })),
    error: error && { ...locate(exchange, 'response', error.path), name: error.name },
  };
}

export const a2aCalls = view((trace: Trace): A2aCall[] => httpExchanges(trace).flatMap((one) => a2aCallOf(one) ?? []));

export function isTurnedAway({ exchange }: A2aCall): boolean {
  return exchange.response?.status === 401 || exchange.response?.status === 403;
}

/** Whether the answer is one of the binding at all, rather than a web server's page for an unknown path. */
export function speaksBinding({ binding, results, error, exchange }: A2aCall): boolean {
  if (!error) return results.length > 0;
  if (binding !== 'JSONRPC') return error.value !== undefined;
  // {"error": "Not found"} is how many web frameworks refuse a request before it reaches the agent.
  const envelope = locate(exchange, 'response', error.path.slice(0, -1)).value;
  return error.path.at(-1) === 'error' && (isObject(error.value) || at(envelope, 'jsonrpc') !== undefined);
}

/** Whether the agent itself answered a call, and no gateway, rate limiter or guard in front of it. */
export function isServed({ exchange }: A2aCall): boolean {
  const status = exchange.response?.status;
  return status !== undefined && arrived(exchange) && ![401, 403, 413, ...UNAVAILABLE].includes(status);
}

export const servedCalls = view((trace: Trace): A2aCall[] => a2aCalls(trace).filter(isServed));

/** The card that held when a call was made, if the trace has one. */
export function cardFor(trace: Trace, { exchange }: A2aCall): unknown {
  return currentAt(agentCards(trace), exchange.start)?.value;
}

/** The schema of a call's parameters or result, as they are written. */
export function schemaOf(
  { method, legacy, binding }: Pick<Call, 'method' | 'legacy' | 'binding'>,
  half: 'params' | 'result',
): z.ZodType | undefined {
  if (!method) return undefined;
  if (!legacy) return (half === 'params' ? PARAMS : RESULTS)[method];
  // For HTTP+JSON the prose of 0.3 and its proto give different shapes, and agents follow either.
  return binding === 'JSONRPC' ? LEGACY_SCHEMAS[method]?.[half] : undefined;
}

/** The schema from which probes are made. They follow the proto where 0.3 has two shapes. */
export function probedSchemaOf(call: Pick<Call, 'method' | 'legacy' | 'binding'>): z.ZodType | undefined {
  return schemaOf(call, 'params') ?? (call.method && LEGACY_PROTO_PARAMS[call.method]);
}

/** Whether the agent failed on a call, and made no decision about it. */
export function hasCrashed({ error, exchange }: A2aCall): boolean {
  const status = exchange.response?.status ?? 0;
  return error?.name === 'Internal' || (status >= 500 && status !== 501);
}

/** A call in a few words, for a message. */
export function titleOf({ method, binding, legacy }: A2aCall): string {
  // An agent of 0.3 knows its methods by their old names.
  const old = legacy && binding === 'JSONRPC' && method && METHODS[method].legacy;
  return `${method ?? 'a request'}${old ? ` (${old})` : ''} over ${binding}${legacy ? ' 0.3' : ''}`;
}
