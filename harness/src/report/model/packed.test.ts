import { expect, test } from 'vitest';
import { plan, played } from '../../../test/plans.ts';
import { underPolicy } from '../verdict/policy.ts';
import { pack, unpackOnDemand } from './packed.ts';

test.each([true, false])('a packed run is written as the run itself is, with detail: %s', async (detailed) => {
  const run = await played(plan('journeys/rest-alone'), { detailed });
  const written = (one) => JSON.parse(JSON.stringify(one));
  expect(written(unpackOnDemand(structuredClone(pack(run))))).toEqual(written(run));
  expect(pack(run).exchanges.buffer.byteLength).toBeLessThan(JSON.stringify(run.exchanges).length / 4);
});

test('a policy leaves a packed run packed', async () => {
  const run = await played(plan('journeys/rest-alone'));
  const weighed = underPolicy(unpackOnDemand(pack(run)), { levels: { 'ucp/totals-add-up': 'off' } });
  expect(weighed.checks).toHaveLength(run.checks.length - 1);
  expect(weighed.exchanges).toHaveLength(run.exchanges.length);
  expect(weighed.exchanges).not.toBe(weighed.exchanges);
});
