import { declares, interfacesOf, spokenInterfaces } from '@seamline/protocols/a2a/interfaces';
import { at, stringAt } from '@seamline/protocols/json';
import { gatesIn, providersIn } from '@seamline/protocols/oauth/scopes';
import { ucpExtensionIn } from '@seamline/protocols/ucp/a2a-binding';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { endpointOf, serviceOffers } from '@seamline/protocols/ucp/profile';
import { BASE_RELEASE, releaseOf } from '@seamline/protocols/ucp/releases/index';
import { nameIn } from '@seamline/protocols/ucp/releases/release';
import { vendorExtensions } from '@seamline/protocols/ucp/vendor';
import { takesTokens } from '../checks/a2a/callers.ts';
import { CREDENTIAL_HEADER } from '../core/check/credentials.ts';
import type { Swappable } from '../core/parties.ts';
import type { Gap } from '../report/model/parts.ts';
import { ASK, toolRefusal } from '../testbed/target/permissions.ts';
import { canCallBack, NO_PROFILE, profileProblem } from '../testbed/target/profile-access.ts';
import { releasesIn } from '../testbed/target/release.ts';
import type { Target } from '../testbed/target/target.ts';
import { type NamedNeed, type Need, need } from './need.ts';

const lacking = (reason: string): Gap => ({ reason, offered: false });
const locked = (reason: string): Gap => ({ reason, offered: true });

const ASK_TOKENS = 'Set buyers in the config: two test buyers, each with a token.';

function cardGap(card: unknown, offered: boolean, reason: string): Gap | false {
  // A card that cannot be read does not say what its agent lacks.
  if (interfacesOf(card).length === 0) return locked('The card names no interface.');
  return !offered && lacking(reason);
}

