import { parseJson, walk } from '@seamline/protocols/json';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { CHECKS } from '../src/checks/catalogue.ts';
import { judge } from '../src/checks/judge.ts';
import { filesNamed } from '../src/scenario/find.ts';
import { loadScenario } from '../src/scenario/load.ts';
import { runAll } from '../src/scenario/run-all.ts';
import { bed, lines } from './bed.ts';

const rubbish = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(null, '', -1, 1e300, [], {}, [null], '__proto__', 'http://['),
);
const damage = fc.record({
  which: fc.nat(),
  place: fc.nat(),
  value: rubbish,
  header: fc.option(fc.string(), { freq: 2 }),
});

/** A message with one value of its body, or one header, replaced. */
function damaged(message, { place, value, header }) {
  const names = Object.keys(message.headers).filter((name) => name !== 'host');
  if (header !== null)
    return { ...message, headers: { ...message.headers, [names[place % names.length]]: header.trim() } };
  const root = { body: parseJson(message.body) };
  const paths = [];
  walk(root.body, (_, path) => paths.push(['body', ...path]));
  const path = paths[place % paths.length];
  path.slice(0, -1).reduce((parent, key) => parent[key], root)[path.at(-1)] = value;
  return { ...message, body: JSON.stringify(root.body) };
}

test('no service answers a damaged request with a fault of its own', async () => {
  const { testbed, rest, a2a } = await bed();
  await rest('search_catalog', { query: 'mug' });
  await rest('create_cart', lines({ assam: 1 }));
  await a2a('create_checkout', { ...lines({ assam: 1 }), discounts: { codes: ['WELCOME10'] } });
  await a2a('complete_checkout');
  const requests = testbed
    .trace()
    .exchanges.filter(({ request }) => request.body)
    .map(({ request }) => request);
  // A damaged UCP-Agent could name any host, and the business would go there.
  const property = fc.asyncProperty(damage, async (harm) => {
    const original = requests[harm.which % requests.length];
    const {
      signature: _,
      'signature-input': __,
      'idempotency-key': ___,
      'ucp-agent': named,
      ...headers
    } = original.headers;
    const request = damaged({ ...original, headers }, harm);
    const body = request.body.replace(/"messageId":"[\w-]{36}"/, `"messageId":"${crypto.randomUUID()}"`);
    const response = await fetch(request.url, {
      ...request,
      body,
      headers: { ...request.headers, 'ucp-agent': named },
    });
    const text = await response.text();
    expect([response.status < 500, text.includes('-32603')], text).toEqual([true, false]);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 400) });
});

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
  const scenarios = files
    .map((file) => loadScenario(file))
    .filter(({ steps }) => !steps.some(({ title }) => /^(page|embedded)\./.test(title)));
  await runAll(
    scenarios.map((scenario) => ({ scenario, faults: [], seed: 1 })),
    { onTrace: (trace) => traces.push(trace), workers: 1 },
  );
}, 180_000);

test('no check throws on a damaged trace', async () => {
  const property = fc.asyncProperty(
    fc.nat(),
    fc.constantFrom('request', 'response'),
    damage,
    async (index, side, harm) => {
      const trace = traces[index % traces.length];
      const victim = trace.exchanges[harm.which % trace.exchanges.length];
      const exchanges = trace.exchanges.map((one) =>
        one === victim && one[side] ? { ...one, [side]: damaged(one[side], harm) } : one,
      );
      const { checks } = await judge({ ...trace, exchanges }, CHECKS);
      expect(checks.filter(({ reason }) => reason?.includes('a bug in Seamline'))).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 400) });
}, 180_000);
