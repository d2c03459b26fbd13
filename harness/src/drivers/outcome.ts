import { stringAt } from '@seamline/protocols/json';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { Withheld } from '../target/permissions.ts';
import type { Testbed } from '../testbed/testbed.ts';
import type { Assistant } from './assistant.ts';
import type { Channel } from './channel.ts';

export const IN_PROGRESS = 'complete_in_progress';
const FIRST_WAIT_MS = 250;

/** Reads a checkout whose completion was accepted, at growing intervals, until the business has decided. */
export async function awaitOutcome(
  { testbed, assistant }: { testbed: Testbed; assistant: Assistant },
  channel: Channel,
  accepted: UcpAnswer,
): Promise<UcpAnswer> {
  const { target, urls, timeoutMs } = testbed;
  const decider = target?.agent && !target.checkout ? urls.agent : urls.checkout;
  let [answer, waited] = [accepted, 0];
  while (stringAt(answer.body, 'status') === IN_PROGRESS) {
    // No rule says how long a business may take.
    if (waited >= timeoutMs)
      throw new Withheld(`The checkout is still ${IN_PROGRESS} after ${timeoutMs} ms. Raise --timeout.`);
    const wait = Math.min(waited + FIRST_WAIT_MS, timeoutMs - waited);
    await testbed.pause(decider, wait);
    waited += wait;
    answer = await assistant.shop(channel, { operation: 'get_checkout', id: stringAt(accepted.body, 'id') });
  }
  return answer;
}
