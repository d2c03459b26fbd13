import { at, stringAt } from '@seamline/protocols/json';
import { ucpExtensionIn } from '@seamline/protocols/ucp/a2a-binding';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { SWAPPABLE, type Swappable } from '../../core/parties.ts';
import { type Need, need } from '../../discovery/need.ts';
import { blockedAt, unmetNeeds } from '../../discovery/unmet.ts';
import type { Gap } from '../../report/model/parts.ts';
import { loses } from '../../testbed/target/message-form.ts';
import type { Target } from '../../testbed/target/target.ts';
import { isBundled } from './find.ts';
import type { Scenario, Step } from './load.ts';

/** What the tools of our page need of a business, where a journey can do without them. */
const DISPENSABLE: Record<string, Need[]> = {
  search_products: [need('capability', CAPABILITY.search), need('shop', 'query')],
  get_order: [need('capability', CAPABILITY.order), need('operation', 'get_order')],
};

function hasTool(name: string, target: Target): boolean {
  return target.page ? target.config.tools[name] !== false : !unmetNeeds(DISPENSABLE[name] ?? [], target);
}

/** Our page needs a checkout that it can call, and that the user's agent sells for too. */
function lacksPage(target: Target): boolean {
  const { mocks, page, agent, checkout, config } = target;
  if (!mocks || page || !agent) return false;
  return checkout ? unmetNeeds(['direct'], target) !== undefined : !config.ports.checkout;
}

/** The agent's card lacks a capability that a step needs, or the config's message would not carry all of the step. */
function isBeyondAgent({ written, needs }: Step, { agent, config }: Target): boolean {
  const operation = stringAt(written, 'agent.send');
  if (!agent || operation === undefined) return false;
  const declared = at(ucpExtensionIn(agent.document)?.value, 'params', 'capabilities');
  const undeclared = needs.some(
    (one) => typeof one === 'object' && one.kind === 'capability' && !at(declared, one.name),
  );
  return undeclared || loses(at(config.messages, operation), written.with);
}

/**
 * A scenario goes without the optional steps that the target cannot serve. A bundled journey also goes without the
 * tools that the page lacks, without the wording that only our shop has, and without a page where none can take part.
 */
export function stepsFor(scenario: Scenario, target: Target | undefined): Step[] {
  const steps = scenario.steps.filter(
    ({ written: { onlyIfYours } }) =>
      !Array.isArray(onlyIfYours) || SWAPPABLE.some((party) => target?.[party] && onlyIfYours.includes(party)),
  );
  if (!target) return steps;
  const throughAgent = lacksPage(target) && steps.some(({ kind }) => kind.key === 'agent.send');
  return steps.filter((step) => {
    const {
      kind: { key },
      written,
      file,
      needs,
    } = step;
    if (written.optional && (unmetNeeds(needs, target) || isBeyondAgent(step, target))) return false;
    if (!isBundled(file)) return true;
    if (throughAgent && key.startsWith('page.')) return false;
    if (key === 'page.shows') return !target.page && hasTool('get_order', target);
    return key !== 'page.call' || hasTool(String(written[key]), target);
  });
}

function allNeeds(scenario: Scenario, target: Target): Need[] {
  const steps = stepsFor(scenario, target);
  // Where no page fills the cart, the buyer asks for the item by itself.
  const skipsCart = scenario.steps.some((step) => step.written['page.call'] === 'add_to_cart' && !steps.includes(step));
  return [...scenario.needs, ...steps.flatMap(({ needs }) => needs), ...(skipsCart ? [need('shop', 'item')] : [])];
}

export function partiesOf(scenario: Scenario, target: Target): Swappable[] {
  const needs = allNeeds(scenario, target);
  return SWAPPABLE.filter((party) => needs.includes(party) || (party === 'checkout' && needs.includes('identity')));
}

/** Whether a scenario has to do with the target at all: it needs one of its parties, and none that nobody plays. */
export function involves(scenario: Scenario, target: Target): boolean {
  const parties = partiesOf(scenario, target);
  // Without a card nothing says what else the agent offers, so it is asked only for what UCP's binding promises.
  if (target.cardless && parties.includes('agent') && !allNeeds(scenario, target).includes('ucp-extension'))
    return false;
  if (!target.mocks) return parties.length > 0 && parties.every((party) => target[party] ?? blockedAt(party, target));
  // Our page and agent both front the business, but a probe of them says nothing about it.
  return (target.checkout !== undefined && !scenario.probe) || parties.some((party) => target[party]);
}

/** Why a scenario cannot be played on a target, if it cannot. */
export function gapFor(scenario: Scenario, target: Target): Gap | undefined {
  const { mocks, page, agent, checkout, config, hosts } = target;
  if (mocks && !checkout && !involves(scenario, target)) return undefined;
  const down = hosts.down();
  if (down) return { reason: `${down} has stopped answering.`, offered: true };

  const bundled = isBundled(scenario.file);
  // A journey that went without these would pass with nothing bought.
  const lacked = ['add_to_cart', 'place_order'].find(
    (tool) => !hasTool(tool, target) && scenario.steps.some(({ written }) => written['page.call'] === tool),
  );
  if (bundled && lacked) return { reason: `tools.${lacked} is false. Name the page's tool there.`, offered: true };
  const parties = partiesOf(scenario, target);
  const fronted = mocks && ((parties.includes('page') && !page) || (parties.includes('agent') && !agent));
  const needs = allNeeds(scenario, target);
  if (bundled && scenario.findings.length > 0) needs.unshift('mock');
  if (fronted) needs.push('profile', 'direct', need('capability', CAPABILITY.checkout));
  const gap = unmetNeeds(needs, target);
  if (gap || !bundled || checkout || config.ports.checkout || parties.every((party) => target[party])) return gap;
  const advice = 'Name yours in targets.checkout, or set ports.checkout and point your party at ours.';
  return { reason: `Its parties have to share one checkout. ${advice}`, offered: true };
}
