import { expect, test } from 'vitest';
import { startSeamline } from '../src/api/index.ts';
import { folderWith, seamline } from './cli.ts';
import { card } from './stand-ins/clerk.ts';
import { ironmonger } from './stand-ins/ironmonger.ts';
import { json, serve } from './stand-ins/serve.ts';
import { asks, STALL_CONFIG, stall } from './stand-ins/stall.ts';

const JAM = { line_items: [{ item: { id: 'jam' }, quantity: 2 }] };

async function buyFrom(habits, over = 'callCheckout', moreConfig = '') {
  const shop = await stall(habits);
  const config = `${folderWith({ 'seamline.yaml': STALL_CONFIG + moreConfig })}/seamline.yaml`;
  const bed = await startSeamline({ checkout: shop.url, config, allowOrders: true });
  await bed[over]('create_checkout', JAM);
  const failure = await bed[over]('complete_checkout').then(() => undefined, String);
  const statuses = shop.statuses();
  const { findings } = await bed.judge();
  await bed.close();
  const updates = shop.requests.filter(({ method }) => /PUT|PATCH/.test(method)).map(({ body }) => body);
  const errors = findings.filter(({ level }) => level === 'error').map(({ check }) => check);
  return { statuses, failure, updates, errors, findings: findings.map(({ check, culprit }) => `${check} ${culprit}`) };
}

const instrument = (body) => body.payment?.instruments?.[0];

test.each([
  ['an email', '$.buyer.email', (body) => body.buyer?.email],
  ['a phone number', '/buyer/phone_number', (body) => body.buyer?.phone_number],
  ['an address, though it lists no fulfillment', '$.fulfillment', (body) => body.fulfillment],
  ['a selected instrument', '$.payment', (body) => instrument(body)?.selected],
  ['a credential', '$.payment.instruments[0]', (body) => instrument(body)?.credential],
  ['a consent', '$.buyer.consent.preferences', (body) => body.buyer?.consent?.preferences],
  ['a signal', "$.signals['dev.ucp.buyer_ip']", (body) => body.signals?.['dev.ucp.buyer_ip']],
  ['a country', '$.context.address_country', (body) => body.context?.address_country],
  ['an instrument, without saying where', undefined, instrument],
])('a shop that wants %s is bought from, directly and through our agent', async (_, path, has) => {
  for (const over of ['callCheckout', 'sendToAgent']) {
    const { statuses, failure } = await buyFrom({ state: (body) => !has(body) && asks(path) }, over);
    expect({ statuses, failure }).toEqual({ statuses: ['completed'], failure: undefined });
  }
});

test('an instrument is selected without its credential, and stays selected in later updates', async () => {
  const state = (body) => (instrument(body) ? !body.buyer.phone_number && asks('$.buyer') : asks('$.payment'));
  const { statuses, updates } = await buyFrom({ state });
  expect(statuses).toEqual(['completed']);
  expect(instrument(updates.at(-1))).toEqual({ id: 'c1', handler_id: 'till', type: 'card', selected: true });
});

test('consent is given only for the purpose that the shop insists on', async () => {
  const { updates } = await buyFrom({ state: (body) => !body.buyer?.consent && asks('$.buyer.consent.analytics') });
  const consent = { analytics: true, preferences: false, marketing: false, sale_of_data: false };
  expect(updates.at(-1).buyer.consent).toEqual(consent);
});

test('a shop that asks for nothing and is never ready gets a finding, and the completion all the same', async () => {
  const { statuses, findings } = await buyFrom({ state: () => ({ status: 'incomplete' }), sellsUnready: true });
  expect(statuses).toEqual(['completed']);
  expect(findings).toContain('ucp/incomplete-explained checkout');
});

test.each([
  ['leaves the checkout as it was', undefined, ['ucp/incomplete-explained']],
  ['is refused in its own words', [400, { code: 'invalid_request', content: 'No.' }], ['ucp/incomplete-explained']],
  ['says what is missing', [400, asks('$.buyer.tax_number')], []],
])('a shop that asks for nothing and is never ready, and whose completion %s', async (_, refusal, expected) => {
  const { statuses, errors } = await buyFrom({
    state: () => ({ status: 'incomplete' }),
    intercept: ({ action }) => action === 'complete' && refusal,
  });
  expect([statuses, errors]).toEqual([['incomplete'], expected]);
});

test('a shop that keeps asking for what the buyer has not got is not paid', async () => {
  const { statuses, failure } = await buyFrom({ state: () => asks('$.buyer.tax_number'), sellsUnready: true });
  expect(statuses).toEqual(['incomplete']);
  expect(failure).toContain('The checkout is incomplete, not completed: Give $.buyer.tax_number.');
});

test('a shop whose profile has no ucp around its members gets a finding, and our agent buys from it', async () => {
  const { statuses, findings } = await buyFrom({ bare: true }, 'sendToAgent');
  expect(statuses).toEqual(['completed']);
  expect(findings).toContain('ucp/profile-schema checkout');
});

const refusal = (status) => [status, { code: 'no', content: 'No.' }];

