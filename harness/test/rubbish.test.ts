import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { judge } from '../src/core/check/judge.ts';
import { view } from '../src/core/trace/trace.ts';
import { runAll } from '../src/run/batch/run-all.ts';
import { filesNamed } from '../src/run/scenario/find.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { plan } from './plans.ts';
import { damage, damaged, rubbish, SEEDED } from './rubbish.ts';

const traces = [];
beforeAll(async () => {
  const files = [
    'journeys/agent-alone',
    'journeys/rest-alone',
    'money/discount',
    'conformance/a2a',
    'conformance/ucp',
    'mandates',
  ].flatMap((name) => filesNamed(name));
  const plans = files
    .map((file) => plan(file))
    .filter(({ scenario }) => !scenario.steps.some(({ title }) => /^(page|embedded)\./.test(title)));
  await runAll(plans, { catalogue: CATALOGUE, onTrace: (trace) => traces.push(trace), workers: 1 });
  // Runs end in any order, and a seed has to choose the same trace each time.
  const operations = ({ exchanges }) =>
    exchanges
      .map(({ operation }) => operation)
      .sort()
      .join();
  traces.sort((a, b) => operations(a).localeCompare(operations(b)));
}, 180_000);

test('no check throws on a damaged trace', async () => {
  const property = fc.asyncProperty(
    fc.nat(),
    fc.constantFrom('request', 'response'),
    damage,
    async (index, side, harm) => {
      const trace = traces[index % traces.length];
      const messages = trace.exchanges.filter(({ kind }) => kind === 'http');
      const victim = messages[harm.which % messages.length];
      const exchanges = trace.exchanges.map((one) =>
        one === victim && one[side] ? { ...one, [side]: damaged(one[side], harm) } : one,
      );
      const { checks } = await judge({ ...trace, exchanges }, CATALOGUE.checks);
      expect(checks.filter(({ crashed }) => crashed)).toEqual([]);
    },
  );
  await fc.assert(property, SEEDED);
}, 180_000);

const failing = view(async (trace) =>
  (await judge(trace, CATALOGUE.checks)).checks.flatMap(({ id, status }) =>
    status === 'passed' || status === 'inapplicable' ? [] : `${id} ${status}`,
  ),
);

test('rubbish in place of a sound answer never passes', async () => {
  const sound = traces.flatMap((trace) =>
    trace.exchanges
      .filter(({ protocol, response, deliberate }) => protocol !== 'oauth' && response?.status < 300 && !deliberate)
      .filter(
        ({ to, operation, response }) =>
          to !== 'assistant' && operation !== 'back_office' && response.body.length > 2 && !response.open,
      )
      // A bank's page is for a person, and no spec gives it a shape.
      .filter(({ response }) => !response.headers['content-type']?.includes('html'))
      // In ProtoJSON any object is an empty list.
      .filter(({ operation }) => !operation.startsWith('List'))
      .map((victim) => ({ trace, victim })),
  );
  const property = fc.asyncProperty(fc.nat(sound.length - 1), rubbish, async (index, value) => {
    const { trace, victim } = sound[index];
    const spoilt = { ...victim, response: { ...victim.response, body: JSON.stringify(value) } };
    const exchanges = trace.exchanges.map((one) => (one === victim ? spoilt : one));
    const before = await failing(trace);
    const news = (await failing({ ...trace, exchanges })).filter((id) => !before.includes(id));
    expect(news, `${victim.operation} ${victim.request.url}`).not.toEqual([]);
  });
  await fc.assert(property, SEEDED);
}, 180_000);
