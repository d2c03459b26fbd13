import { sendsMessage } from '@seamline/protocols/a2a/methods';
import { isSuccess } from '@seamline/protocols/http';
import { at, stringAt } from '@seamline/protocols/json';
import { type BoundRequest, checkoutPathIn, requestIn } from '@seamline/protocols/ucp/a2a-binding';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { isErrorEnvelope, refusesVersion } from '@seamline/protocols/ucp/errors';
import { isInterim, mcpCallIn, outcomeIn } from '@seamline/protocols/ucp/mcp';
import { isOperation, OPERATIONS } from '@seamline/protocols/ucp/operations';
import { restOperation } from '@seamline/protocols/ucp/rest';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { bodyOf, inside, type Located, locate } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { a2aCallOf } from '../a2a/calls.ts';
import { isMcp, rpcAnswerOf } from './mcp.ts';

type Bound = Omit<UcpCall, 'exchange' | 'resource'>;

function overRest(exchange: HttpExchange): Bound | undefined {
  const { request, response, operation } = exchange;
  if (!isOperation(operation)) return undefined;
  return {
    transport: 'rest',
    operation,
    // An update may have gone by PATCH, to a business that refuses PUT.
    id: restOperation(OPERATIONS[operation].method, new URL(request.url).pathname)?.id,
    request: OPERATIONS[operation].hasBody ? locate(exchange, 'request') : undefined,
    outcome: isSuccess(response?.status) ? locate(exchange, 'response') : undefined,
    error: response && !isSuccess(response.status) ? locate(exchange, 'response') : undefined,
    idempotencyKey: request.headers['idempotency-key'],
  };
}

function overMcp(exchange: HttpExchange): Bound | undefined {
  const asked = mcpCallIn(bodyOf(exchange, 'request'));
  const answer = rpcAnswerOf(exchange);
  if (!asked || isInterim(answer.value)) return undefined;
  const { body, path, ...stated } = asked;
  const found = isSuccess(exchange.response?.status) ? outcomeIn(answer.value) : undefined;
  return {
    transport: 'mcp',
    ...stated,
    request: path && { exchange, side: 'request', path, value: body },
    outcome: found && { ...answer, ...found },
    error: exchange.response && !found ? inside(answer, 'error', 'data') : undefined,
  };
}

function overA2a(exchange: HttpExchange): Bound | undefined {
  const call = a2aCallOf(exchange);
  if (!call || !(sendsMessage(call.method) || exchange.meant)) return undefined;
  const asked: BoundRequest | undefined = exchange.meant ?? requestIn(at(call.params, 'message'));
  const result = call.results.findLast(({ value }) => checkoutPathIn(value));
  const found = checkoutPathIn(result?.value);
  if (!asked && !found) return undefined;
  const request = inside(call.request, 'message', ...(asked?.path ?? []));
  return {
    transport: 'a2a',
    // Free text may have changed the checkout in any way, which is what an update does.
    operation: asked?.operation ?? 'update_checkout',
    id: asked?.id,
    request: asked?.body === undefined ? undefined : { ...request, value: asked.body },
    outcome: result && found && inside(result, ...found),
  };
}

export function ucpCallOf(exchange: HttpExchange): UcpCall | undefined {
  const bound = (exchange.protocol === 'a2a' ? overA2a : isMcp(exchange) ? overMcp : overRest)(exchange);
  if (!bound) return undefined;
  const value = bound.outcome?.value;
  const resource = isErrorEnvelope(value) || refusesVersion(value) ? undefined : bound.outcome;
  return { profileUrl: profileUrlIn(exchange.request.headers['ucp-agent']), ...bound, exchange, resource };
}

/** The id that a call names, or else that of the resource in its answer. */
export function resourceIdOf({ id, resource }: UcpCall): string | undefined {
  return id ?? stringAt(resource?.value, 'id');
}

/** A request in an agent's own words may take several turns. Only the last of them answers it. */
export const ucpCalls = view((trace: Trace): UcpCall[] => {
  const lastTurns = new Map(httpExchanges(trace).map((one) => [one.meant, one]));
  return httpExchanges(trace).flatMap((exchange) => {
    const call = ucpCallOf(exchange);
    if (!call || !exchange.meant || lastTurns.get(exchange.meant) === exchange) return call ?? [];
    return call.resource ? { ...call, request: undefined, interim: true } : [];
  });
});

export type Answered = UcpCall & { resource: Located };

/** The calls that were answered with a resource. */
export const answeredCalls = view((trace: Trace): Answered[] =>
  ucpCalls(trace).filter((call): call is Answered => call.resource !== undefined),
);

/** The calls that were answered with a checkout. */
export const checkoutCalls = view((trace: Trace): Answered[] =>
  answeredCalls(trace).filter(({ operation }) => OPERATIONS[operation].resource === 'checkout'),
);
