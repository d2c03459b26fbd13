import { randomUUID } from 'node:crypto';
import { UCP_EXTENSION_URI } from '@seamline/protocols/ucp/a2a-binding';
import { DEFAULT_CAPABILITIES } from '@seamline/protocols/ucp/profile';
import { expect, test, vi } from 'vitest';
import { createAgentApp } from './app.ts';

const PROFILE = {
  ucp: {
    version: '2026-04-08',
    services: { 'dev.ucp.shopping': [{ transport: 'rest', endpoint: 'https://shop.example' }] },
  },
};
const CREATE = [{ data: { action: 'create_checkout', checkout: { line_items: [] } } }];
const COMPLETE = [
  { data: { action: 'complete_checkout' } },
  { data: { 'a2a.ucp.checkout.payment': { instruments: [] } } },
];

/** The agent in front of a scripted business. No request leaves the process. */
function agent(statuses: number[] = [], states: string[] = []) {
  const [calls, pushes] = [[], []];
  const app = createAgentApp({
    url: 'https://agent.example',
    shopName: 'Shop',
    businessProfileUrl: 'https://shop.example/.well-known/ucp',
    capabilities: DEFAULT_CAPABILITIES,
    clock: () => 0,
    wait: async () => {},
    async transport(request) {
      if (request.url.endsWith('/ucp')) return { status: 200, headers: {}, body: JSON.stringify(PROFILE) };
      calls.push(request);
      const status = { complete: 'completed', cancel: 'canceled' }[request.url.split('/').at(-1)] ?? 'incomplete';
      return {
        status: statuses.shift() ?? 200,
        headers: {},
        body: JSON.stringify({ id: 'chk', status: states.shift() ?? status }),
      };
    },
    async pushTransport(request) {
      pushes.push(request);
      return { status: 204, headers: {}, body: '' };
    },
  });
  async function rpc(method, params, own = {}) {
    const headers = {
      'content-type': 'application/json',
      'a2a-version': '1.0',
      'a2a-extensions': UCP_EXTENSION_URI,
      'ucp-agent': 'profile="https://platform.example/profile.json"',
      ...own,
    };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    const { result, error } = await (await app.request('/a2a', { method: 'POST', headers, body })).json();
    return result?.task ?? result ?? error;
  }
  const send = (parts, members = {}, headers = {}) =>
    rpc('SendMessage', { message: { messageId: randomUUID(), role: 'ROLE_USER', parts, ...members } }, headers);
  return { rpc, send, calls, pushes };
}

test('a repeated completion replays its answer, during the first and after the task has ended', async () => {
  const { send, calls } = agent();
  const again = { messageId: 'pay', taskId: (await send(CREATE)).id };
  const answers = [...(await Promise.all([send(COMPLETE, again), send(COMPLETE, again)])), await send(COMPLETE, again)];
  expect(answers[0].status.state).toBe('TASK_STATE_COMPLETED');
  expect(answers).toEqual([answers[0], answers[0], answers[0]]);
  expect(calls).toHaveLength(2);
});

test('of two different completions at once, the second finds the task ended', async () => {
  const { send, calls } = agent();
  const { id: taskId } = await send(CREATE);
  const [, second] = await Promise.all([send(COMPLETE, { taskId }), send(COMPLETE, { taskId })]);
  expect([second.code, calls.length]).toEqual([-32004, 2]);
});

test("a messageId is refused for other content, and is no key to another caller's answer", async () => {
  const { send, calls } = agent();
  const first = await send(CREATE, { messageId: 'm' }, { authorization: 'Bearer a' });
  expect((await send(COMPLETE, { messageId: 'm' }, { authorization: 'Bearer a' })).code).toBe(-32602);
  expect((await send(CREATE, { messageId: 'm' }, { authorization: 'Bearer b' })).id).not.toBe(first.id);
  expect(calls.map(({ headers }) => headers.authorization)).toEqual(['Bearer a', 'Bearer b']);
  expect(calls[0].headers['idempotency-key']).not.toBe(calls[1].headers['idempotency-key']);
});

test('a message that the business did not decide is tried again, under the same idempotency key', async () => {
  const { send, calls } = agent([200, 503]);
  const again = { messageId: 'pay', taskId: (await send(CREATE)).id };
  expect((await send(COMPLETE, again)).status.state).toBe('TASK_STATE_INPUT_REQUIRED');
  expect((await send(COMPLETE, again)).status.state).toBe('TASK_STATE_COMPLETED');
  expect(calls[2].headers['idempotency-key']).toBe(calls[1].headers['idempotency-key']);
});