/** Without a business at which buyers can sign in, their tokens have to be in the config. */
function tokensGap(target: Target): Gap | false {
  const { agent, checkout, mocks, config, shop } = target;
  if (!agent || (checkout ? !gapOf('identity', target) : mocks && config.ports.checkout)) return false;
  const given = Object.values(shop.buyers ?? {}).every((buyer) => 'token' in buyer);
  return (
    cardGap(agent.document, takesTokens(agent.document), 'The card has no scheme for a token.') ||
    (!given && locked(ASK_TOKENS))
  );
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

function namedGap({ kind, name }: NamedNeed, target: Target): Gap | false | undefined {
  const { config, page, checkout, agreed, shop } = target;
  const release = releaseOf(agreed) ?? BASE_RELEASE;
  const inProfile = (offered: unknown, reason: string): Gap | false | undefined =>
    checkout && !offered && lacking(reason);
  switch (kind) {
    case 'capability':
      return inProfile(at(capabilitiesIn(agreed), nameIn(release, name)), `The profile does not offer ${name}.`);
    case 'operation':
      return inProfile(
        release.operations.some((one) => one === name),
        `Release ${release.version} has no ${name}.`,
      );
    case 'gate':
      return inProfile(gatesIn(agreed).includes(name), `The profile does not gate ${name}.`);
    case 'release':
      return checkout && releaseGap(name, target);
    case 'tool':
      if (name === 'place_order' && !page && checkout)
        return unmetNeeds(['orders', need('shop', 'payment.approved')], target);
      return page && !config.allow.orders && toolGap(name, target);
    case 'hook':
      if (!checkout) return gapOf('mock', target);
      return (
        !at(config.hooks, name) && lacking(`Only a sandbox can do this on request. Name its hook in hooks.${name}.`)
      );
    case 'shop':
      if (name === 'message') return gapOf('message', target);
      return at(shop, ...name.split('.')) === undefined && locked(`Set shop.${name} in the config.`);
    case 'token':
      return at(shop.buyers, ...name.split('.')) === undefined && locked(ASK_TOKENS);
    case 'password':
      return (
        at(shop.buyers, name, 'password') === undefined &&
        locked('Set buyers in the config, with a username and password for the first.')
      );
  }
}

function gapOf(wanted: Need, target: Target): Gap | false | undefined {
  if (typeof wanted === 'object') return namedGap(wanted, target);
  const { config, page, agent, checkout, agreed, mocks, reach } = target;
  const card = agent?.document;
  switch (wanted) {
    case 'page':
    case 'agent':
    case 'checkout': {
      const blocked = blockedAt(wanted, target);
      if (blocked) return locked(blocked);
      return !mocks && !target[wanted] && lacking(`No ${wanted} was found. Name it in targets.${wanted}.`);
    }
    case 'rest':
    case 'mcp':
    case 'a2a':
    case 'embedded': {
      const offered = serviceOffers(agreed).some(({ transport }) => transport === wanted);
      return checkout && !offered && lacking(`The profile offers no ${wanted} transport.`);
    }
    case 'https':
      return (
        checkout && !endpointOf(agreed, 'rest')?.startsWith('https:') && lacking('The REST endpoint is not HTTPS.')
      );
    case 'vendor-extension':
      return checkout && vendorExtensions(agreed).length === 0 && lacking("The profile offers no vendor's extension.");
    case 'identity-providers':
      return checkout && providersIn(agreed).length === 0 && lacking('The profile lists no identity provider.');
    case 'streaming':
    case 'pushNotifications':
    case 'extendedAgentCard':
      return agent && cardGap(card, declares(card, wanted), `The card does not declare ${wanted}.`);
    case 'ucp-extension':
      return agent && cardGap(card, Boolean(ucpExtensionIn(card)), 'The card does not declare the UCP extension.');
    case 'JSONRPC':
    case 'HTTP+JSON': {
      const offered = interfacesOf(card).some(({ binding }) => binding === wanted);
      return agent && cardGap(card, offered, `The card offers no ${wanted} interface.`);
    }
    case 'interface':
      return agent && spokenInterfaces(card).length === 0 && lacking('The card offers neither JSONRPC nor HTTP+JSON.');
    case 'mock':
      return lacking("It rests on the ways of Seamline's own shop.");
    case 'own-checkout':
      return (
        (checkout || !mocks || !config.ports.checkout) &&
        lacking(`Its "shop" key sets up Seamline's own checkout, which is not in use here.`)
      );
    case 'handover':
      return checkout && !page && lacking("It goes on at the business's continue_url. Name that shop in targets.page.");
    case 'direct':
      return gapOf('mcp', target) && gapOf('rest', target);
    case 'clock':
      return !config.hooks.clock && lacking("Only a sandbox's clock can be moved. Name its hook in hooks.clock.");
    case 'credential': {
      const names = Object.keys(config.headers[URL.parse(checkout?.url ?? '')?.origin ?? ''] ?? {});
      const keyed = names.some((name) => CREDENTIAL_HEADER.test(name.toLowerCase()));
      return !keyed && lacking('The config has no key or token for the business under "headers".');
    }
    case 'identity':
      return gapOf(need('capability', 'dev.ucp.common.identity_linking'), target);
    case 'tokens':
      return tokensGap(target);
    case 'orders':
      return !config.allow.orders && locked(ASK.orders);
    case 'agent-orders':
      return agent && !config.allow.orders && locked(ASK.agentOrders);
    case 'agent-limits':
      return agent && !config.agent.limits && lacking('The config states no agent.limits.');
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
export function unmetNeeds(needs: readonly Need[], target: Target): Gap | undefined {
  const gaps = needs.flatMap((one) => gapOf(one, target) || []);
  const reasons = new Set(gaps.map(({ reason }) => reason));
  const decisive = gaps.find(({ offered }) => !offered) ?? gaps.find(({ reason }) => reason === NO_PROFILE);
  return decisive ?? (gaps.length > 0 ? locked([...reasons].sort().join(' ')) : undefined);
}
