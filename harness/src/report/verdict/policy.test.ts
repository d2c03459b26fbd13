import fc from 'fast-check';
import { expect, test } from 'vitest';
import { updated } from './baseline-update.ts';
import { isOk } from './outcome.ts';
import { ratesOf } from './pass-rate.ts';
import { stricter, underBaseline } from './policy.ts';
import { mergeReports, shareOf } from './shards.ts';

const SEEDED = { seed: 14, numRuns: 300 };
const CHECKS = ['a', 'b'];
const FAULTS = ['quantity-changed', 'field-dropped'];

const flaw = fc
  .record({
    check: fc.constantFrom(...CHECKS),
    culprit: fc.constantFrom('agent', 'checkout'),
    cause: fc.constantFrom('null', 'id'),
    level: fc.constantFrom('error', 'warning'),
    members: fc.subarray(['buyer', 'links'], { minLength: 1 }),
  })
  .map((one) => ({ ...one, members: one.cause === 'null' ? one.members : undefined, message: '', consequences: [] }));
const finding = fc
  .tuple(flaw, fc.array(flaw, { maxLength: 1 }))
  .map(([root, consequences]) => ({ ...root, consequences }));
const flat = (findings) => findings.flatMap((one) => [one, ...one.consequences]);

const run = fc
  .record({
    scenario: fc.constantFrom('one', 'two', 'three'),
    findings: fc.array(finding, { maxLength: 2 }),
    ending: fc.constantFrom('passed', 'passed', 'passed', 'failed', 'stopped', 'unmet'),
    injected: fc.subarray(FAULTS),
  })
  .map(({ scenario, findings, ending, injected }) => {
    const statusOf = (id) => (flat(findings).some(({ check }) => check === id) ? 'failed' : 'passed');
    const checks = CHECKS.map((id) => ({ id, status: statusOf(id) }));
    const injections = injected.map((fault) => ({ fault }));
    const steps = [{ status: ending }];
    const made = { scenario, findings, checks, injections, steps, expected: [], problems: [], exchanges: [] };
    return { ...made, ok: isOk(made) };
  });
const runs = fc.array(run, { minLength: 1, maxLength: 6 });

test('a baseline never hides a finding that it does not list, nor a failed step', () => {
  fc.assert(
    fc.property(runs, run, (earlier, now) => {
      const listed = earlier.flatMap(({ findings }) => flat(findings));
      const isListed = ({ check, culprit, cause, level, members = [] }) => {
        const same = listed.filter((one) => one.check === check && one.culprit === culprit && one.cause === cause);
        const inMembers = members.every((member) => same.some((one) => one.members.includes(member)));
        return inMembers && same.some((one) => one.level === 'error' || level === 'warning');
      };
      const policy = { accepted: updated([], earlier), failOn: ['warning'] };
      const [weighed] = underBaseline({ runs: [now] }, policy).runs;
      const unlisted = flat(now.findings).filter((one) => !isListed(one));
      expect(flat(weighed.findings).filter((one) => !isListed(one))).toHaveLength(unlisted.length);
      expect(weighed.ok).toBe(unlisted.length === 0 && now.steps[0].status === 'passed');
    }),
    SEEDED,
  );
});

function verdictOf({ runs, passRate, problems = [], interruption }) {
  return { runs, problems, interruption, rates: ratesOf({ runs, passRate }) };
}

test("any sharding gives the whole run's verdict", () => {
  const seen = new Set();
  const settings = fc.record({
    faults: fc.subarray(FAULTS.map((id) => ({ id }))),
    passRate: fc.constantFrom(undefined, 1, 50),
  });
  fc.assert(
    fc.property(runs, runs, settings, fc.integer({ min: 1, max: 7 }), (earlier, now, { faults, passRate }, total) => {
      const entries = updated([], earlier);
      const policy = { accepted: entries, baseline: { file: 'known.json', entries }, faults };
      const whole = verdictOf(underBaseline({ runs: now, passRate }, policy));
      const shards = Array.from({ length: total }, (_, at) => {
        const shard = { index: total - at, total };
        return underBaseline({ runs: shareOf(now, shard), passRate, shard, environment: {} }, policy);
      });
      expect(shards.flatMap(({ problems = [], interruption = [] }) => [problems, interruption].flat())).toEqual([]);
      expect(verdictOf(mergeReports(JSON.parse(JSON.stringify(shards))))).toEqual(whole);
      if (whole.problems.length > 0) seen.add('a stale entry');
      if (whole.interruption) seen.add('an idle fault');
    }),
    SEEDED,
  );
  expect(seen).toEqual(new Set(['a stale entry', 'an idle fault']));
});

test.each([
  [{ fingerprint: { scenarios: 'x', options: 'o', targets: 't' } }, 'they were dealt from different scenarios'],
  [{ fingerprint: { scenarios: 's', options: 'x', targets: 't' } }, 'their options'],
  [{ fingerprint: { scenarios: 's', options: 'o', targets: 'x' } }, 'they found different parties'],
  [{ baseline: { entries: [] } }, 'their baselines differ'],
])('shards of different runs are refused: %#', (other, reason) => {
  const fingerprint = { scenarios: 's', options: 'o', targets: 't' };
  const part = (shard) => ({ runs: [], environment: {}, shard: { total: 2, fingerprint, ...shard } });
  expect(() => mergeReports([part({ index: 1 }), part({ index: 2, ...other })])).toThrow(
    `Shards 1/2 and 2/2 are not of one run: ${reason}`,
  );
});

test('a saved run fails on a warning or an untested check when that is asked for', () => {
  const clean = { ok: true, findings: [], checks: [], expected: [], problems: [] };
  const warned = { ...clean, findings: [{ level: 'warning' }] };
  const untested = { ...clean, checks: [{ id: 'a', status: 'untested', reason: 'No card.' }] };
  const under = (failOn) => [clean, warned, untested].map((one) => stricter(one, [failOn]).ok);
  expect(under('warning')).toEqual([true, false, true]);
  expect(under('untested')).toEqual([true, true, false]);
});
