import { expect, test } from 'vitest';
import { filesNamed } from '../scenario/find.ts';
import { loadScenario } from '../scenario/load.ts';
import { runAll } from '../scenario/run-all.ts';
import { pack, unpackOnDemand } from './packed.ts';
import { underPolicy } from './policy.ts';

const scenario = loadScenario(filesNamed('journeys/rest-alone')[0]);

test.each([true, false])('a packed run is written as the run itself is, with detail: %s', async (detailed) => {
  const [run] = (await runAll([{ scenario, faults: [], seed: 1 }], { detailed })).runs;
  const written = (one) => JSON.parse(JSON.stringify(one));
  expect(written(unpackOnDemand(structuredClone(pack(run))))).toEqual(written(run));
  expect(pack(run).exchanges.buffer.byteLength).toBeLessThan(JSON.stringify(run.exchanges).length / 4);
});

test('a policy leaves a packed run packed', async () => {
  const [run] = (await runAll([{ scenario, faults: [], seed: 1 }], {})).runs;
  const weighed = underPolicy(unpackOnDemand(pack(run)), { levels: { 'ucp/totals-add-up': 'off' } });
  expect(weighed.checks).toHaveLength(run.checks.length - 1);
  expect(weighed.exchanges).toHaveLength(run.exchanges.length);
  expect(weighed.exchanges).not.toBe(weighed.exchanges);
});
