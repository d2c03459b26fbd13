import { randomUUID } from 'node:crypto';
import {
  CancelTaskRequest,
  GetTaskRequest,
  ListTasksRequest,
  SendMessageRequest,
  StreamResponse,
  SubscribeToTaskRequest,
  Task,
  TaskPushNotificationConfig,
  verifyAgentCardSignature,
} from '@a2a-js/sdk';
import { ClientFactory, JsonRpcTransportFactory, RestTransportFactory } from '@a2a-js/sdk/client';
import { LegacyJsonRpcTransport } from '@a2a-js/sdk/compat/v0_3/client';
import { TaskNotFoundError } from '@a2a-js/sdk/errors';
import { UCP_EXTENSION_URI } from '@seamline/protocols/ucp/a2a-binding';
import { shippingChoice } from '@seamline/protocols/ucp/request-form';
import { describe, expect, test } from 'vitest';
import { judge } from '../src/core/check/judge.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { amounts, bed, lines } from './bed.ts';

test("the official SDK's verifier accepts our card as wire JSON, and not an edited one", async () => {
  const { testbed } = await bed();
  const card = await (await fetch(`${testbed.urls.agent}/.well-known/agent-card.json`)).json();
  const verify = verifyAgentCardSignature(async (kid, jku) =>
    (await (await fetch(jku)).json()).keys.find((key) => key.kid === kid),
  );
  await expect(verify(card)).resolves.toBeUndefined();
  await expect(verify({ ...card, name: 'Another shop' })).rejects.toThrow();
});

const CLIENTS = {
  'JSON-RPC': (url) => new ClientFactory({ transports: [new JsonRpcTransportFactory()] }).createFromUrl(url),
  'HTTP+JSON': (url) => new ClientFactory({ transports: [new RestTransportFactory()] }).createFromUrl(url),
  'JSON-RPC 0.3': async (url) => {
    const card = await (await fetch(`${url}/.well-known/agent.json`)).json();
    return new LegacyJsonRpcTransport({ endpoint: card.url });
  },
};

function request(parts, members = {}) {
  return SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: 'ROLE_USER', parts, ...members },
    configuration: { returnImmediately: false },
  });
}

function gist(event) {
  const [[kind, content]] = Object.entries(StreamResponse.toJSON(event));
  return `${kind} ${content.status.state}`;
}

async function agentFindings(testbed) {
  const { findings } = await judge({ ...testbed.trace(), decisions: undefined }, CATALOGUE.checks);
  return findings.filter(({ culprit }) => culprit !== 'assistant');
}

