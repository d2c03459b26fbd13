import { endpointOf } from '@seamline/protocols/ucp/profile';
import type { PageDriver } from '../../assistant/page/driver.ts';
import { DEFAULT_TIMEOUT_MS } from '../../core/deadline.ts';
import { SetupError } from '../../core/errors.ts';
import { SWAPPABLE, type Swappable } from '../../core/parties.ts';
import { findCard, shownBy } from '../../discovery/documents.ts';
import { openNetwork } from '../../net/network.ts';
import type { Miss, Target } from '../../testbed/target/target.ts';
import { directTransport } from '../../testbed/target/transport.ts';
import type { Lock } from './lock.ts';

const PARTS = { checkout: 'profile', agent: 'card', page: 'tools' } as const satisfies Record<Swappable, keyof Lock>;

export function partiesIn(lock?: Lock): Swappable[] {
  return SWAPPABLE.filter((party) => lock?.[PARTS[party]] !== undefined);
}

function outage(party: Swappable, { url, why }: Miss, locked: boolean): SetupError {
  const otherwise = locked
    ? `If the ${party} is gone for good, delete "${PARTS[party]}" from the lock file.`
    : `If there is no ${party}, name the other parties under "targets" in the config and give no URL.`;
  return new SetupError(
    `Cannot read the ${party}'s ${PARTS[party]}: ${url} ${why}.\nNothing was compared or locked. Try again when it answers. ${otherwise}`,
  );
}

/** Discovery falls back on another card if the one that the profile names is not there. */
async function linkMisses(target: Target, timeoutMs: number): Promise<Miss[]> {
  const link = target.deadLink && endpointOf(target.checkout?.document, 'a2a');
  if (!link) return [];
  const network = openNetwork(() => false, timeoutMs, target);
  const found = await findCard(link, directTransport(target, network.send), true).finally(network.close);
  return Array.isArray(found) ? found.filter(({ shows }) => shows === 'down') : [];
}

/** Throws if a party is down. One that is locked counts as gone only if an answer shows that. */
export async function requireUp(target: Target, earlier?: Lock, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<void> {
  for (const party of SWAPPABLE) {
    const locked = partiesIn(earlier).includes(party);
    if (earlier && !locked) continue;
    const misses = [
      ...target.misses.filter((miss) => miss.party === party),
      ...(party === 'agent' && target.agent ? await linkMisses(target, timeoutMs) : []),
    ];
    const doubtful = misses.find(({ shows }) => shows === 'down' || (locked && !shows));
    if (doubtful) throw outage(party, doubtful, locked);
  }
}

/** The document, and what it has loaded from its own origin, which may be the script that registers the tools. */
function loadsInPage(): { url: string; status: number; isDocument: boolean }[] {
  return performance
    .getEntries()
    .filter((entry) => entry instanceof PerformanceResourceTiming)
    .filter(({ name, initiatorType }) => initiatorType !== 'img' && name.startsWith(`${location.origin}/`))
    .map(({ name, responseStatus, entryType }) => ({
      url: name.split('?')[0] ?? name,
      status: responseStatus,
      isDocument: entryType === 'navigation',
    }));
}

/** Throws if the open route may lack tools only because it did not load. `lacking`: it lacks some that are locked. */
export async function requireLoaded(driver: PageDriver, lacking: boolean): Promise<void> {
  for (const { url, status, isDocument } of await driver.byHand((page) => page.evaluate(loadsInPage))) {
    const barred = lacking && isDocument && [401, 403].includes(status);
    if (barred || (shownBy(status) === 'down' && (isDocument || lacking)))
      throw outage('page', { url, why: `answered ${status}` }, true);
  }
}