test.each([
  ['updates only by PATCH', ({ method }) => method === 'PUT' && refusal(405)],
  ['needs a title in each line', ({ body }) => body?.line_items?.some(({ item }) => !item.title) && refusal(500)],
  [
    'refuses a platform profile that lists a service',
    async ({ headers }) => {
      const { ucp } = await (await fetch(/"(.*)"/.exec(headers['ucp-agent'])[1])).json();
      return Object.keys(ucp.services).length > 0 && refusal(422);
    },
  ],
])('a shop that %s is bought from, and no request is held against the assistant', async (_, intercept) => {
  const { statuses, findings } = await buyFrom({ intercept, state: (body) => !body.buyer && asks('$.buyer') });
  expect(statuses).toEqual(['completed']);
  expect(findings.filter((one) => one.endsWith('assistant'))).toEqual([]);
});

test('our agent is not blamed for an unsigned completion where it may not sign', async () => {
  const { statuses, findings } = await buyFrom({}, 'sendToAgent', 'assistant: { signs: false }');
  expect(statuses).toEqual(['completed']);
  expect(findings.filter((one) => !one.endsWith('checkout'))).toEqual([]);
});

test.each([
  [{ filters: { price: { min: 0 } } }, false],
  [{ query: 'hammare' }, true],
])('a shop that refuses the search %j is blamed for it: %s', async (search, blamed) => {
  let open = true;
  const { url } = await ironmonger({ intercept: ({ path }) => !open && path.endsWith('/search') && refusal(400) });
  const bed = await startSeamline({ checkout: url });
  open = false;
  await expect(bed.callCheckout('search_catalog', search)).rejects.toThrow('HTTP 400');
  const { findings } = await bed.judge();
  await bed.close();
  expect(findings.some(({ check }) => check === 'ucp/operations-served')).toBe(blamed);
});

test('a shop that ends at its continue_url has handed over, which is no failure', async () => {
  const shop = await stall({ state: () => asks('$.payment', 'requires_buyer_input') });
  const args = ['run', 'journeys/agent-alone', '--checkout', shop.url, '--allow-orders'];
  const { code, stdout } = await seamline(args, folderWith({ 'seamline.yaml': STALL_CONFIG }));
  expect(stdout).toContain(`The shop hands the buyer over to ${shop.url}/pay/`);
  expect(code).toBe(0);
});

test('--pass-rate lets a share of repeated runs fail', async () => {
  let completions = 0;
  const shop = await stall({
    intercept: ({ action }) => action === 'complete' && ++completions % 4 === 0 && refusal(400),
  });
  const cwd = folderWith({ 'seamline.yaml': STALL_CONFIG });
  const run = (rate) =>
    seamline(
      ['run', 'journeys/agent-alone', '--checkout', shop.url, '--allow-orders', '--repeat', '4', '--pass-rate', rate],
      cwd,
    );
  const met = await run('75%');
  expect(met.stdout).toContain('✓ journeys/agent-alone passed 3 of 4 times; 75% had to.');
  expect([met.code, (await run('0.8')).code]).toEqual([0, 1]);
});

test('a conversation begun with a2a.call is approved there, or continued by agent.send', async () => {
  const bed = await startSeamline();
  await bed.step({ 'a2a.call': 'SendMessage', say: 'Add two mugs' });
  const { id } = await bed.sendToAgent('prepare_checkout');
  const parts = [
    { data: { action: 'complete_checkout', id } },
    { data: { 'a2a.ucp.checkout.payment': { instruments: ['${shop.payment.approved}'] } } },
  ];
  const { task } = await bed.step({ 'a2a.call': 'SendMessage', with: { message: { parts } }, confirm: 'approve' });
  const { checks, findings } = await bed.judge();
  await bed.close();
  expect(task.state).toBe('TASK_STATE_COMPLETED');
  expect(findings).toEqual([]);
  expect(checks).toContainEqual({ id: 'handoff/order-approved', status: 'passed' });
});

test('a shop that sells one to a customer is bought from with shop.quantity', async () => {
  const shop = await stall({ state: (body) => body.line_items[0].quantity > 1 && asks('$.line_items[0].quantity') });
  const args = ['run', 'journeys/agent-alone', '--checkout', shop.url, '--allow-orders'];
  await seamline(args, folderWith({ 'seamline.yaml': `${STALL_CONFIG}  quantity: 1\n` }));
  expect(shop.statuses()).toEqual(['completed']);
});

test("a task that fails is reported in the agent's words, with no advice about the config", async () => {
  const message = { messageId: 'm', role: 'ROLE_AGENT', parts: [{ text: 'The model is down.' }] };
  const task = { id: 't', contextId: 'c', status: { state: 'TASK_STATE_FAILED', message } };
  const agent = await serve(({ path, text }) => {
    if (path === '/.well-known/agent-card.json') return [200, card(agent.url)];
    return path === '/rpc/v9' ? [200, { jsonrpc: '2.0', id: json(text).id, result: { task } }] : [404, {}];
  });
  const bed = await startSeamline({ agent: agent.url, allowOrders: true });
  const failure = await bed.sendToAgent('create_checkout', JAM).catch(String);
  await bed.close();
  expect(failure).toContain("The agent's task for create_checkout failed: The model is down.");
  expect(failure).not.toContain('answers');
});
