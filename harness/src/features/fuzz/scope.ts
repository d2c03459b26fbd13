import { listAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { createAssistant } from '../../assistant/assistant.ts';
import type { DirectTransport } from '../../core/config/format.ts';
import { SetupError } from '../../core/errors.ts';
import { type Need, need } from '../../discovery/need.ts';
import { itemsOf } from '../../discovery/shop.ts';
import { unmetNeeds } from '../../discovery/unmet.ts';
import type { Gap } from '../../report/model/parts.ts';
import { detailsAt, type Merchant, NOTHING_TO_BUY, plentiful } from '../../testbed/merchant/goods.ts';
import type { TestbedOptions } from '../../testbed/options.ts';
import { UNKNOWN_ITEM } from '../../testbed/sample.ts';
import type { Target } from '../../testbed/target/target.ts';
import { withTestbed } from '../../testbed/testbed.ts';
import { CODES, PRICES } from './price-model.ts';

export type Via = DirectTransport | 'a2a';

/** What each part of a journey needs of a target. */
const NEEDS = {
  rest: ['rest'],
  mcp: ['mcp'],
  a2a: ['interface', 'ucp-extension', 'agent-orders'],
  carts: [need('capability', CAPABILITY.cart)],
  search: [need('capability', CAPABILITY.search)],
  discounts: [need('capability', CAPABILITY.discount), need('shop', 'discountCode')],
  payment: ['orders', need('shop', 'payment.approved')],
  page: [need('tool', 'add_to_cart'), need('tool', 'begin_checkout')],
} satisfies Record<string, Need[]>;

type Part = keyof typeof NEEDS;

/** What journeys can be made of. */
export interface JourneyScope {
  /** All parties are ours, so the price model knows every answer. */
  ours: boolean;
  /** Journeys begin on the page. */
  browser: boolean;
  /** The target is an agent without a checkout, so journeys hold nothing but its own methods. */
  agentAlone?: boolean;
  items: string[];
  codes: string[];
  vias: Via[];
  /** The parts that are left out, and why. */
  gaps: Partial<Record<Part | 'messages', Gap>>;
}

const VIAS: Via[] = ['rest', 'mcp', 'a2a'];
const MOST_ITEMS = 12;
const DISCOUNT_CODE = '${shop.discountCode}';

/** The price model knows the sample shop alone. A team's goods and rates are met as another's business is. */
export function ownScope(browser: boolean, merchant?: Merchant): JourneyScope {
  const scope = { ours: true, browser, items: Object.keys(PRICES), codes: CODES, vias: VIAS, gaps: {} };
  if (!merchant?.changed.length) return scope;
  const items = plentiful(merchant.shop.products).flatMap(({ id, terms }) => (terms || id.includes('${') ? [] : id));
  if (items.length === 0) throw new SetupError(NOTHING_TO_BUY);
  return { ...scope, ours: false, items: items.slice(0, MOST_ITEMS), codes: [DISCOUNT_CODE] };
}

/** Further items that the catalog has in stock. */
async function itemsInStock(
  target: Target,
  options: Pick<TestbedOptions, 'catalogue' | 'timeoutMs' | 'merchant'>,
): Promise<string[]> {
  if (unmetNeeds([need('capability', CAPABILITY.search), need('shop', 'broadQuery')], target)) return [];
  return withTestbed({ ...options, target }, async (testbed) => {
    const { channels, transport } = createAssistant(testbed);
    const search = channels[await transport()];
    const { body } = await search({ operation: 'search_catalog', body: { query: target.shop.broadQuery } });
    return itemsOf(listAt(body, 'products'))
      .flatMap(({ id, soldOut }) => (soldOut || id.includes('${') ? [] : id))
      .sort();
  });
}

function agentScope(target: Target): JourneyScope {
  const bar = unmetNeeds(['interface'], target);
  if (bar) throw new SetupError(`No journey can be played. ${bar.reason}`);
  const messages = unmetNeeds(['message'], target);
  const gaps = messages ? { messages } : {};
  return { ours: false, browser: false, agentAlone: true, items: [UNKNOWN_ITEM], codes: [], vias: ['a2a'], gaps };
}

/** What a target offers and the user permits. */
export async function scopeAt(
  target: Target,
  browser: boolean,
  options: Pick<TestbedOptions, 'catalogue' | 'timeoutMs' | 'merchant'>,
): Promise<JourneyScope> {
  const { checkout, agent, page, config } = target;
  const shop = detailsAt(target, options.merchant);
  if (!checkout && !config.ports.checkout) {
    if (agent && !page && !browser) return agentScope(target);
    const advice = 'Name yours with --checkout, or set ports.checkout and point your party at ours.';
    throw new SetupError(`The parties of a journey have to share one checkout. ${advice}`);
  }
  // Our own page and agent reach the business over REST.
  const fronted: Record<string, boolean> = { a2a: !agent, page: !page };
  const gaps: JourneyScope['gaps'] = Object.fromEntries(
    Object.entries(NEEDS).flatMap(([part, needs]) => {
      const gap =
        (part !== 'page' || browser) && unmetNeeds([...needs, ...(fronted[part] ? (['rest'] as const) : [])], target);
      return gap ? [[part, gap]] : [];
    }),
  );
  const bar =
    unmetNeeds(['profile', 'direct', need('capability', CAPABILITY.checkout), need('shop', 'item')], target) ??
    gaps.page;
  if (bar) throw new SetupError(`No journey can be played. ${bar.reason}`);
  const items = [...new Set([shop.item ?? [], await itemsInStock(target, options)].flat())].slice(0, MOST_ITEMS);
  const codes = gaps.discounts ? [] : [DISCOUNT_CODE];
  return { ours: false, browser, items, codes, vias: VIAS.filter((via) => !gaps[via]), gaps };
}

/** With one way to call the business. The agent stays. */
export function keptTo(scope: JourneyScope, transport: DirectTransport): JourneyScope {
  const gap = scope.gaps[transport];
  if (gap) throw new SetupError(gap.reason);
  return { ...scope, vias: scope.vias.filter((via) => via === transport || via === 'a2a') };
}
