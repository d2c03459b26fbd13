import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { causesOf } from '../src/report/verdict/causes.ts';
import { judgeLive } from '../src/run/live/live.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { bed, lines } from './bed.ts';
import { faultOf } from './plans.ts';

const ids = (findings) => findings.map(({ check }) => check);
const answering = (...response) =>
  faultOf('checkout', { on: { to: 'checkout', operation: 'create_checkout' }, response });
const SURCHARGE = { raise: "$.totals[?@.type=='total'].amount", by: 99 };
const RETYPED = { quote: '$.line_items[*].item.price' };

/** Each acts on the making of one checkout, and is known by the check that finds it. */
const FAULTS = {
  'a2a/request-schema': CATALOGUE.faultNamed('role-in-old-spelling'),
  'a2a/response-schema': CATALOGUE.faultNamed('reply-without-id'),
  'ucp/request-schema': CATALOGUE.faultNamed('quantity-as-text'),
  'ucp/response-schema': answering(RETYPED),
  'ucp/platform-named': CATALOGUE.faultNamed('platform-header-lost'),
  'ucp/version-negotiated': CATALOGUE.faultNamed('answer-in-other-release'),
  'ucp/capabilities-negotiated': CATALOGUE.faultNamed('capability-not-negotiated'),
  'ucp/totals-add-up': answering(SURCHARGE),
  'handoff/items-preserved': CATALOGUE.faultNamed('quantity-changed'),
};

test('any two faults that act on different checkouts give two root findings', async () => {
  const pairs = fc.uniqueArray(fc.constantFrom(...Object.keys(FAULTS)), { minLength: 2, maxLength: 2 });
  const property = fc.asyncProperty(pairs, async (checks) => {
    const faults = [];
    const { a2a, judged } = await bed({ faults });
    for (const check of checks) {
      faults.splice(0, 1, FAULTS[check]);
      await a2a('create_checkout', lines({ assam: 1 })).catch(() => 'A refusal is in the trace too.');
    }
    expect(ids((await judged()).findings)).toEqual(checks);
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 20) });
});

test('a faulty value that an agent passes on is folded under its source', async () => {
  const { a2a, judged } = await bed({ faults: [answering(RETYPED, SURCHARGE, { remove: '$.links' })] });
  await a2a('create_checkout', lines({ assam: 1 }));
  expect((await judged()).findings.map((one) => [one.culprit, one.cause, ids(one.consequences)])).toEqual([
    ['checkout', 'line_items[].item.price', ['ucp/totals-add-up']],
    ['checkout', 'links', []],
  ]);
});

test.each([
  [
    'an optional member',
    { merge: '$.totals[*]', with: { display_text: null } },
    ['ucp/response-schema', 'ucp/totals-add-up'],
  ],
  ['a required one', { set: '$.currency', to: null }, ['ucp/response-schema']],
])('a null in %s, beside a wrong total, gives the root findings that fit', async (_, edit, roots) => {
  const { rest, judged } = await bed({ faults: [answering(edit, SURCHARGE)] });
  await rest('create_checkout', lines({ assam: 1 }));
  expect(ids((await judged()).findings)).toEqual(roots);
});

test('live judging reports a consequence that comes after its root was reported, once', async () => {
  const faults = [answering(RETYPED)];
  const { rest, testbed } = await bed({ faults });
  const printed = [];
  const live = judgeLive(testbed, CATALOGUE.checks, (finding) => printed.push(finding));
  onTestFinished(live.stop);
  for (const assam of [1, 2, 3]) {
    await rest('create_checkout', lines({ assam }));
    await live.review();
    faults[0] = answering(RETYPED, SURCHARGE);
  }
  expect(ids(printed)).toEqual(['ucp/response-schema', 'ucp/totals-add-up']);
});

test('a root that several runs met keeps the consequences of each', () => {
  const run = (...checks) => ({
    expected: [],
    exchanges: [],
    findings: [{ check: 'root', occurrences: 1, consequences: checks.map((check) => ({ check })) }],
  });
  const causes = causesOf([run('a'), run('b', 'a'), run('c')]);
  expect(causes.map(({ finding }) => ids(finding.consequences))).toEqual([['a', 'b', 'c']]);
});

test("a call to a URL that the profile does not declare is the client's fault alone", async () => {
  const { rest, judged } = await bed({ faults: [CATALOGUE.faultNamed('assistant-calls-wrong-url')] });
  await rest('create_checkout', lines({ assam: 1 }));
  expect((await judged()).findings).toMatchObject([
    { check: 'handoff/declared-endpoint-used', culprit: 'assistant', consequences: [] },
  ]);
});

test("a request is not held against any release if the platform's profile names none", async () => {
  const rule = { on: { operation: 'platform_profile' }, response: [{ set: '$.ucp.version', to: 'latest' }] };
  const { rest, judged } = await bed({ faults: [faultOf('assistant', rule)] });
  await rest('create_checkout', lines({ assam: '1' }));
  const findings = (await judged()).findings.filter(({ culprit }) => culprit === 'assistant');
  expect(findings).toMatchObject([{ check: 'ucp/profile-schema', pointer: '/ucp/version', consequences: [] }]);
});
