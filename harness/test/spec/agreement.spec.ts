import { firstProblem } from '@seamline/protocols/shape';
import { businessProfile, errorEnvelope, platformProfile } from '@seamline/protocols/ucp/model/profile';
import { schemaOf } from '@seamline/protocols/ucp/model/schemas';
import { CAPABILITY, UCP_VERSION } from '@seamline/protocols/ucp/names';
import { OPERATION_NAMES } from '@seamline/protocols/ucp/operations';
import { expect, test } from 'vitest';
import { generator, seeded } from './generate.ts';
import { mutants } from './mutate.ts';
import { objections } from './official.ts';
import { officialBody, officialEnvelope, officialProfile } from './subjects.ts';

const DOCUMENTS = 60;
const release = UCP_VERSION;

function* subjects() {
  yield { name: "a business's profile", ours: businessProfile, official: () => officialProfile(release, 'business') };
  yield { name: "a platform's profile", ours: platformProfile, official: () => officialProfile(release, 'platform') };
  yield { name: 'the error envelope', ours: errorEnvelope, official: () => officialEnvelope(release) };
  const seen = new Set();
  for (const operation of OPERATION_NAMES) {
    for (const direction of ['request', 'response'] as const) {
      for (const capabilities of [[], Object.values(CAPABILITY)]) {
        const ours = schemaOf(operation, direction, new Set<string>(capabilities));
        if (!ours || seen.has(ours)) continue;
        seen.add(ours);
        const name = `the ${operation} ${direction}${capabilities.length > 0 ? ' with every extension' : ''}`;
        yield { name, ours, official: () => officialBody(release, operation, direction, capabilities) };
      }
    }
  }
}

test.for([...subjects()])('the model and the official schemas agree on $name', ({ ours, official: load }) => {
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
  expect(counts.valid).toBeGreaterThan(200);
  expect(counts.invalid).toBeGreaterThan(200);
});
