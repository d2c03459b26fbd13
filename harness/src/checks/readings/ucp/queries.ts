import { isSuccess } from '@seamline/protocols/http';
import { at } from '@seamline/protocols/json';
import { ARGUMENTS_PATH, outcomeIn } from '@seamline/protocols/ucp/mcp';
import { RELEASES } from '@seamline/protocols/ucp/releases/index';
import type { Query, Release } from '@seamline/protocols/ucp/releases/release';
import { bodyOf, type Located, locate } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace } from '../../../core/trace/trace.ts';
import { isMcp, rpcAnswerOf } from './mcp.ts';

/** A call of an operation that only reads, such as a search for locations. */
export interface QueryCall {
  exchange: HttpExchange;
  query: Query;
  /** The newest that has it. */
  release: Release;
  request: Located;
  /** Absent after a transport error. */
  outcome?: Located;
}

const KNOWN = RELEASES.flatMap((release) => Object.values(release.queries).map((query) => ({ query, release })));

function callIn(exchange: HttpExchange): QueryCall | undefined {
  const { operation, response } = exchange;
  if (operation === 'tools/call' && isMcp(exchange)) {
    const known = KNOWN.find(({ query }) => query.operation === at(bodyOf(exchange, 'request'), 'params', 'name'));
    if (!known) return undefined;
    const found = outcomeIn(rpcAnswerOf(exchange).value);
    const request = locate(exchange, 'request', [...ARGUMENTS_PATH, known.query.argument]);
    return { ...known, exchange, request, outcome: found && { exchange, side: 'response', ...found } };
  }
  const known = operation.startsWith('POST ') ? KNOWN.find(({ query }) => operation.endsWith(query.path)) : undefined;
  const outcome = known && isSuccess(response?.status) ? locate(exchange, 'response') : undefined;
  return known && { ...known, exchange, request: locate(exchange, 'request'), outcome };
}

export function queryCalls(trace: Trace): QueryCall[] {
  return httpExchanges(trace).flatMap((exchange) => (exchange.to === 'checkout' && callIn(exchange)) || []);
}
