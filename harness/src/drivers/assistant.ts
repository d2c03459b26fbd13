import type { Safeguard } from '../faults/fault.ts';
import type { Testbed } from '../testbed/testbed.ts';
import { a2aChannel } from './a2a-channel.ts';
import type { Channel } from './channel.ts';
import { createDiscovery, type Discovery } from './discovery.ts';
import { restChannel } from './rest-channel.ts';
import { createShopper, type Shopper } from './shopper.ts';

/** The buyer's agent, as far as it speaks HTTP. */
export interface Assistant {
  discovery: Discovery;
  channels: Record<'rest' | 'a2a', Channel>;
  shop: Shopper;
}

export function createAssistant(testbed: Testbed): Assistant {
  function heeds(safeguard: Safeguard): boolean {
    const fault = testbed.faults.find(({ skips }) => skips?.includes(safeguard));
    if (fault) testbed.injections.push({ fault: fault.id });
    return !fault;
  }
  const discovery = createDiscovery(testbed, heeds);
  const channels = { rest: restChannel(testbed, discovery), a2a: a2aChannel(testbed, discovery) };
  return { discovery, channels, shop: createShopper(testbed, heeds) };
}
