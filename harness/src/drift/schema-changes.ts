import {
  at,
  isObject,
  type JsonObject,
  listAt,
  numberAt,
  objectAt,
  sortedJson,
  stringAt,
} from '@seamline/protocols/json';
import { breaking, type Change, compatible, missingFrom } from './change.ts';

const TYPES = ['null', 'boolean', 'object', 'array', 'string', 'number'];
const NOTES = ['description', 'title', 'examples', 'deprecated'];
/** A new or other value of these can refuse what was accepted. No finer comparison is attempted. */
const OPAQUE = [
  'pattern',
  'format',
  'allOf',
  'not',
  'if',
  'then',
  'else',
  'contains',
  'prefixItems',
  'propertyNames',
  'patternProperties',
  'dependentRequired',
];

/** Each bound, as a number that grows when the bound gets tighter. */
const BOUNDS: readonly { name: string; sign: 1 | -1; exclusive?: string; loosest?: number }[] = [
  { name: 'minimum', sign: 1, exclusive: 'exclusiveMinimum' },
  { name: 'maximum', sign: -1, exclusive: 'exclusiveMaximum' },
  ...['Length', 'Items', 'Properties'].flatMap((what) => [
    { name: `min${what}`, sign: 1 as const, loosest: 0 },
    { name: `max${what}`, sign: -1 as const },
  ]),
];

interface Walk {
  roots: [unknown, unknown];
  /** The pairs under comparison, so that a recursive schema ends. */
  open: Set<string>;
}

/** A schema with its local `$ref` followed. `true`, or no schema, accepts everything. */
function resolved(schema: unknown, root: unknown, depth = 0): JsonObject {
  if (schema === false) return { not: {} };
  const { $ref, ...own } = objectAt(schema);
  if (typeof $ref !== 'string' || !$ref.startsWith('#') || depth > 16) return objectAt(schema);
  const path = $ref
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  return { ...resolved(at(root, ...path), root, depth + 1), ...own };
}

/** The only values allowed, as JSON texts. A browser describes a `<select>` as `anyOf` constants. */
function choicesOf(schema: JsonObject): string[] | undefined {
  if ('const' in schema) return [sortedJson(schema.const)];
  if (Array.isArray(schema.enum)) return schema.enum.map(sortedJson);
  const branches = listAt(schema, 'anyOf').concat(listAt(schema, 'oneOf'));
  const constant = branches.length > 0 && branches.every((branch) => at(branch, 'const') !== undefined);
  return constant ? branches.map((branch) => sortedJson(at(branch, 'const'))) : undefined;
}

function branchesOf(schema: JsonObject): JsonObject[] {
  const { anyOf, oneOf, ...shared } = schema;
  const branches = listAt(anyOf ?? oneOf);
  return branches.length === 0 || choicesOf(schema)
    ? [schema]
    : branches.map((branch) => ({ ...shared, ...objectAt(branch) }));
}

function* typeChanges(subject: string, before: JsonObject, after: JsonObject): Iterable<Change> {
  const typesOf = ({ type }: JsonObject): string[] => (type === undefined ? TYPES : [type].flat().map(String));
  const refused = (from: string[], by: string[]): string[] =>
    missingFrom(from, by).filter((type) => !(type === 'integer' && by.includes('number')));
  const [had, has] = [typesOf(before), typesOf(after)];
  const named = (types: string[]): string => (types === TYPES ? 'anything' : types.join(' or '));
  const description = `changed its type from ${named(had)} to ${named(has)}`;
  if (refused(had, has).length > 0) yield breaking(subject, description);
  else if (refused(has, had).length > 0) yield compatible(subject, description);
}

function* choiceChanges(subject: string, before: JsonObject, after: JsonObject): Iterable<Change> {
  const [had, has] = [choicesOf(before), choicesOf(after)];
  if (had && has) {
    const [lost, gained] = [missingFrom(had, has), missingFrom(has, had)];
    if (lost.length > 0) yield breaking(subject, `no longer accepts ${lost.join(', ')}`);
    if (gained.length > 0) yield compatible(subject, `now also accepts ${gained.join(', ')}`);
  } else if (has) yield breaking(subject, `now accepts only ${has.join(', ')}`);
  else if (had) yield compatible(subject, 'is no longer limited to a list of values');
}

