import { at, isObject, type JsonObject, listAt, numberAt, objectAt, stringAt } from '../json.ts';
import type { Known } from './known-values.ts';

/** Runs a page's pattern, which JavaScript's own engine could take exponential time over. */
export type Matches = (pattern: string, text: string) => boolean;

/** Where values come from, and which of those for each parameter to take. */
interface Choice {
  known: Known;
  matches: Matches;
  turn: number;
}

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
const MOST_VARIED = 50;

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

/** Those of the given and some usual texts that meet a pattern. */
function matching(pattern: string, preferred: string[], matches: Matches): string[] {
  const runs = [2, 3, 4, 5, 6, 10].flatMap((length) => ['A', '1'].map((character) => character.repeat(length)));
  return [...preferred, ...runs, ...Object.values(BY_FORMAT)].filter((candidate) => matches(pattern, candidate));
}

/** What a description gives as examples: in quotes, or after "e.g." and its like. */
function examplesIn(description = ''): string[] {
  const quoted = description.match(/(?<=(^|[\s(])["'`„“«])[^"'`“”»]{1,40}(?=["'`“”»])/g);
  const [, listed = ''] = /\b(?:e\.g\.|such as|z\. ?B\.|p\. ?e[xj]\.)[,:]? ([^.;)]{1,100})/i.exec(description) ?? [];
  return quoted ?? listed.split(/, ?| or /).filter(Boolean);
}

function bounds(schema: unknown): [number | undefined, number | undefined] {
  const [above, below] = [numberAt(schema, 'exclusiveMinimum'), numberAt(schema, 'exclusiveMaximum')];
  return [
    numberAt(schema, 'minimum') ?? (above === undefined ? undefined : above + 1),
    numberAt(schema, 'maximum') ?? (below === undefined ? undefined : below - 1),
  ];
}

function members(schema: unknown, choice: Choice, depth: number): JsonObject {
  const required = [...new Set(listAt(schema, 'required').map(String))];
  return Object.fromEntries(
    required.map((name) => [name, sample(at(schema, 'properties', name), name, choice, depth)]),
  );
}

/** The values to try for a parameter, the most promising first. */
function candidates(schema: unknown, name: string, choice: Choice, depth: number): unknown[] {
  const { named, ids } = choice.known(name);
  const declared = [at(schema, 'default'), ...listAt(schema, 'examples')].filter((one) => (one ?? '') !== '');
  // A form's first option is often an empty placeholder.
  const options = listAt(schema, 'enum').filter((one) => one !== '');
  if (at(schema, 'const') !== undefined) return [at(schema, 'const')];
  if (options.length > 0) return [...[...named, ...declared].filter((one) => options.includes(one)), ...options];
  if (depth > DEEPEST) return declared;
  const branches = [...listAt(schema, 'anyOf'), ...listAt(schema, 'oneOf')].slice(0, 5);
  if (branches.length > 0 && !at(schema, 'type'))
    return [...declared, ...branches.map((branch) => sample(branch, name, choice, depth + 1))];
  const [least = Number.NEGATIVE_INFINITY, most = Number.POSITIVE_INFINITY] = bounds(schema);
  switch (typeOf(schema)) {
    case 'object':
      return [...declared, members(schema, choice, depth + 1)];
    case 'array': {
      // Lists within lists multiply.
      const length = Math.min(numberAt(schema, 'minItems') || 1, depth > 1 ? 3 : 10);
      return [...declared, Array(length).fill(sample(at(schema, 'items'), name, choice, depth + 1))];
    }
    case 'boolean':
      return [...declared, false];
    case 'integer':
    case 'number': {
      const numbers = (values: unknown[]): number[] => values.map(Number).filter((one) => one >= least && one <= most);
      const known = ids.length > 0 ? numbers([...named, ...ids]) : [];
      return [...known, ...declared, Math.min(Math.max(1, least), most)];
    }
    default: {
      const [seen, others] = [named.map(String), ids.map(String)];
      const guesses = [...others, ...examplesIn(stringAt(schema, 'description')), text(schema, name)];
      const pattern = stringAt(schema, 'pattern');
      if (pattern)
        return [
          ...declared,
          ...matching(pattern, [...seen, ...guesses], choice.matches).slice(0, 3),
          ...seen,
          ...guesses,
        ];
      return [...seen.slice(0, 2), ...declared, ...seen, ...guesses];
    }
  }
}

function sample(schema: unknown, name: string, choice: Choice, depth = 0): unknown {
  const values = [...new Set(candidates(schema, name, choice, depth))];
  return values[choice.turn % values.length];
}

function distinct(inputs: JsonObject[]): JsonObject[] {
  return [...new Map(inputs.map((input) => [JSON.stringify(input), input])).values()];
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
 * Inputs with which a tool may succeed, the most promising first. The caller tells the valid from the invalid with a
 * validator, since no generator meets every pattern.
 */
export function plainInputs(schema: unknown, known: Known, matches: Matches): JsonObject[] {
  const generated = [0, 1, 2, 3, 4, 5].map((turn) => members(schema, { known, matches, turn }, 0));
  return distinct([...listAt(schema, 'examples').filter(isObject), ...generated]);
}

/** Inputs, valid or not, that each differ from a plain one in one parameter. */
export function variedInputs(schema: unknown, plain: JsonObject, known: Known, matches: Matches): JsonObject[] {
  const [required] = listAt(schema, 'required');
  const lacking = Object.fromEntries(Object.entries(plain).filter(([name]) => name !== required));
  const parameters = Object.entries(objectAt(schema, 'properties')).slice(0, MOST_VARIED);
  const columns: JsonObject[][] = parameters.map(([name, property]) =>
    [
      ...(name in plain ? [] : [sample(property, name, { known, matches, turn: 0 })]),
      ...(isObject(property) ? variants(property) : []),
    ]
      .filter((value) => value !== undefined)
      .map((value) => ({ ...plain, [name]: value })),
  );
  // Row by row, so that a caller who takes only the first few still varies each parameter.
  const rows = [0, 1, 2, 3, 4].flatMap((row) => columns.flatMap((column) => column.slice(row, row + 1)));
  return distinct([plain, ...(required ? [lacking] : []), ...rows]).slice(1);
}
