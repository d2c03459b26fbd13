import type { Direction } from '@seamline/protocols/ucp/model/schemas';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { OPERATIONS, type Operation } from '@seamline/protocols/ucp/operations';
import { type Official, officialSet } from './official.ts';

const CATALOG: Partial<Record<Operation, string>> = {
  search_catalog: 'shopping/catalog_search.json#/$defs/search',
  lookup_catalog: 'shopping/catalog_lookup.json#/$defs/lookup',
  get_product: 'shopping/catalog_lookup.json#/$defs/get_product',
};

export function officialProfile(release: string, owner: 'business' | 'platform'): Official {
  const set = officialSet(release, 'response', 'read');
  return { set, references: [`${set.base}discovery/profile.json#/$defs/${owner}_profile`] };
}

export function officialEnvelope(release: string): Official {
  const set = officialSet(release, 'response', 'read');
  return { set, references: [`${set.base}shopping/types/error_response.json`] };
}

/** An operation's root schema, with what each of the given capabilities adds to it. */
export function officialBody(
  release: string,
  operation: Operation,
  direction: Direction,
  capabilities: readonly string[],
): Official {
  const { resource, capability } = OPERATIONS[operation];
  const [verb = ''] = operation.split('_');
  const set = officialSet(release, direction, direction === 'response' ? 'read' : verb);
  const catalog = CATALOG[operation];
  if (catalog) return { set, references: [`${set.base}${catalog}_${direction}`] };
  const extensions = capabilities
    .map((name) => `${set.base}shopping/${name.split('.').at(-1)}.json#/$defs/${capability}`)
    .filter((reference) => set.lookup(reference));
  // `cart_id` is defined under a name that composition by capability never reaches.
  if (operation === 'create_checkout' && direction === 'request' && capabilities.includes(CAPABILITY.cart)) {
    extensions.push(`${set.base}shopping/cart.json#/$defs/checkout`);
  }
  return { set, references: [`${set.base}shopping/${resource}.json`, ...extensions] };
}
