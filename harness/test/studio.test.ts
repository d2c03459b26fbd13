import { request } from 'undici';
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createSeats } from '../src/features/studio/seats.ts';
import { keptInShop } from '../src/features/studio/shop-tab.ts';
import { BASKET, startStudio, visit } from './studio.ts';

const blamed = ({ run }) => run.findings.map(({ check, culprit }) => `${check} ${culprit}`);

describe('one person', async () => {
  const printed = [];
  const studio = await startStudio({ onFinding: ({ check }) => printed.push(check) });
  const me = await visit(studio);
  const sending = (name, input) => me.act(name, input).then(() => studio.state.session.sent);
  beforeEach(() => me.act('reset').then(() => printed.splice(0)));
  afterAll(() => studio.close());

  test('a fault switched on between two steps acts on the second, and a reset ends it on the same ports', async () => {
    await me.act('start', { scenario: 'journeys/agent-alone', steps: 1 });
    const before = await me.view();
    expect(before.script.steps.map(({ status }) => status)).toEqual(['passed', undefined, undefined]);
    expect(blamed(before)).toEqual([]);
    await me.act('fault', { id: 'field-renamed', on: true });
    await me.act('resume');
    expect(blamed(await me.view())).toEqual(['ucp/response-schema agent']);
    expect(printed).toEqual(['ucp/response-schema']);
    await me.act('reset');
    const { run, urls } = await me.view();
    expect([run.exchanges, run.faults, urls]).toEqual([[], [], before.urls]);
  });

  test("a scenario's own fault ends with it, and one that was switched on stays", async () => {
    await me.act('playLesson', { lesson: '4-drift', text: 'faults: [field-renamed]\nsteps: [discover: card]' });
    await me.act('fault', { id: 'quantity-changed', on: true });
    expect((await me.view()).run.faults).toEqual(['field-renamed', 'quantity-changed']);
    await me.act('start', { scenario: 'journeys/agent-alone', steps: 0 });
    expect((await me.view()).run.faults).toEqual(['quantity-changed']);
  });

  test('an outside client appears, and is judged', async () => {
    const { urls, version } = await me.view();
    const next = me.view(version);
    await fetch(`${urls.checkout}/ucp/checkout-sessions`, { method: 'POST', body: JSON.stringify(BASKET) });
    expect(blamed(await next)).toContain('ucp/platform-named assistant');
  });

  test('a viewer that has fallen behind gets the present state, and no backlog', async () => {
    const { version } = await me.view();
    for (const on of [true, false, true]) await me.act('fault', { id: 'field-renamed', on });
    const next = await me.view(version);
    expect([next.version, next.run.faults]).toEqual([studio.state.version, ['field-renamed']]);
  });

  test('an edited request is sent with the token that the browser never saw', async () => {
    await me.act('start', { scenario: 'identity/token-missing', steps: 2 });
    const { id: exchange } = (await me.view()).run.exchanges.find(({ operation }) => operation === 'create_checkout');
    const draft = await me.act('draft', { exchange });
    const [token] = studio.state.session.testbed.holders.keys();
    expect(draft.headers.authorization).toMatch(/^Bearer \[secret-\d+\]$/);
    const headers = { ...draft.headers, authorization: draft.headers.authorization.replace(' ', '  ') };
    const edited = { ...draft, body: draft.body.replace('"quantity":1', '"quantity":4') };

    const unsigned = await sending('resend', { exchange, request: edited, newKey: true });
    expect(unsigned.problem).toBe('create_checkout was answered with HTTP 400.');
    const sent = await sending('resend', { exchange, request: edited, newKey: true, sign: true });
    expect(sent.problem).toBeUndefined();
    const view = await me.view();
    expect(view.run.exchanges.find(({ id }) => id === sent.exchange).summary).toContain('4 × matcha-whisk');
    expect(JSON.stringify(view)).not.toContain(token);

    const again = await sending('resend', { exchange, request: { ...draft, headers } });
    const { exchanges } = studio.state.session.testbed.tap;
    expect(exchanges.find(({ id }) => id === again.exchange).request.headers.authorization).toBe(`Bearer  ${token}`);
    // The studio itself is no party, and is ours to aim at.
    await expect(me.act('resend', { exchange, request: { ...draft, url: `${studio.urls[0]}/` } })).rejects.toThrow(
      "only to the testbed's own parties",
    );
  });

  test('an edited message to the agent is no retry of the first', async () => {
    await me.act('start', { scenario: 'journeys/agent-alone', steps: 1 });
    const { id: exchange } = (await me.view()).run.exchanges.find(({ operation }) => operation === 'create_checkout');
    const draft = await me.act('draft', { exchange });
    const edited = { ...draft, body: draft.body.replace('"quantity":2', '"quantity":4') };
    const sent = await sending('resend', { exchange, request: edited, newKey: true });
    const view = await me.view();
    expect(view.run.exchanges.find(({ id }) => id === sent.exchange).summary).toContain('4 × matcha-whisk');
    expect(blamed(view)).toEqual([]);
  });

  test.each([
    ['another host name', { host: 'studio.example' }, 403],
    ['another origin', { origin: 'http://studio.example' }, 403],
    ['a sandboxed frame', { origin: 'null' }, 403],
    ['a page on another port', { 'sec-fetch-site': 'same-site' }, 403],
    ['a form', { 'content-type': 'text/plain' }, 415],
  ])('a request from %s is refused', async (_, given, status) => {
    const { round } = await me.view();
    const headers = { 'content-type': 'application/json', ...given };
    const { statusCode, body } = await request(`${studio.urls[0]}/api/reset`, { method: 'POST', headers, body: '{}' });
    await body.dump();
    expect([statusCode, (await me.view()).round]).toEqual([status, round]);
  });

  test.each([
    ['start', { scenario: './scenarios/purchase.yaml' }, 'Unknown scenario'],
    ['exercise', { lesson: '4-drift', text: 'journey: ./scenarios/purchase.yaml' }, 'does not take "journey"'],
    ['exercise', { lesson: '4-drift', text: 'steps:\n  - page.click: Cart' }, 'Line 2: The studio does not take'],
    ['exercise', { lesson: '4-drift', text: 'faults: [{ id: mine }]' }, 'takes a fault by its id'],
    ['exercise', { lesson: '4-drift', text: 'x'.repeat(70_000) }, 'at most 65536 bytes'],
    ['call', { step: { 'identity.link': 'buyer-1', browser: true } }, 'does not take "browser"'],
    ['call', { step: { discover: 'card', save: { all: '$..*..*' } } }, 'without filters or unions'],
  ])('%s refuses what could read a file, steer the browser or hog the server (%#)', async (name, input, message) => {
    await expect(me.act(name, input)).rejects.toThrow(message);
  });
});

