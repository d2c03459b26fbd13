import { at, isObject, type JsonObject, listAt, sortedJson } from '@seamline/protocols/json';
import { hasRule, isAnnotation, REFERENCES, STRUCTURAL, subschemasOf } from './keywords.ts';
import { resolverFor } from './references.ts';

/** A schema of any draft in the words of 2020-12. A `$ref` has become an entry of `allOf`, so there can be cycles. */
export interface Schema {
  id: number;
  /** The keywords without subschemas that a rule compares by their meaning. */
  values: JsonObject;
  /** The other keywords, each with the text of its value. */
  texts: Map<string, string>;
  annotations: JsonObject;
  subschemas: Map<string, Map<string, Schema>>;
}

export function subschemas(schema: Schema, keyword: string): Map<string, Schema> {
  return schema.subschemas.get(keyword) ?? new Map();
}

export function listed(schema: Schema, keyword: string): Schema[] {
  return [...subschemas(schema, keyword).values()];
}

/** A browser describes a `<select>` as a choice between constants, which is an `enum` with titles. */
function constantsIn(branches: unknown): unknown[] | undefined {
  const isConstant = (branch: unknown): boolean =>
    isObject(branch) &&
    'const' in branch &&
    Object.entries(branch).every(
      ([keyword, value]) =>
        keyword === 'const' || isAnnotation(keyword) || (keyword === 'type' && value === typeof branch.const),
    );
  const constants = listAt(branches).map((branch) => at(branch, 'const'));
  const distinct = new Set(constants.map(sortedJson)).size === constants.length;
  return Array.isArray(branches) && distinct && branches.every(isConstant) ? constants : undefined;
}

/** What earlier drafts and OpenAPI write in another way. */
function modernised({ nullable, additionalItems, ...schema }: JsonObject): JsonObject {
  if (nullable === true && schema.type) schema.type = [schema.type, 'null'].flat();
  if (Array.isArray(schema.items)) Object.assign(schema, { prefixItems: schema.items, items: additionalItems });
  for (const [bound, exclusive] of Object.entries({ minimum: 'exclusiveMinimum', maximum: 'exclusiveMaximum' }))
    if (typeof schema[exclusive] === 'boolean') schema[exclusive] = schema[exclusive] ? schema[bound] : undefined;
  return schema;
}

/** Reads documents into graphs whose ids do not clash. */
export function schemaReader(): (root: unknown) => Schema {
  let count = 0;
  return (root) => {
    const resolve = resolverFor(root);
    const known = new Map<unknown, Schema>();

    function read(source: unknown): Schema {
      const met = known.get(source);
      if (met) return met;
      const schema: Schema = { id: count++, values: {}, texts: new Map(), annotations: {}, subschemas: new Map() };
      known.set(source, schema);
      if (isObject(source)) {
        for (const [keyword, value] of Object.entries(modernised(source)))
          if (value !== undefined && !STRUCTURAL.includes(keyword)) take(schema, source, keyword, value);
      } else if (source === false) schema.values.type = [];
      else if (source !== true) schema.texts.set('schema', sortedJson(source));
      return schema;
    }

    function take(schema: Schema, source: JsonObject, keyword: string, value: unknown): void {
      const add = (under: string, key: string, inner: unknown): void =>
        void schema.subschemas.set(under, subschemas(schema, under).set(key, read(inner)));
      const constants = ['anyOf', 'oneOf'].includes(keyword) && constantsIn(value);
      const inner = subschemasOf(keyword, value);
      if (REFERENCES.includes(keyword)) {
        const target = resolve(source, keyword);
        if (target !== undefined) add('allOf', keyword, target);
        // Where a dynamic reference leads can depend on any part of the document.
        else schema.texts.set(keyword, sortedJson(keyword === '$ref' ? value : root));
      } else if (constants) add('allOf', keyword, { enum: constants });
      else if (inner && keyword.startsWith('dependen')) {
        for (const [name, one] of inner)
          add('allOf', `${keyword} ${name}`, {
            if: { type: 'object', required: [name] },
            ...Object.fromEntries([['then', Array.isArray(one) ? { required: one } : one]]),
          });
      } else if (inner) for (const [key, one] of inner) add(keyword, key, one);
      else if (isAnnotation(keyword) || keyword === 'default') schema.annotations[keyword] = value;
      else if (hasRule(keyword, value)) schema.values[keyword] = value;
      else schema.texts.set(keyword, sortedJson(value));
    }

    return read(root);
  };
}

/** A schema and all that it leads to by these keywords. */
export function closureOf(starts: readonly Schema[], keywords: readonly string[]): Schema[] {
  const found = new Set(starts);
  for (const schema of found) for (const keyword of keywords) for (const one of listed(schema, keyword)) found.add(one);
  return [...found];
}
