import { expect, onTestFinished, test } from 'vitest';
import { studioFlows } from '../bench/studio-flows.ts';
import { judgeLive } from '../src/run/live/live.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { bed, lines } from './bed.ts';

const named = (findings) => findings.map(({ check, culprit }) => `${check} ${culprit}`);

async function watched() {
  const faults = [];
  const made = await bed({ faults, timeoutMs: 50_000 });
  const seen = { printed: [], latest: undefined };
  const live = judgeLive(
    made.testbed,
    CATALOGUE.checks,
    (finding) => seen.printed.push(finding),
    (review) => Object.assign(seen, { latest: review }),
  );
  onTestFinished(live.stop);
  /** Exchanges of which no check has anything to say. */
  async function chatter(count, body = '') {
    const request = { method: 'GET', url: 'https://shop.example/', headers: {} };
    const opening = { kind: 'http', protocol: 'oauth', operation: 'GET /', from: 'assistant', to: 'identity', request };
    for (let sent = 0; sent < count; sent++)
      await made.testbed.tap.pass(opening, async () => ({ status: 200, headers: {}, body }));
  }
  return { ...made, faults, seen, live, chatter };
}

test('a finding in the middle of a flood is reported once, and stays in view with its exchange', async () => {
  const { testbed, a2a, faults, seen, live, chatter } = await watched();
  faults.push(CATALOGUE.faultNamed('quantity-changed'));
  await a2a('create_checkout', lines({ assam: 1 }));
  await chatter(4000);
  await live.review();
  const { trace, judgement } = seen.latest;
  expect([named(seen.printed), named(judgement.findings)]).toEqual(Array(2).fill(['handoff/items-preserved agent']));
  expect(trace.exchanges.find(({ id }) => id === judgement.findings[0].exchange).operation).toBe('create_checkout');
  expect(testbed.tap.exchanges.filter(({ operation }) => operation === 'GET /').length).toBe(500);

  await a2a('create_checkout', lines({ assam: 2 }));
  await live.review();
  expect(seen.printed.length).toBe(1);
  expect(seen.latest.judgement.findings[0].occurrences).toBe(2);
});

test('a signature is verified with a profile that was fetched long before', async () => {
  const { testbed, rest, faults, seen, live, chatter } = await watched();
  await rest('create_checkout', lines({ assam: 1 }));
  await chatter(600);
  await live.review();
  faults.push({
    id: 'edited-after-signing',
    culprit: 'checkout',
    rules: [{ on: { operation: 'complete_checkout' }, response: [{ remove: '$.links[0]' }], resign: false }],
  });
  await rest('complete_checkout').catch(() => undefined);
  await testbed.settle();
  await live.review();
  expect(named(seen.printed)).toEqual(['ucp/digest-matches checkout']);
});

test('of older documents, and of exchanges with a finding, the last 100 are kept', async () => {
  const { testbed, seen, live, chatter } = await watched();
  for (let serial = 0; serial < 120; serial++) {
    const request = { method: 'GET', url: `https://shop.example/${serial}/profile.json`, headers: {} };
    const opening = {
      kind: 'http',
      protocol: 'ucp',
      operation: 'platform_profile',
      from: 'checkout',
      to: 'assistant',
      request,
    };
    const body = JSON.stringify({ ucp: { version: '2026-04-08', capabilities: { [`com.example.c${serial}`]: 1 } } });
    await testbed.tap.pass(opening, async () => ({ status: 200, headers: {}, body }));
  }
  await chatter(500);
  await live.review();
  const { trace, judgement } = seen.latest;
  expect([testbed.tap.exchanges.length, trace.exchanges.length]).toEqual([600, 600]);
  expect(seen.printed.length).toBeGreaterThanOrEqual(120);
  expect(new Set(judgement.findings.map(({ exchange }) => exchange)).size).toBe(100);
});

test('the trace keeps 16 Mi characters of bodies', async () => {
  const { testbed, live, chatter } = await watched();
  await chatter(40, ' '.repeat(2 ** 20));
  await live.review();
  expect(testbed.tap.exchanges.length).toBe(16);
});

test('sixteen sound clients at once raise no false alarm, however much is forgotten', async () => {
  const { testbed, seen, live } = await watched();
  const addresses = { ...testbed.urls, platformProfile: testbed.assistantProfileUrl };
  const flows = await studioFlows(addresses, (request) => testbed.tap.send({ from: 'assistant', to: 'page' }, request));
  const work = flows.filter((_, place) => place !== 2);
  await Promise.all(
    Array.from({ length: 16 }, async (_, client) => {
      for (let round = 0; round < 12; round++) {
        await work[(client + round) % work.length](1 + client);
        if (client === 0) await live.review();
      }
    }),
  );
  await live.review();
  // These clients sign nothing.
  expect(named(seen.printed)).toEqual(['ucp/completion-authenticated assistant']);
  expect(testbed.tap.exchanges.length).toBeLessThan(testbed.tap.exchanges.at(-1).id);
});
