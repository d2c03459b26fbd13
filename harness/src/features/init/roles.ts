import { objectAt } from '@seamline/protocols/json';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import { says } from '../../core/meanings.ts';

/** What a tool does in a purchase. All but `view_cart` are steps of the bundled journeys. */
export type Role =
  'search_products' | 'add_to_cart' | 'view_cart' | 'begin_checkout' | 'set_delivery' | 'place_order' | 'get_order';

function parameters({ inputSchema }: Tool): string[] {
  return Object.keys(objectAt(inputSchema, 'properties'));
}

function roleIn(text: string, tool: Tool): Role | 'other' | undefined {
  const reads = tool.hints.readOnly === true || says(text, 'view');
  const about = says(text, 'cart', 'order', 'checkout');
  if (says(text, 'set') && says(text, 'delivery', 'street_address') && !says(text, 'commit')) return 'set_delivery';
  if (says(text, 'undo', 'aside')) return 'other';
  if (says(text, 'add') && (about || says(text, 'item')) && !tool.hints.readOnly) return 'add_to_cart';
  if (says(text, 'begin') && says(text, 'checkout', 'order') && !says(text, 'commit')) return 'begin_checkout';
  if (says(text, 'order') && (reads || says(text, 'status', 'search'))) return 'get_order';
  if (says(text, 'checkout', 'order')) return reads ? 'other' : 'place_order';
  if (says(text, 'cart')) return reads || parameters(tool).length === 0 ? 'view_cart' : 'add_to_cart';
  if (says(text, 'search', 'list')) return 'search_products';
  if (says(text, 'delivery', 'street_address') && !reads) return 'set_delivery';
  return says(text, 'view', 'begin', 'set') ? 'other' : undefined;
}

/** The name decides. Only where it says nothing does the description's first sentence. */
export function roleOf(tool: Tool): Role | 'other' | undefined {
  return roleIn(tool.name, tool) ?? roleIn(tool.description.split(/[.。]\s/)[0] ?? '', tool);
}

/** The tools that may play a role, the likeliest first. */
export function toolsFor(role: Role, tools: readonly Tool[]): Tool[] {
  const fit = (tool: Tool): number =>
    Number(tool.name === role) * 4 +
    Number(roleIn(tool.name, tool) === role) * 2 +
    Number(says(tool.name, role === 'place_order' ? 'commit' : role === 'search_products' ? 'search' : 'cart'));
  return tools.filter((tool) => roleOf(tool) === role).sort((a, b) => fit(b) - fit(a));
}

/** Whether anything about a tool hints that a call could place an order. `init` calls no such tool, whatever is allowed. */
export function mayOrder(tool: Tool): boolean {
  const { name, description, hints, kind } = tool;
  const asksWho = parameters(tool).some((one) => says(one, 'email', 'street_address', 'payment'));
  if (hints.consequential || kind === 'form' || asksWho || says(name, 'order', 'checkout')) return true;
  return !hints.readOnly && says(description, 'order', 'checkout');
}
