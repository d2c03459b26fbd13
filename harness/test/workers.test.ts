import { expect, onTestFinished, test, vi } from 'vitest';
import { credential, keepSecret } from '../src/report/secrets/secret.ts';
import { runAll } from '../src/run/batch/run-all.ts';
import { threadsFor, withWorkerPool } from '../src/run/batch/workers.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { plan } from './plans.ts';

/** The thread is ready before the batch begins, so it is dealt the second plan. */
const onTwoThreads = (plans) =>
  withWorkerPool(
    1000,
    { catalogue: CATALOGUE, workers: 2, timeoutMs: 30_000 },
    async (settings) => {
      expect(settings.threads).toHaveLength(1);
      const [thread] = settings.threads;
      await thread.ready;
      const run = vi.spyOn(thread, 'run');
      const batch = await runAll(plans, { catalogue: CATALOGUE, ...settings });
      expect(run.mock.calls[0][0]).toBe(plans[1]);
      return batch;
    },
    2,
  );

const gist = ({ name, ok, faults, steps, checks, findings, exchanges }) => ({
  ...{ name, ok, faults, steps, checks },
  findings: findings.map(({ check, culprit, pointer }) => [check, culprit, pointer]),
  operations: exchanges.map(({ operation }) => operation).sort(),
});

test.each([
  [1, 8, 8, 1],
  [200, 2, 2, 1],
  [400, 2, 2, 2],
  [200, 8, 8, 4],
  [5000, 8, 8, 8],
  [5000, 1, 8, 1],
  [5000, 8, 1, 1],
])('%i runs, %i at a time on %i cores, get %i threads', (runs, workers, cores, threads) => {
  expect(threadsFor(runs, workers, cores)).toBe(threads);
});

test('two threads give the runs of one, in the order of their plans, and name the browser that either used', async () => {
  const plans = [
    plan('journeys/rest-alone'),
    plan('purchase', CATALOGUE.faultNamed('field-renamed')),
    plan('network/'),
  ];
  const [two, one] = [await onTwoThreads(plans), await runAll(plans, { catalogue: CATALOGUE, timeoutMs: 30_000 })];
  expect(two.runs.map(gist)).toEqual(one.runs.map(gist));
  expect(two.runs.map(({ ok }) => ok)).toEqual([true, false, true]);
  expect(two.environment).toEqual(one.environment);
}, 120_000);

test('a further thread keeps the secrets that the config names', async () => {
  keepSecret([credential('matcha-whisk')]);
  const { runs } = await onTwoThreads([plan('journeys/rest-alone'), plan('journeys/rest-alone')]);
  expect(JSON.stringify(runs[1].exchanges)).toContain('[secret-1]');
  expect(JSON.stringify(runs[1])).not.toContain('matcha-whisk');
});

test('a browser that a further thread cannot get is one message, and loses no finished run', async () => {
  vi.stubEnv('SEAMLINE_BROWSER', 'no-such-browser');
  onTestFinished(() => vi.unstubAllEnvs());
  const { runs, interruption } = await onTwoThreads([plan('journeys/rest-alone'), plan('purchase')]);
  expect(interruption).toBe('SEAMLINE_BROWSER names no-such-browser, which does not exist.');
  expect(runs.map(({ ok }) => ok)).toEqual([true]);
});
