import { explanationIn } from '@seamline/protocols/ucp/errors';
import { saying } from '../../../core/check/attempt.ts';
import { fail, holds, quoted, type Verdict } from '../../../core/check/check.ts';
import { rpcAnswerOf } from '../ucp/mcp.ts';
import { type BusinessCall, isRefusedUnread } from './calls.ts';

/** The answer in a few words, for a message. */
export function told({ httpStatus, rpcCode, code, resource }: BusinessCall): string {
  if (resource) return 'the resource';
  const signal = rpcCode === undefined ? `HTTP ${httpStatus}` : `JSON-RPC error ${rpcCode}`;
  return code ? `${signal} with ${quoted(code)}` : signal;
}

/** The same with the business's own words. */
export function toldWithWords(call: BusinessCall): string {
  const words = explanationIn(call.answer.value) ?? explanationIn(rpcAnswerOf(call.exchange).value);
  const { body = '', headers } = call.exchange.response ?? {};
  return told(call) + saying(words ?? (headers?.['content-type']?.startsWith('text/plain') ? body.trim() : undefined));
}

/**
 * Serving the request breaks the rule. Refusing it in other words than the spec's is a warning.
 * `ways` maps each fitting code to its statuses. A transport error may come without a body, and so without a code.
 */
export function refuses(call: BusinessCall, what: string, ways: Record<string, number[]>): Verdict | undefined {
  if (isRefusedUnread(call)) return undefined;
  const { answer, httpStatus, code } = call;
  const expected = Object.entries(ways)
    .map(([name, statuses]) => `HTTP ${statuses[0]} with ${name}`)
    .join(', or ');
  const details = { expected, actual: told(call) };
  if (call.resource) return fail(answer, `The business served a request ${what}.`, { ...details, whole: true });
  // Which status goes with a JSON-RPC error is a rule of the MCP binding.
  const fits = Object.entries(ways).some(
    ([name, statuses]) => (code ?? name) === name && (call.transport === 'mcp' || statuses.includes(httpStatus)),
  );
  return holds(fits, answer, `A request ${what} was refused with ${told(call)}.`, { ...details, level: 'warning' });
}
