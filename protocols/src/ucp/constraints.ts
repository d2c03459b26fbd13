import { at, isObject, type JsonObject, type JsonPath, listAt, objectAt, sortedJson } from '../json.ts';

/** The values that a constraint leaves to a member, each as JSON text. Nothing if it pins none. */
function allowedBy(constraint: unknown): string[] | undefined {
  const { enum: listed, const: only } = objectAt(constraint);
  const values = Array.isArray(listed) ? listed.map(sortedJson) : undefined;
  if (only === undefined) return values;
  return (values ?? [sortedJson(only)]).filter((value) => value === sortedJson(only));
}

/** The places at which a value breaks a constraint expression [overview > Constraint Expression]. */
export function brokenPlaces(constraint: unknown, value: unknown): JsonPath[] {
  if (allowedBy(constraint)?.includes(sortedJson(value)) === false) return [[]];
  if (!isObject(value)) return [];
  const missing = listAt(constraint, 'required').filter((name) => at(value, String(name)) === undefined);
  const wrong = Object.entries(objectAt(constraint, 'properties')).flatMap(([name, inner]) =>
    at(value, name) === undefined ? [] : brokenPlaces(inner, value[name]).map((place) => [name, ...place]),
  );
  const branches = listAt(constraint, 'anyOf').map((branch) => brokenPlaces(branch, value));
  // To mend one branch is enough, so one place stands for them all.
  const unmet = branches.every(({ length }) => length > 0) ? branches.flat().slice(0, 1) : [];
  return [...missing.map((name) => [String(name)]), ...wrong, ...unmet];
}

/** The first place at which a value breaks a constraint expression. */
export function breachOf(constraint: unknown, value: unknown): JsonPath | undefined {
  return brokenPlaces(constraint, value)[0];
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
