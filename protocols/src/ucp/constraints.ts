import { at, isObject, type JsonObject, type JsonPath, listAt, objectAt, sortedJson } from '../json.ts';

/** The values that a constraint leaves to a member, each as JSON text. Nothing if it pins none. */
function allowedBy(constraint: unknown): string[] | undefined {
  const { enum: listed, const: only } = objectAt(constraint);
  const values = Array.isArray(listed) ? listed.map(sortedJson) : undefined;
  if (only === undefined) return values;
  return (values ?? [sortedJson(only)]).filter((value) => value === sortedJson(only));
}

/** The first place at which a value breaks a constraint expression [overview > Constraint Expression]. */
export function breachOf(constraint: unknown, value: unknown): JsonPath | undefined {
  if (allowedBy(constraint)?.includes(sortedJson(value)) === false) return [];
  if (!isObject(value)) return undefined;
  const missing = listAt(constraint, 'required').find((name) => at(value, String(name)) === undefined);
  if (missing !== undefined) return [String(missing)];
  for (const [name, inner] of Object.entries(objectAt(constraint, 'properties'))) {
    const breach = at(value, name) === undefined ? undefined : breachOf(inner, value[name]);
    if (breach) return [name, ...breach];
  }
  const breaches = listAt(constraint, 'anyOf').map((branch) => breachOf(branch, value));
  return breaches.every(Boolean) ? breaches[0] : undefined;
}

/** The first member that constraints on one object pin to values which exclude each other, if the object needs it. */
export function conflictOf(constraints: readonly unknown[], value: unknown): JsonPath | undefined {
  const [first, ...others] = constraints.map(allowedBy).filter((values) => values !== undefined);
  if (first && !first.some((one) => others.every((values) => values.includes(one)))) return [];
  const required = constraints.flatMap((one) => listAt(one, 'required'));
  for (const name of new Set(constraints.flatMap((one) => Object.keys(objectAt(one, 'properties'))))) {
    if (at(value, name) === undefined && !required.includes(name)) continue;
    const inner = constraints.map((one) => at(one, 'properties', name));
    const conflict = conflictOf(inner, at(value, name));
    if (conflict) return [name, ...conflict];
  }
  return undefined;
}

/** A value of the same type that is none of these. */
function otherThan(allowed: readonly string[], value: unknown): unknown {
  if (typeof value === 'number') return Math.max(value, ...allowed.map(Number).filter(Number.isFinite)) + 1;
  if (typeof value === 'string') return `${value}-other`;
  return Array.isArray(value) ? value.slice(1) : !value;
}

/** Copies of an object that each break one rule of a constraint. */
export function breachesOf(constraint: unknown, object: JsonObject): JsonObject[] {
  const dropped = listAt(constraint, 'required').map((name) => ({ ...object, [String(name)]: undefined }));
  const changed = Object.entries(objectAt(constraint, 'properties')).flatMap(([name, inner]) => {
    const [allowed, value] = [allowedBy(inner), at(object, name)];
    const values = allowed ? [otherThan(allowed, value)] : isObject(value) ? breachesOf(inner, value) : [];
    return value === undefined ? [] : values.map((one) => ({ ...object, [name]: one }));
  });
  return [...dropped, ...changed].filter((one) => breachOf(constraint, one));
}