test("the assistant's tab opens only the shop", async () => {
  const open = vi.fn();
  const driver = keptInShop({ open }, 'http://shop.test:4401');
  for (const url of ['file:///notes.txt', '//other.test/', 'http://shop.test:44010/', 'blob:http://shop.test:4401/1'])
    await expect(driver.open(url)).rejects.toThrow('only pages of its own shop');
  await driver.open('/cart');
  expect(open.mock.calls).toEqual([['/cart', undefined]]);
});

describe('a class', () => {
  test('30 learners at once see only their own traffic and faults', { timeout: 240_000 }, async () => {
    const studio = await startStudio({ host: '127.0.0.1' });
    onTestFinished(() => studio.close());
    const views = await Promise.all(
      Array.from({ length: 30 }, async (_, place) => {
        const learner = await visit(studio);
        if (place % 2) await learner.act('fault', { id: 'quantity-changed', on: true });
        await learner.act('start', { scenario: 'journeys/agent-alone', steps: 0 });
        const line_items = [{ item: { id: 'assam' }, quantity: place + 1 }];
        await learner.act('call', { step: { 'agent.send': 'create_checkout', with: { line_items } } });
        return learner;
      }),
    ).then((learners) => Promise.all(learners.map((learner) => learner.view())));

    for (const [place, view] of views.entries()) {
      const created = view.run.exchanges.filter(({ from, to }) => from === 'agent' && to === 'checkout');
      const quantities = created.flatMap(
        ({ request }) => JSON.parse(request.body ?? '{}').line_items?.[0].quantity ?? [],
      );
      expect(quantities).toEqual([place + 1 + (place % 2)]);
      expect(view.run.faults).toEqual(place % 2 ? ['quantity-changed'] : []);
      expect(blamed(view)).toEqual(place % 2 ? ['handoff/items-preserved agent'] : []);
    }
    expect((await fetch(`${studio.urls[0]}/api/view`, { headers: { cookie: 'seat=1' } })).status).toBe(401);
  });

  test("a learner reaches the teacher's testbed neither by a step nor through a party", async () => {
    const studio = await startStudio({ host: '127.0.0.1' });
    onTestFinished(() => studio.close());
    const { businessProfileUrl: url, tap } = studio.state.session.testbed;
    const learner = await visit(studio);
    await expect(learner.act('call', { step: { 'http.send': 'GET', url } })).rejects.toThrow('outside this testbed');
    const step = { 'checkout.call': 'create_checkout', with: BASKET, headers: { 'ucp-agent': `profile="${url}"` } };
    await learner.act('call', { step: { ...step, expect: {} } });
    expect((await learner.view()).sent.value.code).toBe('profile_unreachable');
    expect(tap.exchanges).toEqual([]);
  });

  test('seats are limited, and expire when idle or old', async () => {
    let now = 0;
    const state = { close: vi.fn() };
    const seats = createSeats(
      async () => state,
      { seats: 2, idleMs: 10, lifeMs: 15 },
      () => now,
    );
    onTestFinished(() => seats.close());
    const [busy, idle] = [await seats.take(), await seats.take()];
    await expect(seats.take()).rejects.toThrow('All 2 seats are taken');
    now = 9;
    await seats.stateOf(busy);
    now = 14;
    expect([await seats.stateOf(busy), await seats.stateOf(idle)]).toEqual([state, undefined]);
    now = 15;
    expect(await seats.stateOf(busy)).toBeUndefined();
    await vi.waitFor(() => expect(state.close).toHaveBeenCalledTimes(2));
  });
});
