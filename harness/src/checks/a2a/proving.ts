import { A2aError, type ErrorName, rpcError } from '@seamline/protocols/a2a/errors';
import type { Edit } from '../../core/faults/edits.ts';
import type { Rule } from '../../core/faults/fault.ts';
import type { Selector } from '../../core/faults/selector.ts';

/** Selects the requests of 1.0 over JSON-RPC. */
export const RPC = "$[?search(@, '^(Send|Get|List|Cancel|Subscribe|Create|Delete)[A-Z]')]";

export function editing(operation: Selector['operation'], ...response: Edit[]): Rule {
  return { on: { operation }, response };
}

/** The agent answers a JSON-RPC request of 1.0 with an error, whatever it meant to answer. */
export function erring(on: Selector, name: ErrorName): Rule {
  const body = { jsonrpc: '2.0', error: rpcError(new A2aError(name, 'Refused.')) };
  return { on: { to: 'agent', has: RPC, status: 200, ...on }, answer: { body } };
}

/** The agent answers with a result where it meant to answer a JSON-RPC request of 1.0 with this code. */
export function accepting(operation: string, code: number, result: object): Rule {
  const on = { operation, has: RPC, answerHas: `$[?@.code == ${code}]` };
  return { on, answer: { body: { jsonrpc: '2.0', result } } };
}

export const A_REPLY = { message: { messageId: 'm-1', role: 'ROLE_AGENT', parts: [{ text: 'Done.' }] } };
