import { stringAt } from '@seamline/protocols/json';
import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { answeredCalls, resourceIdOf } from '../ucp/calls.ts';
import { type Token, tokenOf } from './tokens.ts';

/** The token under which each checkout or cart was opened and each order placed, as its first sender presented it. */
const owners = view((trace: Trace): Map<string, Token> => {
  const found = new Map<string, Token>();
  /** The checkouts whose order shows only in a later read. */
  const slow = new Set<string | undefined>();
  for (const { operation, exchange, resource } of answeredCalls(trace)) {
    const token = tokenOf(trace, exchange);
    const id = stringAt(resource.value, 'id');
    const opened = operation.startsWith('create_') && id && `${OPERATIONS[operation].resource} ${id}`;
    if (operation === 'complete_checkout' && stringAt(resource.value, 'status') === IN_PROGRESS) slow.add(id);
    const order = (operation === 'complete_checkout' || slow.has(id)) && stringAt(resource.value, 'order', 'id');
    const key = opened || (order && `order ${order}`);
    if (key && token && token.personal !== false && !found.has(key)) found.set(key, token);
  }
  return found;
});

/** Whose checkout, cart or order a call asks for, or else is answered with. */
export function ownerOf(trace: Trace, call: UcpCall): Token | undefined {
  return owners(trace).get(`${OPERATIONS[call.operation].resource} ${resourceIdOf(call)}`);
}
