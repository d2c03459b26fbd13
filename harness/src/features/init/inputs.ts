import { at, isObject, type JsonObject, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { type Meaning, says } from '../../core/meanings.ts';
import type { Role } from './roles.ts';

/** What may fill a member, by the meaning of its name. The first that fits is taken. */
export type Sources = [meanings: Meaning[], value: string][];

export const reference = (path: string): string => `\${${path}}`;

const ADDRESS: Meaning[] = ['postal_code', 'address_locality', 'address_country', 'street_address'];

export const BUYER_SOURCES: Sources = [
  ...(['email', 'first_name', 'last_name'] as const).map((one): Sources[0] => [[one], reference(`shop.buyer.${one}`)]),
  [['phone'], '+12025550123'],
  [['address_region'], reference('shop.address.address_region')],
  ...ADDRESS.map((one): Sources[0] => [[one], reference(`shop.address.${one}`)]),
  [['name'], `${reference('shop.buyer.first_name')} ${reference('shop.buyer.last_name')}`],
];

const SOURCES: Record<Role, Sources> = {
  search_products: [[['query', 'name'], reference('with.query')]],
  add_to_cart: [
    [['quantity'], reference('with.quantity')],
    [['id', 'item', 'name'], reference('with.item')],
  ],
  view_cart: [],
  begin_checkout: BUYER_SOURCES,
  set_delivery: BUYER_SOURCES,
  place_order: BUYER_SOURCES,
  get_order: [[['id', 'order'], reference('with.order_id')]],
};

export function sourceFor(text: string | undefined, sources: Sources): string | undefined {
  return sources.find(([meanings]) => says(text, ...meanings))?.[1];
}

/** The values that a schema itself suggests. */
export function suggested(schema: unknown): unknown[] {
  const values = [at(schema, 'const'), at(schema, 'default'), ...listAt(schema, 'examples'), ...listAt(schema, 'enum')];
  return values.filter((value) => value !== undefined && value !== null);
}

export interface ProposedInput {
  template: JsonObject;
  /** Required parameters that nothing fills. */
  missing: string[];
  /** The parameter that takes the item. */
  item?: { name: string; schema: unknown };
}

/** A `with` for a tool: each parameter from the step or the shop by what its name means, else as its schema suggests. */
export function proposeInput(role: Role, inputSchema: unknown): ProposedInput {
  const proposal: Omit<ProposedInput, 'template'> = { missing: [] };

  function members(schema: unknown): JsonObject {
    const required = listAt(schema, 'required');
    const properties = Object.entries(objectAt(schema, 'properties'));
    const rank = (name: string): number => Number(required.includes(name)) * 2 + Number(says(name, 'id'));
    const used = new Set<unknown>();
    const filled: JsonObject = {};
    for (const [name, property] of properties.sort(([a], [b]) => rank(b) - rank(a))) {
      const value = member(name, property, required.includes(name), used);
      used.add(value);
      if (value !== undefined) filled[name] = value;
      else if (required.includes(name)) proposal.missing.push(name);
    }
    return filled;
  }

  function member(name: string, schema: unknown, required: boolean, used: Set<unknown>): unknown {
    const type = stringAt(schema, 'type');
    const named = sourceFor(name, SOURCES[role]);
    if (type === 'object' || type === 'array') {
      const inner = type === 'array' ? at(schema, 'items') : schema;
      if (!isObject(at(inner, 'properties')) || !(required || named)) return undefined;
      return type === 'array' ? [members(inner)] : members(inner);
    }
    // The one text that a search or an addition cannot do without is the query or the item, whatever it is called.
    const main = required && type === 'string' && !at(schema, 'enum') && /search|add/.test(role);
    const described = required ? sourceFor(stringAt(schema, 'description'), SOURCES[role]) : undefined;
    const source = named ?? described ?? (main ? SOURCES[role].at(-1)?.[1] : undefined);
    const isItem = source === reference('with.item');
    if (source && !used.has(source) && type !== 'boolean' && (isItem || !at(schema, 'enum'))) {
      if (isItem) proposal.item = { name, schema };
      return source;
    }
    return required ? (suggested(schema)[0] ?? (type === 'boolean' || undefined)) : undefined;
  }

  const template = members(inputSchema);
  return { template, ...proposal };
}
