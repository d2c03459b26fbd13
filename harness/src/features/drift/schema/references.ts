import { unescape as percentDecoded } from 'node:querystring';
import { at, isObject, type JsonObject, objectAt, stringAt } from '@seamline/protocols/json';
import { subschemasOf } from './keywords.ts';

const ROOT = 'https://schema.invalid/';

/** Gives what a reference keyword of a subschema points to, or undefined if the document does not settle that. */
export type Resolve = (from: JsonObject, keyword: string) => unknown;

/** JSON Schema 2020-12 core, 8.2. Earlier drafts write an anchor as an `$id` that is a fragment. */
export function resolverFor(root: unknown): Resolve {
  const bases = new Map<unknown, string>();
  const named = new Map<string, unknown>([[ROOT, root]]);
  const dynamic: unknown[] = [];

  function index(schema: unknown, outer: string): void {
    if (!isObject(schema) || bases.has(schema)) return;
    const id = URL.parse(stringAt(schema, '$id') ?? stringAt(schema, 'id') ?? '', outer);
    const [base = outer, fragment] = id?.href.split('#') ?? [];
    bases.set(schema, base);
    if (!named.has(base)) named.set(base, schema);
    for (const anchor of [fragment, schema.$anchor, schema.$dynamicAnchor])
      if (anchor) named.set(`${base}#${anchor}`, schema);
    if (schema.$dynamicAnchor || schema.$recursiveAnchor) dynamic.push(schema.$dynamicAnchor ?? '');
    for (const [keyword, value] of Object.entries(schema)) {
      const kept = ['$defs', 'definitions'].includes(keyword) ? Object.entries(objectAt(value)) : [];
      for (const [, inner] of subschemasOf(keyword, value) ?? kept) index(inner, base);
    }
  }
  index(root, ROOT);

  return (from, keyword) => {
    const [reference, base] = [String(from[keyword]), bases.get(from) ?? ROOT];
    const [resource = base, fragment = ''] = URL.parse(reference, base)?.href.split('#') ?? [reference];
    // Among several dynamic anchors of one name, the way by which validation came decides.
    if (keyword !== '$ref' && dynamic.filter((anchor) => anchor === fragment).length > 1) return undefined;
    const [anchor, ...path] = percentDecoded(fragment).split('/');
    const keys = path.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    const target = at(named.get(anchor ? `${resource}#${anchor}` : resource), ...keys);
    index(target, resource);
    return target;
  };
}