describe.each(Object.entries(CLIENTS))("the official SDK's client over %s", (_, connect) => {
  test('buys from the agent in one task', async () => {
    const { testbed } = await bed();
    const { shop, urls, assistantProfileUrl } = testbed;
    const client = await connect(urls.agent);
    const serviceParameters = { 'A2A-Extensions': UCP_EXTENSION_URI, 'UCP-Agent': `profile="${assistantProfileUrl}"` };
    const tasks = [];

    async function send(...data) {
      const asked = request(
        data.map((one) => ({ data: one })),
        { taskId: tasks[0]?.id },
      );
      tasks.push(Task.toJSON(await client.sendMessage(asked, { serviceParameters })));
      return tasks.at(-1).status.message.parts.find((part) => part.data).data['a2a.ucp.checkout'];
    }

    const fulfillment = { methods: [{ type: 'shipping', destinations: [shop.address] }] };
    const created = await send({
      action: 'create_checkout',
      checkout: { ...lines({ 'mug-blue': 1 }), buyer: shop.buyer, fulfillment },
    });
    const grown = await send({ action: 'add_to_checkout', product_id: 'assam', quantity: 2 });
    await send({ action: 'update_checkout', checkout: shippingChoice(grown, 'standard') });
    const paid = await send(
      { action: 'complete_checkout' },
      { 'a2a.ucp.checkout.payment': { instruments: [shop.payment.approved] } },
    );

    expect([paid.id, paid.status, amounts(paid).total]).toEqual([created.id, 'completed', 3745]);
    expect(tasks.map(({ id, status }) => [id, status.state.replace('TASK_STATE_', '')])).toEqual(
      ['INPUT_REQUIRED', 'INPUT_REQUIRED', 'INPUT_REQUIRED', 'COMPLETED'].map((state) => [tasks[0].id, state]),
    );
    const stored = JSON.stringify(Task.toJSON(await client.getTask(GetTaskRequest.fromJSON({ id: tasks[0].id }))));
    expect(stored).toContain('complete_checkout');
    expect(stored).not.toContain(shop.payment.approved.credential.token);
    expect(await agentFindings(testbed)).toEqual([]);
  });

  test('streams a message, and follows a subscription as it happens', async () => {
    const { testbed } = await bed();
    const client = await connect(testbed.urls.agent);
    const events = [];
    for await (const event of client.sendMessageStream(request([{ text: 'Add two mugs, please.' }])))
      events.push(event);
    expect(events.map(gist)).toEqual([
      'task TASK_STATE_SUBMITTED',
      'statusUpdate TASK_STATE_WORKING',
      'statusUpdate TASK_STATE_INPUT_REQUIRED',
    ]);

    const { id } = events[0].payload.value;
    const subscription = client.resubscribeTask(SubscribeToTaskRequest.fromJSON({ id }));
    // The task is canceled only once this event is here, so nothing on the way may hold the stream back.
    expect(gist((await subscription.next()).value)).toBe('task TASK_STATE_INPUT_REQUIRED');
    await client.cancelTask(CancelTaskRequest.fromJSON({ id }));
    expect(gist((await subscription.next()).value)).toBe('statusUpdate TASK_STATE_CANCELED');
    expect((await subscription.next()).done).toBe(true);

    const recorded = testbed.trace().exchanges.find(({ operation }) => operation === 'SubscribeToTask');
    expect(recorded.response.body.match(/^data: /gm)).toHaveLength(2);
    expect(await agentFindings(testbed)).toEqual([]);
  });

  test('registers a webhook, and gets typed errors', async () => {
    const { testbed } = await bed();
    const client = await connect(testbed.urls.agent);
    const { id: taskId } = await client.sendMessage(request([{ text: 'add a whisk' }]));
    const config = { taskId, id: 'mine', url: 'https://client.example/hook' };
    const created = await client.createTaskPushNotificationConfig(TaskPushNotificationConfig.fromJSON(config));
    expect(TaskPushNotificationConfig.toJSON(created)).toEqual(config);
    await expect(client.getTask(GetTaskRequest.fromJSON({ id: 'none' }))).rejects.toBeInstanceOf(TaskNotFoundError);
  });
});

test.each(['JSON-RPC', 'HTTP+JSON'])(
  'a buyer pages through their own tasks over %s, with a renewed token too',
  async (name) => {
    const { testbed, assistant } = await bed();
    const client = await CLIENTS[name](testbed.urls.agent);
    const holding = ({ access_token }) => ({ serviceParameters: { Authorization: `Bearer ${access_token}` } });
    const buyer = holding(await assistant.accounts.link('buyer-1', { approves: true }));
    const other = holding(await assistant.accounts.link('buyer-2', { approves: true }));
    const ids = [];
    for (const caller of [buyer, other, buyer])
      ids.push((await client.sendMessage(request([{ text: 'cancel' }]), caller)).id);

    const renewed = holding(await assistant.accounts.refresh('buyer-1'));
    const first = await client.listTasks(ListTasksRequest.fromJSON({ pageSize: 1 }), renewed);
    const second = await client.listTasks(
      ListTasksRequest.fromJSON({ pageSize: 1, pageToken: first.nextPageToken }),
      renewed,
    );
    expect([first.tasks[0].id, second.tasks[0].id, second.nextPageToken, second.totalSize]).toEqual([
      ids[2],
      ids[0],
      '',
      2,
    ]);
  },
);

test('a subscriber who leaves ends the exchange, which keeps what had come', async () => {
  const { testbed } = await bed();
  const client = await CLIENTS['HTTP+JSON'](testbed.urls.agent);
  const { id } = await client.sendMessage(request([{ text: 'add a whisk' }]));
  const leaving = new AbortController();
  await client.resubscribeTask(SubscribeToTaskRequest.fromJSON({ id }), { signal: leaving.signal }).next();
  const ended = new Promise((resolve) => {
    testbed.tap.onExchange = resolve;
  });
  leaving.abort();
  const { operation, response } = await ended;
  expect([operation, response.open, response.body.match(/^data: /gm).length]).toEqual(['SubscribeToTask', true, 1]);
});
