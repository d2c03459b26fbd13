import { stringAt } from '@seamline/protocols/json';
import type { Parties } from '../../testbed/parts.ts';
import type { Discovery } from '../discovery.ts';
import type { Channel } from './channel.ts';

/**
 * Makes a channel speak the agreed release: a request in the base release's shape goes out in that one's.
 * Answers stay as they came. So does a deliberate request of a scenario that pins its release.
 */
export function inRelease({ preference }: Parties, discovery: Discovery): (channel: Channel) => Channel {
  // 2026-01-11 has the platform state a currency before it has seen a price.
  let currency: string | undefined;
  return (channel) => async (asked, options) => {
    const { release } = await discovery.agreement();
    const wished = stringAt(asked.body, 'context', 'currency') ?? currency;
    const body = options?.deliberate && preference.pinned ? asked.body : release.writeRequest(asked, wished);
    const answer = await channel({ ...asked, body }, options);
    currency = stringAt(answer.body, 'currency') ?? currency;
    return answer;
  };
}
