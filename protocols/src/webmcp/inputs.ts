import { at, isObject, type JsonObject, listAt, numberAt, objectAt, stringAt } from '../json.ts';

/** A value that makes sense for a parameter of that name, if one is known. */
export type Known = (name: string) => unknown;

const BY_FORMAT: Record<string, string> = {
  email: 'buyer@example.com',
  uri: 'https://example.com/',
  url: 'https://example.com/',
  uuid: '00000000-0000-4000-8000-000000000000',
  date: '2031-06-17',
  'date-time': '2031-06-17T12:00:00Z',
  time: '12:00',
  phone: '2025550100',
};
const DEEPEST = 4;
const LONGEST = 1000;

function typeOf(schema: unknown): unknown {
  const type = [at(schema, 'type')].flat().find((one) => one !== 'null');
  return type ?? (at(schema, 'properties') ? 'object' : 'string');
}

function text(schema: unknown, name: string): string {
  const format = stringAt(BY_FORMAT, stringAt(schema, 'format') ?? '');
  const named = Object.entries(BY_FORMAT).find(([key]) => new RegExp(`(^|_)${key}($|_)`).test(name.toLowerCase()))?.[1];
  const usual = format ?? named ?? 'test';
  return usual
    .padEnd(Math.min(numberAt(schema, 'minLength') ?? 0, LONGEST), 't')
    .slice(0, numberAt(schema, 'maxLength'));
}

/** The first of some usual texts that meets a pattern. They are short, since a pattern can take exponential time. */
function matching(pattern: string, preferred: unknown[]): unknown {
  const texts = preferred.filter((one) => typeof one === 'string');
  const runs = [2, 3, 4, 5, 6, 10].flatMap((length) => ['A', '1'].map((character) => character.repeat(length)));
  const candidates = [...texts, ...runs, ...Object.values(BY_FORMAT)].filter(({ length }) => length <= 24);
  try {
    const form = new RegExp(pattern, 'u');
    return candidates.find((candidate) => form.test(candidate)) ?? 'test';
  } catch {
    return 'test';
  }
}

function bounds(schema: unknown): [number | undefined, number | undefined] {
  const [above, below] = [numberAt(schema, 'exclusiveMinimum'), numberAt(schema, 'exclusiveMaximum')];
  return [
    numberAt(schema, 'minimum') ?? (above === undefined ? undefined : above + 1),
    numberAt(schema, 'maximum') ?? (below === undefined ? undefined : below - 1),
  ];
}

function members(schema: unknown, known: Known, depth: number): JsonObject {
  const required = listAt(schema, 'required').map(String);
  return Object.fromEntries(required.map((name) => [name, sample(at(schema, 'properties', name), name, known, depth)]));
}

function sample(schema: unknown, name: string, known: Known, depth = 0): unknown {
  // A form's first option is often an empty placeholder.
  const choice = listAt(schema, 'enum').find((one) => one !== '');
  const given = at(schema, 'const') ?? choice ?? at(schema, 'default') ?? at(schema, 'examples', 0);
  if (given !== undefined || depth > DEEPEST) return given;
  const branch = at(schema, 'anyOf', 0) ?? at(schema, 'oneOf', 0);
  if (branch && !at(schema, 'type')) return sample(branch, name, known, depth + 1);
  const [least = Number.NEGATIVE_INFINITY, most = Number.POSITIVE_INFINITY] = bounds(schema);
  switch (typeOf(schema)) {
    case 'object':
      return members(schema, known, depth + 1);
    case 'array': {
      const length = Math.min(numberAt(schema, 'minItems') || 1, 10);
      return Array(length).fill(sample(at(schema, 'items'), name, known, depth + 1));
    }
    case 'boolean':
      return false;
    case 'integer':
    case 'number':
      return Math.min(Math.max(1, least), most);
    default: {
      const pattern = stringAt(schema, 'pattern');
      return pattern ? matching(pattern, [known(name), text(schema, name)]) : (known(name) ?? text(schema, name));
    }
  }
}

/** Values for one parameter, at the edge of its schema and beyond. */
function variants(schema: unknown): unknown[] {
  const type = typeOf(schema);
  if (at(schema, 'enum')) return [listAt(schema, 'enum').at(-1), 'none-of-these'];
  if (type === 'array') return [[], 'text'];
  if (type === 'integer' || type === 'number') {
    const [least, most] = bounds(schema);
    return [least ?? 0, most, least === undefined ? undefined : least - 1, 'many'];
  }
  if (type !== 'string') return ['text'];
  if (at(schema, 'pattern')) return ['?', { not: 'text' }];
  const longest = Math.min(numberAt(schema, 'maxLength') ?? LONGEST, LONGEST);
  return ['é'.repeat(Math.min(numberAt(schema, 'minLength') ?? 0, LONGEST)), 'x'.repeat(longest), { not: 'text' }];
}

/**
 * Inputs for a tool: a plain one first, then some that each differ from it in one parameter. The caller tells the
 * valid from the invalid with a validator, since no generator meets every pattern.
 */
export function inputsFor(schema: unknown, known: Known): JsonObject[] {
  const plain = members(schema, known, 0);
  const [required] = Object.keys(plain);
  const lacking = Object.fromEntries(Object.entries(plain).slice(1));
  const columns: JsonObject[][] = Object.entries(objectAt(schema, 'properties')).map(([name, property]) =>
    [...(name in plain ? [] : [sample(property, name, known)]), ...(isObject(property) ? variants(property) : [])]
      .filter((value) => value !== undefined)
      .map((value) => ({ ...plain, [name]: value })),
  );
  // Row by row, so that a caller who takes only the first few still varies each parameter.
  const rows = [0, 1, 2, 3, 4].flatMap((row) => columns.flatMap((column) => column.slice(row, row + 1)));
  const all = [plain, ...(required ? [lacking] : []), ...rows];
  return [...new Map(all.map((input) => [JSON.stringify(input), input])).values()];
}
