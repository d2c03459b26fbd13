import { createHash, randomUUID } from 'node:crypto';
import { AgentCard, Extensions, Message, Task, TaskStatusUpdateEvent } from '@a2a-js/sdk';
import { toJsonRpcError } from '@a2a-js/sdk/errors';
import {
  AgentEvent,
  DefaultRequestHandler,
  defaultServerCallContextBuilder,
  InMemoryTaskStore,
  JsonRpcTransportHandler,
  STATE_HEADERS_KEY,
  UnauthenticatedUser,
  validateVersion,
} from '@a2a-js/sdk/server';
import { json, serve } from '../serve.ts';
import { businessClient } from './business-client.ts';
import { conversation } from './conversation.ts';

const VERSION = '2026-04-08';
const EXTENSION = `https://ucp.dev/${VERSION}/specification/reference`;
const CARD_PATH = '/.well-known/agent-card.json';

function cardAt(url, declares) {
  const capabilities = {
    'dev.ucp.shopping.checkout': [{ version: VERSION }],
    'dev.ucp.shopping.fulfillment': [{ version: VERSION, extends: 'dev.ucp.shopping.checkout' }],
    ...Object.fromEntries(declares.map((name) => [name, [{ version: VERSION }]])),
  };
  return {
    name: 'Sales desk',
    description: 'Takes your order in plain English.',
    version: '2.4.0',
    supportedInterfaces: [{ url: `${url}/rpc`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
    capabilities: { extensions: [{ uri: EXTENSION, description: 'UCP checkout', params: { capabilities } }] },
    defaultInputModes: ['text/plain'],
    defaultOutputModes: ['text/plain', 'application/json'],
    skills: [{ id: 'order', name: 'Take an order', description: 'Sells what the shop has.', tags: ['shopping'] }],
  };
}

function seeded(seed) {
  let draws = 0;
  return () => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
}

function executor(begin, turns) {
  const sales = new Map();

  function publish(bus, { taskId, contextId }, { state, text, checkout }) {
    const parts = [{ text }, ...(checkout ? [{ data: { 'a2a.ucp.checkout': checkout } }] : [])];
    const message = { messageId: randomUUID(), role: 'ROLE_AGENT', taskId, contextId, parts };
    const status = { state: `TASK_STATE_${state}`, message, timestamp: new Date().toISOString() };
    bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status })));
    if (state !== 'INPUT_REQUIRED') sales.delete(contextId);
    bus.finished();
  }

  const contexts = new Map();
  return {
    async execute(request, bus) {
      const { taskId, contextId, context, userMessage } = request;
      const speaksUcp = context.requestedExtensions?.includes(EXTENSION);
      if (speaksUcp) context.addActivatedExtension(EXTENSION);
      if (!sales.has(contextId)) sales.set(contextId, begin(context.state.get(STATE_HEADERS_KEY)));
      contexts.set(taskId, contextId);

      const { parts = [] } = Message.toJSON(userMessage);
      const text = parts.flatMap((part) => part.text ?? []).join(' ');
      const payment = parts.map(({ data }) => data?.['a2a.ucp.checkout.payment']).find(Boolean);
      const task = Task.fromJSON({ id: taskId, contextId, status: { state: 'TASK_STATE_WORKING' } });
      bus.publish(AgentEvent.task(task));
      const reply = await sales.get(contextId)({ text, payment });
      turns.push({ contextId, heard: text, said: reply.text });
      publish(bus, request, speaksUcp ? reply : { ...reply, checkout: undefined });
    },
    async cancelTask(taskId, bus) {
      const contextId = contexts.get(taskId);
      const reply = await sales.get(contextId)?.({ text: 'Cancel.' });
      publish(bus, { taskId, contextId }, { text: 'Cancelled.', ...reply, state: 'CANCELED' });
    },
  };
}

/** Keeps no history, since a message may hold a payment credential, which must not come back. */
class Tasks extends InMemoryTaskStore {
  save(task, context) {
    return super.save(Object.assign(task, { history: [] }), context);
  }
}

/**
 * A rule-based agent on the official SDK, which sells for the UCP business at `business` and takes only sentences. It
 * asks for one missing detail at a time, reads a share of them back (`readsBack`), and has misheard a share of those
 * (`mishears`). The nth conversation draws its choices and words from `seed` and n. `locale` says how amounts are written.
 * A `bug` edits each `request` to the business, `understates` each amount that it tells, or `missesDecline`. Its card
 * `declares` further capabilities, of which it knows nothing.
 */
export async function salesAgent({
  business,
  headers,
  seed = 1,
  locale = 'en-GB',
  readsBack = 0.5,
  mishears = 0.35,
  bug = {},
  declares = [],
}) {
  const [orders, turns, answers] = [[], [], new Map()];
  let begun = 0;
  const begin = (received) =>
    conversation({
      business: businessClient(business, /profile="([^"]+)"/.exec(received['ucp-agent'] ?? '')?.[1], headers),
      random: seeded(`${seed} ${begun++}`),
      onOrder: (checkout) => orders.push(checkout),
      locale,
      readsBack,
      mishears,
      bug,
    });

  async function rpc(body, received) {
    const extensions = Extensions.parseServiceParameter(received['a2a-extensions'] ?? received['x-a2a-extensions']);
    const requestedVersion = received['a2a-version']?.split('.', 2).join('.');
    const user = new UnauthenticatedUser();
    const context = defaultServerCallContextBuilder({ extensions, user, headers: received, requestedVersion });
    try {
      validateVersion(context.requestedVersion, card, 'JSONRPC');
      const answer = await transport.handle(body, context);
      // The card declares no streaming, which the SDK says when the first event is asked for.
      await answer.next?.();
      return { answer, activated: context.activatedExtensions };
    } catch (error) {
      return { answer: { jsonrpc: '2.0', error: toJsonRpcError(error) } };
    }
  }

  const server = await serve(async ({ method, path, headers: received, text }) => {
    if (path === CARD_PATH)
      return [200, cardAt(server.url, declares), { 'cache-control': 'max-age=300', etag: '"2.4.0"' }];
    if (method !== 'POST' || path !== '/rpc') return [404, 'Not found'];
    const body = json(text);
    if (!body) return [200, { jsonrpc: '2.0', id: null, error: { code: -32700, message: 'That is not JSON.' } }];
    // UCP's binding: a message that is sent again gets the earlier answer.
    const key = body.params?.message?.messageId ?? randomUUID();
    if (!answers.has(key)) answers.set(key, rpc(body, received));
    const { answer, activated } = await answers.get(key);
    return [200, { ...answer, id: body.id ?? null }, activated && { 'a2a-extensions': activated.join(', ') }];
  });
  const card = AgentCard.fromJSON(cardAt(server.url, declares));
  const transport = new JsonRpcTransportHandler(new DefaultRequestHandler(card, new Tasks(), executor(begin, turns)));
  return { ...server, card: server.url + CARD_PATH, orders, turns };
}
