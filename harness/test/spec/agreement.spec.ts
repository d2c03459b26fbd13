import { firstProblem } from '@seamline/protocols/shape';
import { alsoMeets, uri } from '@seamline/protocols/ucp/model/primitives';
import { businessProfile, capability, errorEnvelope, platformProfile } from '@seamline/protocols/ucp/model/profile';
import { schemaIn, schemaOf } from '@seamline/protocols/ucp/model/schemas';
import { RELEASES } from '@seamline/protocols/ucp/releases/index';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import { expect, test } from 'vitest';
import { generator, seeded } from './generate.ts';
import { mutants } from './mutate.ts';
import { objections } from './official.ts';
import { officialBody, officialEntry, officialEnvelope, officialProfile, officialQuery } from './subjects.ts';

const DOCUMENTS = 20;

function* subjects(release: Release) {
  const { version, extensions, entries } = release;
  for (const [owner, schema] of [
    ['business', businessProfile],
    ['platform', platformProfile],
  ] as const) {
    yield {
      name: `a ${owner}'s profile`,
      ours: schemaIn(release, schema),
      official: () => officialProfile(version, owner),
    };
  }
  if (!release.servesOlder) {
    yield {
      name: 'the error envelope',
      ours: schemaIn(release, errorEnvelope),
      official: () => officialEnvelope(version),
    };
  }
  for (const [name, entry] of Object.entries(entries)) {
    const ours = schemaIn(release, capability.extend({ schema: uri })).check(alsoMeets(entry));
    yield { name: `the entry of ${name}`, ours, official: () => officialEntry(version, name) };
  }
  for (const [name, query] of Object.entries(release.queries)) {
    for (const direction of ['request', 'response'] as const) {
      const ours = schemaIn(release, query[direction]);
      yield {
        name: `the ${query.operation} ${direction}`,
        ours,
        official: () => officialQuery(version, name, direction),
      };
    }
  }
  const seen = new Set();
  for (const operation of release.operations) {
    for (const direction of ['request', 'response'] as const) {
      for (const capabilities of [[], Object.keys(extensions)]) {
        const ours = schemaOf(operation, direction, new Set<string>(capabilities), release);
        if (!ours || seen.has(ours)) continue;
        seen.add(ours);
        const name = `the ${operation} ${direction}${capabilities.length > 0 ? ' with every extension' : ''}`;
        yield { name, ours, official: () => officialBody(version, operation, direction, capabilities) };
      }
    }
  }
}

const cases = RELEASES.flatMap((release) =>
  [...subjects(release)].map((one) => [release.version, one.name, one] as const),
);

test.for(cases)('the model of %s and its official schemas agree on %s', ([, , { ours, official: load }]) => {
  const official = load();
  const generate = generator(official, seeded(20_260_408));
  const visits = new Map<string, number>();
  const disagreements = new Map<string, string>();
  const counts = { valid: 0, invalid: 0 };

  function compare(change: string, document: unknown) {
    const [objection] = objections(official, document);
    const { error } = ours.safeParse(document);
    counts[objection ? 'invalid' : 'valid']++;
    if (error && !objection) disagreements.set(`only the model refuses: ${firstProblem(error)}`, change);
    if (objection && !error) disagreements.set(`only the schemas refuse: ${objection}`, change);
    return !objection;
  }

  for (let index = 0; index < DOCUMENTS; index++) {
    const document = generate();
    if (!compare('as generated', document)) continue;
    for (const [change, mutant] of mutants(document, visits)) compare(change, mutant);
  }
  expect(Object.fromEntries(disagreements)).toEqual({});
  expect(counts.valid).toBeGreaterThan(50);
  expect(counts.invalid).toBeGreaterThan(50);
});
