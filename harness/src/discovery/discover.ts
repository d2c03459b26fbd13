import { CARD_PATH } from '@seamline/protocols/a2a/names';
import type { HttpResponse } from '@seamline/protocols/http';
import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import type { BrowserPool } from '../assistant/browser/pool.ts';
import type { Catalogue } from '../core/check/catalogue.ts';
import type { Config } from '../core/config/format.ts';
import { DEFAULT_TIMEOUT_MS } from '../core/deadline.ts';
import { SetupError, UsageError } from '../core/errors.ts';
import { SWAPPABLE, type Swappable } from '../core/parties.ts';
import { reachOf } from '../net/address.ts';
import { createHosts } from '../net/hosts.ts';
import { openNetwork } from '../net/network.ts';
import { columns, indent } from '../report/text/terminal.ts';
import { agreedProfile } from '../testbed/target/release.ts';
import { foreignParties, type Miss, type Target } from '../testbed/target/target.ts';
import { directTransport } from '../testbed/target/transport.ts';
import { impliedCard } from './cardless-agent.ts';
import { findCard, findProfile } from './documents.ts';
import { hostedProfile } from './hosted-profile.ts';
import { findPage } from './page.ts';
import { learnShop, shopOf } from './shop.ts';

export interface DiscoverySettings {
  catalogue: Catalogue;
  browser: BrowserPool;
  timeoutMs?: number;
  /** Looks for this party alone. */
  as?: Swappable;
  /** Parties that the config may name although they are no longer there. */
  mayBeGone?: readonly Swappable[];
  /** The arguments that name the target on a command line. */
  args?: string[];
}

type Places = Partial<Record<Swappable, string>>;

function hiddenTools({ before }: Config): string {
  const gate =
    before.length > 0
      ? 'The steps under "before" were taken. If they sign in, check the name and the password.'
      : 'If they wait for a cookie banner or a sign-in, put the steps under "before" in the config.';
  return `If the tools are on another route, give its URL. ${gate}`;
}

function nothingAt(heading: string, misses: readonly Miss[], config: Config): SetupError {
  const cardless = misses.some(
    ({ url, why }) => url.endsWith(CARD_PATH) && /^(redirects to .*, which )?answered/.test(why),
  );
  const hints = [
    ...(cardless ? ["If an agent's card is at a path of its own, give the URL of the card."] : []),
    ...(misses.some(({ shows }) => shows === 'no tools') ? [hiddenTools(config)] : []),
  ];
  return new SetupError([heading, ...indent(columns(misses.map(({ url, why }) => [url, why]))), ...hints].join('\n'));
}

/** Looks for each party at its place. Only those in `required` have to be there. */
async function discover(
  places: Places,
  required: Places,
  config: Config,
  mocks: boolean,
  settings: DiscoverySettings,
): Promise<Target> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, args = [], mayBeGone = [] } = settings;
  const named = [
    ...Object.keys(config.headers),
    config.assistant.profileUrl ?? [],
    config.assistant.publicUrl ?? [],
  ].flat();
  const reach = await reachOf(Object.values(places), named);
  const shop = shopOf(config, mocks && !places.checkout);
  const fetched = new Map<string, HttpResponse>();
  let target: Target = { config, mocks, reach, args, shop, misses: [], fetched, hosts: createHosts() };
  const network = openNetwork(() => false, timeoutMs, target);
  const send = directTransport(target, network.send, fetched);
  const missed = new Map<Swappable, Miss[]>();
  function keep<Found extends object>(party: Swappable, found: Found | Miss[]): Found | undefined {
    if (!Array.isArray(found)) return found;
    missed.set(party, [...(missed.get(party) ?? []), ...found]);
    return undefined;
  }

  try {
    const [checkout, agent, page] = await Promise.all([
      places.checkout && findProfile(places.checkout, send),
      places.agent && findCard(places.agent, send),
      places.page && findPage(places.page, send, target, { ...settings, timeoutMs }),
    ]);
    if (checkout) target = { ...target, checkout: keep('checkout', checkout) };
    if (page) target = { ...target, page: keep('page', page) };
    if (agent) target = { ...target, agent: keep('agent', agent) };
    if (target.checkout || target.agent) target = { ...target, hosted: await hostedProfile(config.assistant, send) };
    if (target.checkout) target = { ...target, agreed: await agreedProfile(target, send) };
    // The agent that a business names is the one that its customers meet.
    // Our own agent stands in for it, unless the business can be reached in no other way.
    const wanted = mocks ? !endpointOf(target.agreed, 'rest') && !endpointOf(target.agreed, 'mcp') : places.agent;
    const linked = wanted && !required.agent && endpointOf(target.checkout?.document, 'a2a');
    if (linked && linked !== target.agent?.url) {
      missed.delete('agent');
      const card = keep('agent', await findCard(linked, send, true));
      target = { ...target, deadLink: !card, agent: card ?? target.agent };
      const implied = !target.agent && (await impliedCard(linked, target.agreed, send));
      if (implied) target = { ...target, cardless: true, agent: { url: linked, document: implied, via: [] } };
    }
  } finally {
    await network.close();
  }

  const absent = SWAPPABLE.find((party) => required[party] && !target[party] && !mayBeGone.includes(party));
  if (absent) throw nothingAt(`Found no ${absent} at ${required[absent]}.`, missed.get(absent) ?? [], config);
  if (foreignParties(target).length === 0)
    throw nothingAt('Found no UCP profile, Agent Card or page with WebMCP tools.', [...missed.values()].flat(), config);
  const misses = [...missed].flatMap(([party, own]) => (target[party] ? [] : own.map((miss) => ({ ...miss, party }))));

  return target.checkout ? learnShop({ ...target, misses }, timeoutMs, settings.catalogue) : { ...target, misses };
}

/** All that a URL offers, together with the parties that the config names beside it. No mock plays the rest. */
export function discoverOrigin(url: string | undefined, config: Config, settings: DiscoverySettings): Promise<Target> {
  if (!url && Object.keys(config.targets).length === 0)
    throw new UsageError('Give a URL, or name targets in the config.');
  const { pathname, origin } = new URL(url ?? 'about:blank');
  const isDocument =
    [PROFILE_PATH, CARD_PATH].some((path) => pathname.replace(/\/$/, '').endsWith(path)) || pathname.endsWith('.json');
  // A config that is about other hosts says nothing of this one.
  const related = !url || Object.values(config.targets).some((one) => new URL(one).origin === origin);
  const wanted = (places: Places): Places =>
    Object.fromEntries(Object.entries(places).filter(([party]) => (settings.as ?? party) === party));
  const named = wanted(related ? config.targets : {});
  const here = url ? wanted({ checkout: url, agent: url, page: isDocument ? origin : url }) : {};
  const places = settings.as ? { ...named, ...here } : { ...here, ...named };
  return discover(places, settings.as ? places : named, config, false, settings);
}

/** The parties that the config swaps in, with our mocks playing the rest. Undefined if it names none. */
export async function discoverTargets(config: Config, settings: DiscoverySettings): Promise<Target | undefined> {
  const { targets } = config;
  if (Object.keys(targets).length === 0) return undefined;
  // An agent that is not pointed at our checkout sells for a business of its own, whose profile may lie beside its card.
  const beside = targets.agent &&
    !targets.page &&
    !config.ports.checkout && { checkout: new URL(targets.agent).origin };
  return discover({ ...beside, ...targets }, targets, config, true, settings);
}
