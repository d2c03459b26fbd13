import { isObject, walk } from '@seamline/protocols/json';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { schemaChanges } from './schema-changes.ts';

const [RUNS, SEED] = [Number(process.env.RUNS ?? 800), Number(process.env.SEED ?? 1)];
const NAMES = ['a', 'b', 'ab'];
const SCALARS = [null, true, false, -1, 0, 0.5, 1, 2, 3, '', 'a', 'b', 'ab', 'abc'];

const name = fc.constantFrom(...NAMES);
const scalar = fc.constantFrom(...SCALARS);
const size = fc.integer({ min: 0, max: 2 });
const type = fc.constantFrom('null', 'boolean', 'integer', 'number', 'string', 'array', 'object');
const few = (item) => fc.array(item, { minLength: 1, maxLength: 2 });
const byName = (item, key = name) => fc.dictionary(key, item, { minKeys: 1, maxKeys: 2, noNullPrototype: true });
const each = (keywords, value) => keywords.split(' ').map((keyword) => value.map((one) => ({ [keyword]: one })));
const merged = (keyword) => fc.array(keyword, { minLength: 1, maxLength: 3 }).map((all) => Object.assign({}, ...all));

/** A reference stands only below a member or an item, since a schema may not lead to itself for the same value. */
function keywords(depth, refers) {
  const plain = [
    ...each('type type', fc.oneof(type, fc.uniqueArray(type, { minLength: 1, maxLength: 3 }))),
    ...each('enum', fc.uniqueArray(scalar, { minLength: 1, maxLength: 4 })),
    ...each('const', scalar),
    ...each('minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength', size),
    ...each('minItems maxItems minProperties maxProperties', size),
    ...each('multipleOf', fc.constantFrom(0.5, 1, 2)),
    ...each('pattern description', fc.constantFrom('^a', 'b$')),
    ...each('uniqueItems', fc.boolean()),
    ...each('required required', fc.uniqueArray(name, { maxLength: 2 })),
    ...each('dependentRequired dependencies', byName(name.map((one) => [one]))),
    ...(refers ? each('$ref $ref $ref $ref', fc.constantFrom('#', '#/$defs/shared')) : []),
  ];
  if (depth === 0) return fc.oneof(...plain);
  const same = merged(keywords(depth - 1, refers));
  const below = fc.oneof({ weight: 5, arbitrary: merged(keywords(depth - 1, true)) }, fc.boolean());
  const nested = [
    ...each('allOf anyOf anyOf oneOf oneOf', few(same)),
    ...each('not', same),
    fc.record(Object.fromEntries(['if', 'then', 'else'].map((one) => [one, same])), { requiredKeys: ['if'] }),
    ...each('dependentSchemas', byName(same)),
    ...each('properties properties properties properties', byName(below)),
    ...each('patternProperties', byName(below, fc.constantFrom('^a', 'b$'))),
    ...each('additionalProperties unevaluatedProperties propertyNames items unevaluatedItems', below),
    ...each('prefixItems', few(below)),
    fc.record({ contains: below, minContains: size, maxContains: size }, { requiredKeys: ['contains'] }),
  ];
  return fc.oneof(fc.oneof(...plain), fc.oneof(...nested));
}

const schema = fc
  .tuple(merged(keywords(2, false)), merged(keywords(1, false)))
  .map(([root, shared]) => ({ ...root, $defs: { shared } }));

const containers = (item) => fc.oneof(fc.array(item, { maxLength: 3 }), byName(item));
const INPUTS = [
  ...SCALARS,
  {},
  ...fc.sample(containers(scalar), { seed: SEED, numRuns: 250 }),
  ...fc.sample(containers(fc.oneof(scalar, containers(scalar))), { seed: SEED, numRuns: 250 }),
];

/** Drops a keyword of one subschema, sets others in it, or both. */
function edited(schema, { place, dropped, added }) {
  const copy = JSON.parse(JSON.stringify(schema));
  const places = [];
  walk(copy, (node, path) => {
    if (isObject(node) && !/^(\$defs|properties|patternProperties|dependen.*)$/.test(String(path.at(-1))))
      places.push(node);
  });
  const node = places[place % places.length];
  const present = Object.keys(node).filter((keyword) => keyword !== '$defs');
  if (dropped !== null || !added) delete node[present[dropped % present.length]];
  Object.assign(node, added);
  return copy;
}

function acceptedBy(validate) {
  try {
    return new Set(INPUTS.filter((input) => validate(input)));
  } catch {
    // Ajv's code for patternProperties beside anyOf can throw, and there is then no verdict to compare with.
    fc.pre(false);
  }
}

test('whenever no change is breaking, the inputs that met the old schema meet the new one', () => {
  const ajv = new Ajv2020({ strict: false, meta: false, validateSchema: false, code: { optimize: false } });
  const edit = fc.record({
    place: fc.nat(),
    dropped: fc.option(fc.nat(), { freq: 2 }),
    added: fc.option(keywords(1, false), { freq: 3 }),
  });
  const seen = { compatible: 0, widened: 0, narrowed: 0 };

  const property = fc.property(schema, edit, fc.boolean(), (original, change, undone) => {
    const pair = [original, edited(original, change)];
    const [before, after] = undone ? pair.reverse() : pair;
    const changes = schemaChanges('', before, after);
    const [old, now] = [before, after].map((one) => acceptedBy(ajv.compile(one)));
    // The one assumption: nobody sent a member before the schema spoke of it.
    const fresh = changes
      .filter((one) => one.description === 'is new, and optional')
      .map((one) => `"${one.subject.split('.').at(-1)}":`);
    const refused = INPUTS.filter((input) => old.has(input) && !now.has(input));
    if (refused.length > 0) seen.narrowed++;
    if (changes.some((one) => one.breaking)) return;
    expect(refused.filter((input) => !fresh.some((key) => JSON.stringify(input).includes(key)))).toEqual([]);
    if (INPUTS.some((input) => old.has(input))) seen.compatible++;
    if (INPUTS.some((input) => !old.has(input) && now.has(input))) seen.widened++;
  });
  fc.assert(property, { seed: SEED, numRuns: RUNS });

  // Calling everything breaking would pass too, and so would inputs that tell no two schemas apart.
  expect(seen.compatible).toBeGreaterThan(RUNS / 3);
  expect(seen.widened).toBeGreaterThan(RUNS / 20);
  expect(seen.narrowed).toBeGreaterThan(RUNS / 20);
}, 120_000);

test('a new description is compatible, anywhere in any schema', () => {
  const property = fc.property(schema, fc.nat(), (before, place) => {
    const after = edited(before, { place, dropped: null, added: { description: 'New' } });
    expect(schemaChanges('', before, after).filter((one) => one.breaking)).toEqual([]);
  });
  fc.assert(property, { seed: SEED, numRuns: RUNS });
});
