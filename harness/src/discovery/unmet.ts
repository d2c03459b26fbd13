import { declares, interfacesOf, spokenInterfaces } from '@seamline/protocols/a2a/interfaces';
import { at, stringAt } from '@seamline/protocols/json';
import { gatesIn } from '@seamline/protocols/oauth/scopes';
import { ucpExtensionIn } from '@seamline/protocols/ucp/a2a-binding';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { endpointOf, serviceOffers } from '@seamline/protocols/ucp/profile';
import { BASE_RELEASE, releaseOf } from '@seamline/protocols/ucp/releases/index';
import { nameIn } from '@seamline/protocols/ucp/releases/release';
import { vendorExtensions } from '@seamline/protocols/ucp/vendor';
import { SWAPPABLE, type Swappable } from '../core/parties.ts';
import type { Gap } from '../report/model/parts.ts';
import { ASK, toolRefusal } from '../testbed/target/permissions.ts';
import { canCallBack, NO_PROFILE, profileProblem } from '../testbed/target/profile-access.ts';
import { releasesIn } from '../testbed/target/release.ts';
import type { Target } from '../testbed/target/target.ts';

const lacking = (reason: string): Gap => ({ reason, offered: false });
const locked = (reason: string): Gap => ({ reason, offered: true });

const CARD_NEEDS = ['streaming', 'pushNotifications', 'extendedAgentCard', 'ucp-extension', 'JSONRPC', 'HTTP+JSON'];

function cardGap(need: string, card: unknown): Gap | false {
  // A card that cannot be read does not say what its agent lacks.
  if (interfacesOf(card).length === 0 && CARD_NEEDS.includes(need)) return locked('The card names no interface.');
  if (need === 'streaming' || need === 'pushNotifications' || need === 'extendedAgentCard')
    return !declares(card, need) && lacking(`The card does not declare ${need}.`);
  if (need === 'ucp-extension') return !ucpExtensionIn(card) && lacking('The card does not declare the UCP extension.');
  if (need === 'interface')
    return spokenInterfaces(card).length === 0 && lacking('The card offers neither JSONRPC nor HTTP+JSON.');
  if (need !== 'JSONRPC' && need !== 'HTTP+JSON') return false;
  const offered = interfacesOf(card).some(({ binding }) => binding === need);
  return !offered && lacking(`The card offers no ${need} interface.`);
}

function profileGap(need: string, profile: unknown): Gap | false {
  if (['rest', 'mcp', 'a2a', 'embedded'].includes(need)) {
    const offered = serviceOffers(profile).some(({ transport }) => transport === need);
    return !offered && lacking(`The profile offers no ${need} transport.`);
  }
  if (need === 'https')
    return !endpointOf(profile, 'rest')?.startsWith('https:') && lacking('The REST endpoint is not HTTPS.');
  if (need === 'vendor-extension')
    return vendorExtensions(profile).length === 0 && lacking("The profile offers no vendor's extension.");
  if (need.startsWith('gate:')) {
    const scope = need.slice('gate:'.length);
    return !gatesIn(profile).includes(scope) && lacking(`The profile does not gate ${scope}.`);
  }
  const release = releaseOf(profile) ?? BASE_RELEASE;
  if (need.startsWith('operation:')) {
    const known = release.operations.some((operation) => `operation:${operation}` === need);
    return !known && lacking(`Release ${release.version} has no ${need.slice('operation:'.length)}.`);
  }
  if (!need.includes('.') || /^(shop\.|tool:)/.test(need)) return false;
  return !at(capabilitiesIn(profile), nameIn(release, need)) && lacking(`The profile does not offer ${need}.`);
}

function releaseGap(version: string, { config, checkout }: Target): Gap | false {
  const { release: chosen = version } = config.assistant;
  if (chosen !== version) return lacking(`It is in release ${version}, and ${chosen} was chosen.`);
  return (
    !releasesIn(checkout?.document).includes(version) && lacking(`The business does not serve release ${version}.`)
  );
}

