import { at, listAt, objectAt, stringAt, walk } from '../json.ts';
import { capabilitiesIn, type Intersection, parentsOf } from './negotiate.ts';

/** An extension outside UCP's own namespace, which only its schema describes. */
export interface VendorExtension {
  name: string;
  version?: string;
  schema: string;
  spec?: string;
  parents: string[];
}

/** What lies on ucp.dev is built in, and is never fetched. */
export function isBuiltIn(url: string): boolean {
  return URL.parse(url)?.hostname === 'ucp.dev';
}

export function vendorExtensions(profile: unknown): VendorExtension[] {
  const registry = capabilitiesIn(profile);
  return Object.keys(registry).flatMap((name) =>
    listAt(registry, name).flatMap((entry) => {
      const [schema, parents] = [URL.parse(stringAt(entry, 'schema') ?? '')?.href, parentsOf(entry)];
      if (name.startsWith('dev.ucp.') || !schema || isBuiltIn(schema) || parents.length === 0) return [];
      return { name, version: stringAt(entry, 'version'), schema, spec: stringAt(entry, 'spec'), parents };
    }),
  );
}

/** A `$ref` of the file fetched from `url`, as the URL of a file and a fragment. */
export function resolveReference(reference: string, file: unknown, url: string): { file: string; fragment: string } {
  const [id = url] = URL.parse(stringAt(file, '$id') ?? url, url)?.href.split('#') ?? [];
  const [target = id, fragment = ''] = URL.parse(reference, id)?.href.split('#') ?? [];
  return { file: target === id ? url : target, fragment };
}

/** The other files of the vendor that a schema refers to. */
export function referencedFiles(file: unknown, url: string): string[] {
  const files = new Set<string>();
  walk(file, (node) => {
    const reference = stringAt(node, '$ref');
    if (reference !== undefined) files.add(resolveReference(reference, file, url).file);
  });
  return [...files].filter((one) => one !== url && !isBuiltIn(one));
}

/** The path to what an extension's schema adds to a parent. January called it by the parent's last label. */
export function definitionFor(file: unknown, parent: string, lastLabel: boolean): string[] | undefined {
  const names = lastLabel ? [parent, ...parent.split('.').slice(-1)] : [parent];
  return names.map((name) => ['$defs', name]).find((path) => at(file, ...path) !== undefined);
}

/** The first of a schema's `requires` that does not hold, in words [overview > Version Requirements]. */
export function unmetRequirement(file: unknown, version: string, shared: Intersection): string | undefined {
  const needs = [
    { name: 'UCP', range: at(file, 'requires', 'protocol'), actual: version },
    ...Object.entries(objectAt(file, 'requires', 'capabilities')).map(([name, range]) => ({
      name,
      range,
      actual: shared.get(name)?.version,
    })),
  ];
  for (const { name, range, actual } of needs) {
    const [min, max] = [stringAt(range, 'min'), stringAt(range, 'max')];
    if (actual && min && actual < min) return `${name} ${min} or later, and ${actual} was negotiated`;
    if (actual && max && actual > max) return `${name} ${max} or earlier, and ${actual} was negotiated`;
  }
  return undefined;
}
