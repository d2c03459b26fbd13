import { stringAt } from '@seamline/protocols/json';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import type { Assistant } from '../drivers/assistant.ts';
import { GUEST } from '../drivers/identity/buyers.ts';
import type { Testbed } from '../testbed/testbed.ts';
import type { Trace } from '../trace/trace.ts';
import { answeredCalls, type UcpCall } from '../trace/ucp-calls.ts';

/** A checkout that is being paid for is the business's to finish. */
const SETTLED = ['completed', 'canceled', 'complete_in_progress'];

/** Cancels the checkouts and carts that a run has left open at a party that is not ours. */
export async function cancelLeftovers(
  trace: Trace,
  testbed: Testbed,
  { channels, accounts }: Assistant,
): Promise<void> {
  const open = new Map<string, UcpCall>();
  for (const call of answeredCalls(trace)) {
    const { resource } = OPERATIONS[call.operation];
    const id = stringAt(call.resource.value, 'id');
    const foreign = call.exchange.to === 'agent' ? testbed.target?.agent : testbed.target?.checkout;
    if (!id || !foreign || (resource !== 'checkout' && resource !== 'cart')) continue;
    const closed = call.operation === 'cancel_cart' || SETTLED.includes(stringAt(call.resource.value, 'status') ?? '');
    if (closed) open.delete(id);
    else if (call.operation.startsWith('create_')) open.set(id, call);
  }
  accounts.acting = GUEST;
  // With a goal the request can be put into words, for an agent that takes nothing else.
  const goal = { items: [], buyer: {}, address: {} };
  for (const [id, { transport, operation, profileUrl, exchange }] of open) {
    // Only the platform and the buyer who opened it may close it.
    testbed.assistantProfileUrl = profileUrl ?? testbed.assistantProfileUrl;
    const { authorization } = exchange.request.headers;
    const request = { operation: operation === 'create_cart' ? 'cancel_cart' : 'cancel_checkout', id } as const;
    await channels[transport](request, { goal, headers: authorization ? { authorization } : {} }).catch(
      () => undefined,
    );
  }
}
