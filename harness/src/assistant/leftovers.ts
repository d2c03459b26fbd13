import { setTimeout as delay } from 'node:timers/promises';
import { at, stringAt } from '@seamline/protocols/json';
import { asksToWait, retryAfterMs } from '@seamline/protocols/retry';
import { checkoutPathIn } from '@seamline/protocols/ucp/a2a-binding';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import { a2aCalls } from '../checks/readings/a2a/calls.ts';
import { hasExpired } from '../checks/readings/business/parts.ts';
import { answeredCalls } from '../checks/readings/ucp/calls.ts';
import { messageOf } from '../core/errors.ts';
import type { UcpCall } from '../core/trace/facts.ts';
import { httpExchanges } from '../core/trace/trace.ts';
import type { LeftOpen } from '../report/model/parts.ts';
import { redact } from '../report/secrets/redact.ts';
import type { Parties, Timing, Traffic } from '../testbed/parts.ts';
import type { Assistant } from './assistant.ts';
import { GUEST } from './identity/buyers.ts';

/** A checkout that is being paid for is the business's to finish. */
const SETTLED = ['completed', 'canceled', 'complete_in_progress'];
/** How long a run waits in all for a rate limit to let its cancellations through. The usual window is a minute. */
const PATIENCE_MS = 70_000;
/** A limit that has not lifted after so many of its own waits will not. */
const MOST_REFUSALS = 8;
const LEAST_WAIT_MS = 250;

/** The call that opened each checkout and cart that is still open at a party that is not ours, by id. */
function stillOpen({ trace, target }: Parties & Traffic): Map<string, UcpCall> {
  const open = new Map<string, UcpCall>();
  for (const call of answeredCalls(trace())) {
    const { resource } = OPERATIONS[call.operation];
    const id = stringAt(call.resource.value, 'id');
    const foreign = call.exchange.to === 'agent' ? target?.agent : target?.checkout;
    if (!id || !foreign || (resource !== 'checkout' && resource !== 'cart')) continue;
    const closed = call.operation === 'cancel_cart' || SETTLED.includes(stringAt(call.resource.value, 'status') ?? '');
    if (closed) open.delete(id);
    else if (call.operation.startsWith('create_')) open.set(id, call);
  }
  // An agent may cancel a checkout with its task.
  for (const { read } of a2aCalls(trace()).flatMap(({ method, results }) => (method === 'CancelTask' ? results : []))) {
    const checkout = at(read, ...(checkoutPathIn(read) ?? []));
    if (at(checkout, 'status') === 'canceled') open.delete(stringAt(checkout, 'id') ?? '');
  }
  return open;
}

/** Asks until the answer is no 429, or `until` would pass. It says how the last attempt went. */
async function askPatiently(testbed: Traffic, ask: () => Promise<unknown>, until: number): Promise<string> {
  for (let refusals = 1; ; refusals++) {
    const failure = await ask().then(() => undefined, messageOf);
    const last = httpExchanges(testbed.trace()).findLast(({ from }) => from === 'assistant')?.response;
    const limited = asksToWait(last) && last.status === 429;
    const waitMs = limited ? Math.max(LEAST_WAIT_MS, retryAfterMs(last, Date.now()) ?? 0) : Number.POSITIVE_INFINITY;
    if (Date.now() + waitMs > until || refusals === MOST_REFUSALS) {
      if (last && last.status >= 400) return `was answered with HTTP ${last.status}`;
      return failure ? `failed (${failure})` : 'was not confirmed';
    }
    await delay(waitMs);
  }
}

/** Cancels the checkouts and carts that a run has left open at a target, and returns any that remain. */
export async function cancelLeftovers(
  testbed: Parties & Traffic & Timing,
  { channels, accounts, profile }: Assistant,
): Promise<LeftOpen[]> {
  accounts.acting = GUEST;
  // With a goal the request can be put into words, for an agent that takes nothing else.
  const goal = { items: [], buyer: {}, address: {} };
  const until = Date.now() + PATIENCE_MS;
  const tried = new Map<string, LeftOpen>();
  async function cancel(
    id: string,
    { operation, profileUrl, exchange }: UcpCall,
    transport: UcpCall['transport'],
  ): Promise<void> {
    // Only the platform and the buyer who opened it may close it.
    profile.url = profileUrl ?? profile.url;
    const { authorization } = exchange.request.headers;
    const resource = operation === 'create_cart' ? 'cart' : 'checkout';
    const ask = (): Promise<unknown> =>
      channels[transport](
        { operation: `cancel_${resource}`, id },
        { goal, headers: authorization ? { authorization } : {} },
      );
    tried.set(id, { resource, id, reason: await askPatiently(testbed, ask, until) });
  }
  const offers = (transport: UcpCall['transport']): boolean => Boolean(endpointOf(testbed.target?.agreed, transport));
  // A business may serve fewer operations on its other transports than over REST. One attempt shows which to try first.
  const transportsOf = ({ transport }: UcpCall): UcpCall['transport'][] =>
    transport !== 'rest' && offers(transport) && offers('rest') ? [transport, 'rest'] : [transport];
  const first = [...stillOpen(testbed)].find(([, call]) => transportsOf(call).length > 1);
  if (first) await cancel(...first, first[1].transport);
  const restFirst = first && stillOpen(testbed).has(first[0]);
  for (const round of [0, 1]) {
    for (const [id, call] of stillOpen(testbed)) {
      const transport = (restFirst ? transportsOf(call).reverse() : transportsOf(call))[round];
      if (transport) await cancel(id, call, transport);
    }
  }
  const open = stillOpen(testbed);
  // What has expired may be gone without a word.
  const remaining = [...tried.values()].filter(({ id }) => {
    const resource = open.get(id)?.resource;
    return resource && !hasExpired(resource, testbed.clock());
  });
  return remaining.length > 0 ? redact(remaining, testbed.trace()) : [];
}
