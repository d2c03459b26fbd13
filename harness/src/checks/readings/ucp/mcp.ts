import { at, stringAt } from '@seamline/protocols/json';
import { rpcAnswerIn } from '@seamline/protocols/ucp/mcp';
import { bodyOf, type Located } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';

/** Whether an exchange is a JSON-RPC message to a business. */
export function isMcp(exchange: HttpExchange): boolean {
  const rpc = bodyOf(exchange, 'request');
  return exchange.protocol === 'ucp' && at(rpc, 'jsonrpc') !== undefined && stringAt(rpc, 'method') !== undefined;
}

export const mcpExchanges = view((trace: Trace): HttpExchange[] => httpExchanges(trace).filter(isMcp));

const answerIn = view(rpcAnswerIn);

/** The JSON-RPC response of an exchange, whether it came as JSON or in an event stream. */
export function rpcAnswerOf(exchange: HttpExchange): Located {
  return { exchange, side: 'response', path: [], value: exchange.response && answerIn(exchange.response) };
}

/** The payload of a tool's result. Unlike a call's `outcome`, it is read under an HTTP error status too. */
export function structuredContentOf(exchange: HttpExchange): unknown {
  return at(rpcAnswerOf(exchange).value, 'result', 'structuredContent');
}
