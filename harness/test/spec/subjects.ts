import type { Direction } from '@seamline/protocols/ucp/model/schemas';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { OPERATIONS, type Operation } from '@seamline/protocols/ucp/operations';
import { type Official, officialSet, type SchemaSet } from './official.ts';

const CATALOG: Partial<Record<Operation, string>> = {
  search_catalog: 'search',
  lookup_catalog: 'lookup',
  get_product: 'get_product',
};

/** The first of the places that a release has. */
function anyOf(release: string, places: (set: SchemaSet) => string[]): Official {
  const set = officialSet(release, 'response', 'read');
  const reference = places(set).find((one) => set.lookup(one));
  if (!reference) throw new Error(`The official schemas of ${release} have none of ${places(set).join(', ')}.`);
  return { set, references: [reference] };
}

export function officialProfile(release: string, owner: 'business' | 'platform'): Official {
  return anyOf(release, ({ base }) => [
    `${base}discovery/profile.json#/$defs/${owner}_profile`,
    `${base}profile.json#/$defs/${owner}_schema`,
  ]);
}

export function officialEnvelope(release: string): Official {
  return anyOf(release, ({ base }) =>
    ['shopping', 'common'].map((folder) => `${base}${folder}/types/error_response.json`),
  );
}

/** A capability's entry in a business's profile. */
export function officialEntry(release: string, capability: string): Official {
  return anyOf(release, (set) => [`${set.fileOf(capability)}#/$defs/${capability}/business_schema`]);
}

/** A body of a capability that has one operation. */
export function officialQuery(release: string, capability: string, direction: Direction): Official {
  const set = officialSet(release, direction, direction === 'response' ? 'read' : 'create');
  return { set, references: [`${set.fileOf(capability)}#/$defs/${capability.split('.').at(-1)}_${direction}`] };
}

/** The definition of the body itself, and where an extension's file may say what it adds, the most exact first. */
function placesFor(set: SchemaSet, operation: Operation, direction: Direction): { root: string; additions: string[] } {
  const { resource, capability } = OPERATIONS[operation];
  const root = `${set.fileOf(capability)}`;
  const body = `${CATALOG[operation]}_${direction}`;
  if (resource === 'catalog') {
    const arm = `${capability}/oneOf/${operation === 'get_product' ? 1 : 0}`;
    return {
      root: `${root}#/$defs/${body}`,
      additions: [`${capability}/$defs/${body}`, ...(direction === 'response' ? [arm, capability] : [])],
    };
  }
  const paymentData = `${set.base}shopping/payment_data.json`;
  if (operation === 'complete_checkout' && direction === 'request' && set.lookup(paymentData)) {
    return { root: paymentData, additions: ['complete_request_with_ap2'] };
  }
  // January's extensions call their definition "checkout".
  return {
    root,
    additions: [capability, resource, ...(direction === 'response' ? [`${resource}_response_with_ap2`] : [])],
  };
}

/** An operation's root schema, with what each of the given capabilities adds to it. */
export function officialBody(
  release: string,
  operation: Operation,
  direction: Direction,
  capabilities: readonly string[],
): Official {
  const [verb = ''] = operation.split('_');
  const set = officialSet(release, direction, direction === 'response' ? 'read' : verb);
  const { root, additions } = placesFor(set, operation, direction);
  const converts = operation === 'create_checkout' && direction === 'request';
  const extensions = capabilities
    .filter((name) => name !== CAPABILITY.cart || converts)
    .flatMap((name) => {
      const places = additions.map((place) => `${set.fileOf(name)}#/$defs/${place}`);
      // A definition that only holds others adds nothing itself.
      return (
        places.find(
          (place) => set.lookup(`${place}/allOf`) ?? set.lookup(`${place}/$ref`) ?? set.lookup(`${place}/properties`),
        ) ?? []
      );
    });
  return { set, references: [root, ...extensions] };
}
