import { isSuccess } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import { ARGUMENTS_PATH } from '@seamline/protocols/ucp/mcp';
import { isOperation, OPERATIONS } from '@seamline/protocols/ucp/operations';
import { RELEASES } from '@seamline/protocols/ucp/releases/index';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { bodyOf, inside, locate } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { ucpCalls } from './calls.ts';
import { isMcp, rpcAnswerOf } from './mcp.ts';
import { type QueryCall, queryCalls } from './queries.ts';

/** A call of any operation of UCP, also of one that is not shopping's, such as a search for locations. */
export type AnyCall = Omit<UcpCall, 'operation'> & { operation: string };

const QUERIES = RELEASES.flatMap(({ queries }) => Object.entries(queries));

export function capabilityOf({ operation }: AnyCall): string {
  if (isOperation(operation)) return OPERATIONS[operation].capability;
  return QUERIES.find(([, query]) => query.operation === operation)?.[0] ?? '';
}

function callOf({ exchange, query, request, outcome }: QueryCall): AnyCall {
  const mcp = isMcp(exchange);
  const failed = exchange.response && !(outcome && isSuccess(exchange.response.status));
  const error = mcp ? inside(rpcAnswerOf(exchange), 'error', 'data') : locate(exchange, 'response');
  return {
    exchange,
    transport: mcp ? 'mcp' : 'rest',
    operation: query.operation,
    profileUrl: mcp
      ? stringAt(bodyOf(exchange, 'request'), ...ARGUMENTS_PATH, 'meta', 'ucp-agent', 'profile')
      : profileUrlIn(exchange.request.headers['ucp-agent']),
    request,
    ...(failed ? { error } : { outcome, resource: isErrorEnvelope(outcome?.value) ? undefined : outcome }),
  };
}

/** The calls that `ucpCalls` leaves out. */
export const otherCalls = view((trace: Trace): AnyCall[] => queryCalls(trace).map(callOf));

/** For the rules that hold whatever the operation: those on profiles, negotiation, signatures and transports. */
export const everyCall = view((trace: Trace): AnyCall[] => [...ucpCalls(trace), ...otherCalls(trace)]);

/** The same, in the order in which they were sent. */
export const callsInOrder = view((trace: Trace): AnyCall[] =>
  everyCall(trace).toSorted((one, other) => one.exchange.start - other.exchange.start),
);
