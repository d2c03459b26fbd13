import { interfacesOf, statedVersions } from '@seamline/protocols/a2a/interfaces';
import { stringAt } from '@seamline/protocols/json';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { serviceOffers } from '@seamline/protocols/ucp/profile';
import type { Swappable } from '../core/parties.ts';
import type { Found } from '../report/model/parts.ts';
import { counted } from '../report/text/terminal.ts';
import { releasesIn } from '../testbed/target/release.ts';
import type { Target } from '../testbed/target/target.ts';

const LONGEST_FACT = 80;

function distinct(entries: readonly unknown[], member: string): string {
  return [...new Set(entries.flatMap((entry) => stringAt(entry, member) ?? []))].join(', ');
}

function ofProfile(profile: unknown, item: string | undefined): string[] {
  const count = Object.keys(capabilitiesIn(profile)).length;
  return [
    `UCP ${releasesIn(profile).join(', ') || 'of no version'}`,
    distinct(serviceOffers(profile), 'transport'),
    count > 0 ? `${count} ${count === 1 ? 'capability' : 'capabilities'}` : '',
    item ? `item ${item}` : '',
  ];
}

function ofPage({ tools, runtime, inTrial }: NonNullable<Target['page']>): string[] {
  return [
    counted(tools.length, 'WebMCP tool'),
    runtime === 'polyfill' ? 'polyfill added by Seamline' : 'native WebMCP forced on',
    inTrial ? 'carries an origin-trial token' : 'no origin-trial token for visitors',
  ];
}

function ofCard(card: unknown): string[] {
  const interfaces = interfacesOf(card);
  const version = statedVersions(card).join(', ');
  return [stringAt(card, 'name') ?? '', `A2A ${version || 'of no version'}`, distinct(interfaces, 'binding')];
}

/** A line for each party, whether it was found or not. */
export function foundAt({ page, agent, checkout, shop, misses }: Target): Found[] {
  const row = (party: Swappable, url: string, facts: string[]): Found => ({
    party,
    url,
    present: true,
    summary: facts.filter((fact) => fact && fact.length <= LONGEST_FACT).join('; '),
  });
  return [
    ...(page ? [row('page', page.url, ofPage(page))] : []),
    ...(agent ? [row('agent', agent.url, ofCard(agent.document))] : []),
    ...(checkout ? [row('checkout', checkout.url, ofProfile(checkout.document, shop.item))] : []),
    ...misses.map(({ party, url, why, shows }) => ({
      party,
      url,
      present: false,
      down: shows === 'down' ? why : undefined,
      summary: `none: it ${why}`,
    })),
  ];
}
