import { explanationIn } from '@seamline/protocols/ucp/errors';
import { resultTextIn } from '@seamline/protocols/ucp/mcp';
import { isOperation, OPERATIONS, type Resource } from '@seamline/protocols/ucp/operations';
import { saying } from '../../../core/check/attempt.ts';
import { fail, holds, quoted, type Verdict } from '../../../core/check/check.ts';
import { rpcAnswerOf } from '../ucp/mcp.ts';
import { type AnyResponse, isRefusedUnread } from './calls.ts';

const RESULTS: Record<Resource, string> = {
  checkout: 'a checkout',
  cart: 'a cart',
  order: 'an order',
  catalog: 'a result',
};

export function signalOf({ httpStatus, rpcCode }: AnyResponse): string {
  return rpcCode === undefined ? `HTTP ${httpStatus}` : `JSON-RPC error ${rpcCode}`;
}

/** The answer in a few words, for a message. */
export function told(call: AnyResponse): string {
  const kind = isOperation(call.operation) ? OPERATIONS[call.operation].resource : 'catalog';
  if (call.resource) return `${RESULTS[kind]} (${signalOf(call)})`;
  return call.code ? `${signalOf(call)} (code ${quoted(call.code)})` : signalOf(call);
}

/** The same with the business's own words. */
export function toldWithWords(call: AnyResponse): string {
  const rpc = rpcAnswerOf(call.exchange).value;
  const words =
    explanationIn(call.answer.value) ?? explanationIn(rpc) ?? (call.outcome ? undefined : resultTextIn(rpc));
  const { body = '', headers } = call.exchange.response ?? {};
  return told(call) + saying(words ?? (headers?.['content-type']?.startsWith('text/plain') ? body.trim() : undefined));
}

/**
 * Serving the request breaks the rule. Refusing it in other words than the spec's is a warning.
 * `ways` maps each fitting code to its statuses. A transport error may come without a body, and so without a code.
 */
export function refuses(call: AnyResponse, what: string, ways: Record<string, number[]>): Verdict | undefined {
  if (isRefusedUnread(call)) return undefined;
  const { answer, httpStatus, code } = call;
  const expected = Object.entries(ways)
    .map(
      ([name, statuses]) => `${call.transport === 'mcp' ? 'an error' : `HTTP ${statuses[0]}`} (code ${quoted(name)})`,
    )
    .join(' or ');
  const details = { expected, actual: told(call) };
  if (call.resource)
    return fail(answer, `The business accepted a request ${what}. Expected a refusal: ${expected}.`, {
      ...details,
      whole: true,
    });
  // Which status goes with a JSON-RPC error is a rule of the MCP binding.
  const fits = Object.entries(ways).some(
    ([name, statuses]) => (code ?? name) === name && (call.transport === 'mcp' || statuses.includes(httpStatus)),
  );
  const message = `The business rightly refused a request ${what}, but with ${told(call)}. Expected ${expected}.`;
  return holds(fits, answer, message, { ...details, level: 'warning' });
}