test("another caller's contextId does not lead to their checkout", async () => {
  const { send, calls } = agent();
  const { contextId } = await send(CREATE, {}, { authorization: 'Bearer a' });
  const { status } = await send(COMPLETE, { contextId }, { authorization: 'Bearer b' });
  expect([status.message.parts, calls.length]).toEqual([[{ text: 'There is no checkout yet. Create one first.' }], 1]);
});

test('callers without a credential list only a context that they can name', async () => {
  const { rpc, send } = agent();
  const { contextId } = await send(CREATE);
  expect([(await rpc('ListTasks', {})).totalSize, (await rpc('ListTasks', { contextId })).totalSize]).toEqual([0, 1]);
});

test('the history keeps the last twenty messages, and no credential from any of them', async () => {
  const { send } = agent();
  const { id: taskId } = await send(CREATE);
  const checkout = { payment: { instruments: [{ id: 'i', credential: { token: 'secret' } }] } };
  const update = () => send([{ data: { action: 'update_checkout', checkout } }], { taskId });
  const { history } = (await Promise.all(Array.from({ length: 15 }, update))).at(-1);
  expect(history).toHaveLength(20);
  expect(history.at(-1).parts[0].data.checkout).toEqual({ payment: { instruments: [{ id: 'i' }] } });
});

test.each([
  ['no parts', [], {}, -32602],
  ['a part of two kinds', [{ text: 'a', url: 'https://a.example' }], {}, -32602],
  ['the role of an agent', [{ text: 'a' }], { role: 'ROLE_AGENT' }, -32602],
  ['a file', [{ raw: 'AA==', mediaType: 'image/png' }], {}, -32005],
])('a message with %s is refused', async (_, parts, members, code) => {
  expect((await agent().send(parts, members)).code).toBe(code);
});

test.each([
  'http://client.example/',
  'https://10.0.0.1/',
  'https://[fd00::1]/',
  'https://localhost/',
  'https://0x7f.1/',
  'file:///a',
  'no url',
])('a public agent takes no webhook at %s', async (url) => {
  const { rpc, send } = agent();
  expect((await rpc('CreateTaskPushNotificationConfig', { taskId: (await send(CREATE)).id, url })).code).toBe(-32602);
});

test('a webhook hears each change in order, with credentials that are never read back', async () => {
  const { rpc, send, pushes } = agent();
  const { id: taskId } = await send(CREATE);
  const authentication = { scheme: 'Bearer', credentials: 'secret' };
  const config = await rpc('CreateTaskPushNotificationConfig', {
    taskId,
    url: 'https://client.example/',
    authentication,
  });
  expect(config.authentication).toEqual({ scheme: 'Bearer' });
  await send(COMPLETE, { taskId });
  await vi.waitUntil(() => pushes.length === 3);
  expect(
    pushes.map(({ headers, body }) => [headers.authorization, JSON.parse(body).statusUpdate?.status.state]),
  ).toEqual([
    ['Bearer secret', 'TASK_STATE_WORKING'],
    ['Bearer secret', undefined],
    ['Bearer secret', 'TASK_STATE_COMPLETED'],
  ]);
});

test('a task works on through a completion in progress, also past a read that fails', async () => {
  const slow = 'complete_in_progress';
  const { send, calls } = agent([200, 200, 500], ['incomplete', slow, slow, slow, 'completed']);
  const { status } = await send(COMPLETE, { taskId: (await send(CREATE)).id });
  expect(status.state).toBe('TASK_STATE_COMPLETED');
  expect(calls.map(({ method }) => method)).toEqual(['POST', 'POST', 'GET', 'GET', 'GET']);
});

test('a completion that outlasts the wait hands the task back, and says what to do', async () => {
  const { send } = agent([], ['incomplete', ...Array(20).fill('complete_in_progress')]);
  const { status } = await send(COMPLETE, { taskId: (await send(CREATE)).id });
  expect([status.state, status.message.parts[0].text]).toEqual([
    'TASK_STATE_INPUT_REQUIRED',
    'The shop has not decided yet. Ask for the checkout again, and do not pay twice.',
  ]);
});
