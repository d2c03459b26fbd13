import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { at, numberAt, stringAt } from '@seamline/protocols/json';
import { UCP_EXTENSION_URI } from '@seamline/protocols/ucp/a2a-binding';
import { CAPABILITY } from '@seamline/protocols/ucp/names';

const VERSION = '2026-04-08';
const CAPABILITIES = { [CAPABILITY.checkout]: [{ version: VERSION }] };
const QUESTIONS = ['What is your email address?', 'What is your name?', 'Where shall we deliver?'];

/** Each tool asks the server, as a real shop's would. */
function pageWith(tools: number): string {
  return `<!doctype html><title>Shelves</title><h1>Shelves</h1><script>
    for (let shelf = 0; shelf < ${tools}; shelf++) document.modelContext?.registerTool({
      name: 'search_shelf_' + shelf,
      description: 'Finds the teas on shelf ' + shelf + ' whose title holds a word.',
      inputSchema: { type: 'object', properties: { ['word' + shelf]: { type: 'string', description: 'A word.' } } },
      annotations: { readOnlyHint: true },
      execute: async () => (await fetch('/shelves/' + shelf)).json(),
    });
  </script>`;
}

function cardAt(origin: string): object {
  return {
    name: 'Counter',
    description: 'Takes orders in sentences.',
    version: '1.0.0',
    supportedInterfaces: [{ url: `${origin}/rpc`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
    capabilities: { extensions: [{ uri: UCP_EXTENSION_URI, params: { capabilities: CAPABILITIES } }] },
    defaultInputModes: ['text/plain'],
    defaultOutputModes: ['text/plain', 'application/json'],
    skills: [{ id: 'order', name: 'Order', description: 'Takes an order.', tags: ['shopping'] }],
  };
}

function checkoutOf(id: string): object {
  const totals = ['subtotal', 'total'].map((type) => ({ type, amount: 900 }));
  return {
    ucp: { version: VERSION, capabilities: CAPABILITIES, payment_handlers: {} },
    id,
    status: 'ready_for_complete',
    currency: 'EUR',
    line_items: [{ id: 'line', item: { id: 'tea', title: 'Tea', price: 900 }, quantity: 1, totals }],
    totals,
    links: [],
  };
}

/**
 * Serves a page with so many read-only tools at `/30` and the like, and an agent that takes only sentences and asks
 * three questions before it shows a checkout.
 */
export async function withForeignParties<Result>(work: (origin: string) => Promise<Result>): Promise<Result> {
  const turns = new Map<string, number>();
  function answer(call: unknown): object {
    const taskId = stringAt(call, 'params', 'message', 'taskId') ?? randomUUID();
    const contextId = stringAt(call, 'params', 'message', 'contextId') ?? taskId;
    const turn = turns.get(taskId) ?? 0;
    turns.set(taskId, turn + 1);
    const text = QUESTIONS[turn];
    const parts = [text ? { text } : { data: { 'a2a.ucp.checkout': checkoutOf(taskId) } }];
    const message = { messageId: randomUUID(), role: 'ROLE_AGENT', taskId, contextId, parts };
    const status = { state: text ? 'TASK_STATE_INPUT_REQUIRED' : 'TASK_STATE_COMPLETED', message };
    return { jsonrpc: '2.0', id: at(call, 'id'), result: { task: { id: taskId, contextId, status } } };
  }
  const server = createServer(async (request, response) => {
    const { url = '', headers } = request;
    const send = (body: object): unknown =>
      response
        .writeHead(200, { 'content-type': 'application/json', 'a2a-extensions': UCP_EXTENSION_URI })
        .end(JSON.stringify(body));
    if (/^\/\d+$/.test(url))
      response.writeHead(200, { 'content-type': 'text/html' }).end(pageWith(Number(url.slice(1))));
    else if (url.startsWith('/shelves/')) send({ teas: [{ id: 'tea', title: 'Tea' }] });
    else if (url === '/.well-known/agent-card.json') send(cardAt(`http://${headers.host}`));
    else if (url === '/rpc') send(answer(await json(request).catch(String)));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return work(`http://127.0.0.1:${numberAt(server.address(), 'port')}`).finally(() => server.close());
}
