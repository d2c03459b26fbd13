import { isObject } from '@seamline/protocols/json';

/** The types of JSON, with its numbers split so that no two of them overlap. */
export const TYPES = ['null', 'boolean', 'object', 'array', 'string', 'integer', 'fraction'] as const;
export type Type = (typeof TYPES)[number];

export function typesNamed(name: unknown): Type[] {
  return name === 'number' ? ['integer', 'fraction'] : TYPES.filter((type) => type === name && type !== 'fraction');
}

export function typeOf(value: unknown): Type {
  if (typeof value === 'number') return Number.isInteger(value) ? 'integer' : 'fraction';
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : (typesNamed(typeof value)[0] ?? 'object');
}

const HOLD_ONE = `not if then else items additionalItems unevaluatedItems contains
  additionalProperties unevaluatedProperties propertyNames`.split(/\s+/);
const HOLD_LIST = ['allOf', 'anyOf', 'oneOf', 'prefixItems', 'items'];
const HOLD_MAP = ['properties', 'patternProperties', 'dependentSchemas', 'dependentRequired', 'dependencies'];

/** Keywords that only name or keep schemas. What matters in them is reached by references. */
export const STRUCTURAL = `$schema $vocabulary $id id $anchor $dynamicAnchor $recursiveAnchor
  $defs definitions components`.split(/\s+/);
export const REFERENCES = ['$ref', '$dynamicRef', '$recursiveRef'];

const ANNOTATIONS = `title description $comment examples example deprecated readOnly writeOnly discriminator
  externalDocs markdownDescription enumNames enumDescriptions errorMessage placeholder`.split(/\s+/);

export function isAnnotation(keyword: string): boolean {
  return ANNOTATIONS.includes(keyword) || keyword.startsWith('x-');
}

/** The subschemas under a keyword by name or index, a single one under "". Undefined if it holds none. */
export function subschemasOf(keyword: string, value: unknown): [string, unknown][] | undefined {
  if (Array.isArray(value)) return HOLD_LIST.includes(keyword) ? Object.entries(value) : undefined;
  if (HOLD_MAP.includes(keyword)) return isObject(value) ? Object.entries(value) : undefined;
  return HOLD_ONE.includes(keyword) && (isObject(value) || typeof value === 'boolean') ? [['', value]] : undefined;
}

const NUMERIC = /^((min|max)(imum|Length|Items|Properties|Contains)|exclusive(Min|Max)imum|multipleOf)$/;

/** Whether a rule compares this keyword by its meaning. Any other is compared by its text. */
export function hasRule(keyword: string, value: unknown): boolean {
  if (keyword === 'type') return [value].flat().every((name) => typesNamed(name).length > 0);
  if (keyword === 'enum' || keyword === 'required') return Array.isArray(value);
  if (keyword === 'uniqueItems') return typeof value === 'boolean';
  return keyword === 'const' || (NUMERIC.test(keyword) && typeof value === 'number');
}
