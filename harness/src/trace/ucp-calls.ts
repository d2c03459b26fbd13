import { isSuccess } from '@seamline/protocols/http';
import { at, stringAt } from '@seamline/protocols/json';
import { checkoutPathIn, requestIn } from '@seamline/protocols/ucp/a2a-binding';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import { type Intersection, intersect } from '@seamline/protocols/ucp/negotiate';
import { isOperation, OPERATIONS, type Operation } from '@seamline/protocols/ucp/operations';
import { restOperation } from '@seamline/protocols/ucp/rest';
import { businessProfiles, currentAt, documentAt } from './documents.ts';
import { bodyOf, type Located, locate } from './message.ts';
import { type HttpExchange, httpExchanges, type Trace, view } from './trace.ts';

/** A UCP operation with its transport peeled off, so that one check serves every binding. */
export interface UcpCall {
  exchange: HttpExchange;
  transport: 'rest' | 'a2a';
  operation: Operation;
  /** The resource that the request names. */
  id?: string;
  profileUrl?: string;
  /** The body of the request, where the operation has one and the transport shows it. */
  request?: Located;
  /** The business outcome: the resource or the error envelope. Absent after a transport error. */
  outcome?: Located;
  /** The outcome, if it is the resource. */
  resource?: Located;
}

type Bound = Pick<UcpCall, 'transport' | 'operation' | 'id' | 'request' | 'outcome'>;

function overRest(exchange: HttpExchange): Bound | undefined {
  const { request, response, operation } = exchange;
  if (!isOperation(operation)) return undefined;
  return {
    transport: 'rest',
    operation,
    id: restOperation(request.method, new URL(request.url).pathname)?.id,
    request: OPERATIONS[operation].hasBody ? locate(exchange, 'request') : undefined,
    outcome: isSuccess(response?.status) ? locate(exchange, 'response') : undefined,
  };
}

function overA2a(exchange: HttpExchange): Bound | undefined {
  const asked = requestIn(at(bodyOf(exchange, 'request'), 'params', 'message'));
  const found = checkoutPathIn(at(bodyOf(exchange, 'response'), 'result'));
  if (!asked && !found) return undefined;
  const request = locate(exchange, 'request', ['params', 'message', ...(asked?.path ?? [])]);
  return {
    transport: 'a2a',
    // Free text may have changed the checkout in any way, which is what an update does.
    operation: asked?.operation ?? 'update_checkout',
    id: asked?.id,
    request: asked?.body === undefined ? undefined : { ...request, value: asked.body },
    outcome: found && locate(exchange, 'response', ['result', ...found]),
  };
}

export function ucpCallOf(exchange: HttpExchange): UcpCall | undefined {
  const bound = exchange.protocol === 'a2a' ? overA2a(exchange) : overRest(exchange);
  if (!bound) return undefined;
  const resource = isErrorEnvelope(bound.outcome?.value) ? undefined : bound.outcome;
  return { ...bound, exchange, resource, profileUrl: profileUrlIn(exchange.request.headers['ucp-agent']) };
}

export const ucpCalls = view((trace: Trace): UcpCall[] => httpExchanges(trace).flatMap((one) => ucpCallOf(one) ?? []));

export type Answered = UcpCall & { resource: Located };

/** The calls that were answered with a resource. */
export const answeredCalls = view((trace: Trace): Answered[] =>
  ucpCalls(trace).filter((call): call is Answered => call.resource !== undefined),
);

/** The calls that were answered with a checkout. */
export const checkoutCalls = view((trace: Trace): Answered[] =>
  answeredCalls(trace).filter(({ operation }) => OPERATIONS[operation].resource === 'checkout'),
);

export interface Negotiation {
  version?: string;
  capabilities: Intersection;
}

const negotiations = view((trace: Trace): Map<UcpCall, Negotiation | undefined> => {
  const between = view((business: object) =>
    view(
      (platform: object): Negotiation => ({
        version: stringAt(platform, 'ucp', 'version'),
        capabilities: intersect(at(business, 'ucp', 'capabilities'), at(platform, 'ucp', 'capabilities')),
      }),
    ),
  );
  return new Map(
    ucpCalls(trace).map((call) => {
      const business = currentAt(businessProfiles(trace), call.exchange.end)?.value;
      const platform = documentAt(trace, call.profileUrl ?? '', call.exchange.end);
      return [call, business instanceof Object && platform instanceof Object ? between(business)(platform) : undefined];
    }),
  );
});

/** What the two profiles behind a call have in common. Unknown unless the trace holds both. */
export function negotiationOf(trace: Trace, call: UcpCall): Negotiation | undefined {
  return negotiations(trace).get(call);
}