/** Why a party that is named, or whose place is down, cannot be tested. */
export function blockedAt(party: Swappable, target: Target): string | undefined {
  if (target.mocks || target[party]) return undefined;
  const miss = target.misses.find(
    (one) => one.party === party && (one.shows === 'down' || (party === 'agent' && target.deadLink)),
  );
  return miss && `${miss.url} ${miss.why}, so the ${party} could not be tested.`;
}

function gapOf(need: string, target: Target): Gap | false | undefined {
  const { config, page, agent, checkout, mocks, shop, reach } = target;
  const party = SWAPPABLE.find((one) => one === need);
  const blocked = party && blockedAt(party, target);
  if (blocked) return locked(blocked);
  if (party) return !mocks && !target[party] && lacking(`No ${party} was found. Name it in targets.${party}.`);
  if (need === 'tool:place_order' && !page && checkout) return unmetNeeds(['orders', 'shop.payment.approved'], target);
  if (need.startsWith('tool:')) return page && !config.allow.orders && toolGap(need.slice(5), target);
  if (need === 'shop.message') return gapOf('message', target);
  if (need.startsWith('shop.buyers.')) {
    const what = need.endsWith('.password') ? 'a username and password for the first' : 'a token for each of two';
    return at({ shop }, ...need.split('.')) === undefined && locked(`Set buyers in the config, with ${what}.`);
  }
  if (need.startsWith('shop.'))
    return at({ shop }, ...need.split('.')) === undefined && locked(`Set ${need} in the config.`);
  if (need.startsWith('hook:')) {
    const name = need.slice('hook:'.length);
    if (!checkout) return gapOf('mock', target);
    return !at(config.hooks, name) && lacking(`Only a sandbox can do this on request. Name its hook in hooks.${name}.`);
  }
  if (need.startsWith('release:')) return checkout && releaseGap(need.slice('release:'.length), target);
  switch (need) {
    case 'mock':
      return lacking("It rests on the ways of Seamline's own shop.");
    case 'own-checkout':
      return (checkout || !mocks || !config.ports.checkout) && gapOf('mock', target);
    case 'handover':
      return checkout && !page && lacking("It goes on at the business's continue_url. Name that shop in targets.page.");
    case 'direct':
      return gapOf('mcp', target) && gapOf('rest', target);
    case 'clock':
      return lacking("Only the clock of Seamline's own parties can be moved.");
    case 'identity':
      return gapOf('dev.ucp.common.identity_linking', target);
    case 'orders':
      return !config.allow.orders && locked(ASK.orders);
    case 'agent-orders':
      return agent && !config.allow.orders && locked(ASK.agentOrders);
    case 'message':
      return agent && !config.allow.orders && !config.allow.message && locked(ASK.message);
    case 'profile':
      return profileProblem(target) ? locked(NO_PROFILE) : !!target.barred && locked(target.barred);
    case 'frame':
      return (
        reach.zone !== 'loopback' &&
        lacking('The host page is on this machine, so only a local checkout can be framed.')
      );
    case 'loopback':
      return reach.zone !== 'loopback' && lacking('The target has to be on this machine.');
    case 'callback':
      return (
        !canCallBack(target) &&
        locked('The target has to call this machine. Open a tunnel, and set assistant.publicUrl.')
      );
    default:
      return (agent && cardGap(need, agent.document)) || (checkout && profileGap(need, target.agreed));
  }
}

/** A tool that the first page does not offer may still appear on another route, so only a known one can be a gap. */
function toolGap(step: string, { config, page }: Target): Gap | undefined {
  const mapping = config.tools[step];
  const name = stringAt(mapping, 'tool') ?? step;
  const tool = page?.tools.find((one) => one.name === name);
  const refusal = tool && toolRefusal(tool, config.allow);
  return refusal ? locked(refusal) : undefined;
}

/** What keeps a target from serving these needs: what it lacks, or else all that the config has to unlock. */
export function unmetNeeds(needs: readonly string[], target: Target): Gap | undefined {
  const gaps = needs.flatMap((need) => gapOf(need, target) || []);
  const reasons = new Set(gaps.map(({ reason }) => reason));
  const decisive = gaps.find(({ offered }) => !offered) ?? gaps.find(({ reason }) => reason === NO_PROFILE);
  return decisive ?? (gaps.length > 0 ? locked([...reasons].join(' ')) : undefined);
}
