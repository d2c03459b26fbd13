import { at, stringAt } from '@seamline/protocols/json';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { IN_PROGRESS, outcomeAfter } from '@seamline/protocols/ucp/in-progress';
import { BANK_ACTION } from '@seamline/protocols/ucp/names';
import type { Parties, Timing } from '../../testbed/parts.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import type { Assistant } from '../assistant.ts';
import type { Channel } from '../channels/channel.ts';

/** The checkout once the business has decided on a completion, which may be in its first answer. */
export async function awaitOutcome(
  { testbed, assistant }: { testbed: Parties & Timing; assistant: Assistant },
  channel: Channel,
  first: UcpAnswer,
): Promise<UcpAnswer> {
  const { target, urls, timeoutMs } = testbed;
  const decider = target?.agent && !target.checkout ? urls.agent : urls.checkout;
  // While the bank waits for the platform to show one of its surfaces, to read again brings nothing.
  const awaitsPlatform = (body: unknown): boolean =>
    Object.values(BANK_ACTION).some((type) => at(body, 'actions', type));
  const statusOf = ({ body }: UcpAnswer): unknown => !awaitsPlatform(body) && stringAt(body, 'status');
  const last = await outcomeAfter(first, {
    statusOf,
    read: () => assistant.shop(channel, { operation: 'get_checkout', id: stringAt(first.body, 'id') }),
    wait: (milliseconds) => testbed.pause(decider, milliseconds),
    longestMs: timeoutMs,
  });
  // No rule says how long a business may take.
  if (statusOf(last) === IN_PROGRESS)
    throw new NotPermitted(`The checkout is still ${IN_PROGRESS} after ${timeoutMs} ms. Raise --timeout.`);
  return last;
}