function* boundChanges(subject: string, before: JsonObject, after: JsonObject): Iterable<Change> {
  for (const { name, sign, exclusive = '', loosest = -sign * Number.POSITIVE_INFINITY } of BOUNDS) {
    const read = (schema: JsonObject): { tightness: number; strict: boolean; text: string } => {
      const [inclusive, open] = [numberAt(schema, name), numberAt(schema, exclusive)];
      const strict = open !== undefined && (inclusive === undefined || sign * open >= sign * inclusive);
      const bound = strict ? open : (inclusive ?? loosest);
      const text = Number.isFinite(bound) ? `${bound}${strict ? ' (exclusive)' : ''}` : 'none';
      // Among integers, "above 0" is "1 or more".
      if (strict && schema.type === 'integer') return { tightness: Math.floor(sign * bound) + 1, strict: false, text };
      return { tightness: sign * bound, strict, text };
    };
    const [had, has] = [read(before), read(after)];
    const tighter =
      had.tightness === has.tightness ? Number(has.strict) - Number(had.strict) : has.tightness - had.tightness;
    if (tighter !== 0)
      yield (tighter > 0 ? breaking : compatible)(subject, `changed its ${name} from ${had.text} to ${has.text}`);
  }
  const [had, has] = [before, after].map(
    (schema) => numberAt(schema, 'multipleOf') ?? (schema.type === 'integer' ? 1 : undefined),
  );
  if (had !== has && before.multipleOf !== after.multipleOf) {
    const divides = has === undefined || (had !== undefined && Math.abs(had / has - Math.round(had / has)) < 1e-9);
    yield (divides ? compatible : breaking)(subject, `changed its step from ${had ?? 'any'} to ${has ?? 'any'}`);
  }
}

function* keywordChanges(subject: string, before: JsonObject, after: JsonObject): Iterable<Change> {
  const differs = (keyword: string): boolean => sortedJson(before[keyword]) !== sortedJson(after[keyword]);
  for (const keyword of [...OPAQUE, '$ref'].filter(differs)) {
    yield keyword in after
      ? breaking(subject, `has a new "${keyword}": ${sortedJson(after[keyword])}`)
      : compatible(subject, `lost its "${keyword}"`);
  }
  if (after.uniqueItems === true && before.uniqueItems !== true)
    yield breaking(subject, 'no longer accepts repeated items');
  if (differs('default')) {
    const description = `changed its default from ${sortedJson(before.default) || 'none'} to ${sortedJson(after.default) || 'none'}`;
    yield ('default' in before && 'default' in after ? breaking : compatible)(subject, description);
  }
  if (NOTES.some(differs)) yield compatible(subject, 'is described differently');
}

function* memberChanges(subject: string, before: JsonObject, after: JsonObject, walk: Walk): Iterable<Change> {
  const [had, has] = [objectAt(before, 'properties'), objectAt(after, 'properties')];
  const [needed, needs] = [listAt(before, 'required').map(String), listAt(after, 'required').map(String)];
  for (const name of new Set([...Object.keys(had), ...Object.keys(has), ...needed, ...needs])) {
    const member = `${subject}.${name}`;
    const [existed, exists] = [Object.hasOwn(had, name), Object.hasOwn(has, name)];
    if (needs.includes(name) && !needed.includes(name))
      yield breaking(member, existed ? 'is now required' : 'is new, and required');
    else if (existed && !exists) yield breaking(member, 'was removed');
    else if (exists && !existed) yield compatible(member, 'is new, and optional');
    else if (needed.includes(name) && !needs.includes(name)) yield compatible(member, 'is no longer required');
    if (existed && exists) yield* compare(member, had[name], has[name], walk);
  }
  const [wasClosed, isClosed] = [before.additionalProperties === false, after.additionalProperties === false];
  if (isClosed && !wasClosed) yield breaking(subject, 'no longer accepts other members');
  else if (wasClosed && !isClosed) yield compatible(subject, 'now accepts other members');
  else if ([before, after].some((one) => isObject(one.additionalProperties))) {
    yield* compare(`${subject}.*`, before.additionalProperties, after.additionalProperties, walk);
  }
  if ('items' in before || 'items' in after) yield* compare(`${subject}[]`, before.items, after.items, walk);
}

function compare(subject: string, old: unknown, now: unknown, walk: Walk): Change[] {
  const [before, after] = [resolved(old, walk.roots[0]), resolved(now, walk.roots[1])];
  const references = `${stringAt(old, '$ref')} ${stringAt(now, '$ref')}`;
  if (walk.open.has(references)) return [];
  const inner = references === 'undefined undefined' ? walk : { ...walk, open: new Set([...walk.open, references]) };

  const [had, has] = [branchesOf(before), branchesOf(after)];
  if (had[0] === before && has[0] === after) {
    return [typeChanges, choiceChanges, boundChanges, keywordChanges, memberChanges].flatMap((find) => [
      ...find(subject, before, after, inner),
    ]);
  }
  // Each earlier alternative is held against the present one that suits it best.
  const harm = (changes: Change[]): number => changes.reduce((sum, change) => sum + (change.breaking ? 1000 : 1), 0);
  const changes = had.flatMap((branch) =>
    has
      .map((other) => compare(subject, branch, other, inner))
      .reduce((best, next) => (harm(next) < harm(best) ? next : best)),
  );
  return has.length > had.length ? [...changes, compatible(subject, 'accepts another alternative')] : changes;
}

/** How the JSON Schema of an input has changed, judged by what a caller may send. */
export function schemaChanges(subject: string, before: unknown, after: unknown): Change[] {
  return compare(subject, before, after, { roots: [before, after], open: new Set() });
}
