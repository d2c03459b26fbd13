export type JsonObject = Record<string, unknown>;
export type JsonPath = readonly PropertyKey[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `undefined` stands for "not JSON", which no JSON text can denote. */
export function parseJson(text: string | undefined): unknown {
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** `at` for one step. */
export function memberOf(holder: unknown, key: PropertyKey): unknown {
  if (typeof holder !== 'object' || holder === null) return undefined;
  // Every check comes through here. A plain read is cached by V8, which `Reflect.get` and `hasOwn` are not.
  const member = (holder as Record<PropertyKey, unknown>)[key];
  return member !== undefined && Object.hasOwn(holder, key) ? member : undefined;
}

/** The value at a path of own members, or `undefined` where the document has another shape. */
export function at(value: unknown, ...path: JsonPath): unknown {
  let current = value;
  for (const key of path) current = memberOf(current, key);
  return current;
}

export function stringAt(value: unknown, ...path: JsonPath): string | undefined {
  const found = at(value, ...path);
  return typeof found === 'string' ? found : undefined;
}

export function numberAt(value: unknown, ...path: JsonPath): number | undefined {
  const found = at(value, ...path);
  return typeof found === 'number' ? found : undefined;
}

export function listAt(value: unknown, ...path: JsonPath): unknown[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found : [];
}

export function objectAt(value: unknown, ...path: JsonPath): JsonObject {
  const found = at(value, ...path);
  return isObject(found) ? found : {};
}

/** `[...path, key]` in less memory: V8 gives a list that has grown room for 16 more. */
export function below(path: JsonPath, key: PropertyKey): JsonPath {
  const longer = new Array<PropertyKey>(path.length + 1);
  for (let index = 0; index < path.length; index++) longer[index] = path[index] as PropertyKey;
  longer[path.length] = key;
  return longer;
}

/** RFC 6901. */
export function pointer(path: JsonPath): string {
  return path.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

/** Calls `visit` for the value and everything inside it, parents first. */
export function walk(value: unknown, visit: (value: unknown, path: JsonPath) => void, path: JsonPath = []): void {
  visit(value, path);
  if (Array.isArray(value)) for (const [index, item] of value.entries()) walk(item, visit, below(path, index));
  else if (isObject(value)) for (const key of Object.keys(value)) walk(value[key], visit, below(path, key));
}

/** As `walk`, for the texts alone. It makes no copies of `path`, which is good only during a visit. */
export function walkTexts(
  value: unknown,
  visit: (text: string, path: JsonPath) => void,
  path: PropertyKey[] = [],
): void {
  if (typeof value === 'string') visit(value, path);
  if (typeof value !== 'object' || value === null) return;
  const last = path.length;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      path[last] = index;
      walkTexts(value[index], visit, path);
    }
  } else {
    for (const key in value) {
      path[last] = key;
      walkTexts((value as JsonObject)[key], visit, path);
    }
  }
  if (path.length > last) path.pop();
}

/** One text for equal values, whatever the order of their members. Unlike RFC 8785 it refuses no value. */
export function sortedJson(value: unknown): string {
  const sorted = (_: string, one: unknown): unknown =>
    isObject(one) ? Object.fromEntries(Object.entries(one).sort(([a], [b]) => (a < b ? -1 : 1))) : one;
  return JSON.stringify(value, sorted) ?? '';
}

/** ProtoJSON, and many a server, writes null for an absent member. Free-form `data` stays as it is. */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  const members = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(members.map(([name, member]) => [name, name === 'data' ? member : withoutNulls(member)]));
}
