import { randomUUID } from 'node:crypto';
import { json, serve } from './serve.ts';

// An A2A agent that shares no code with Seamline. It has verbs of its own, and sells for whichever business it is given.
const EXTENSION = 'https://ucp.dev/2026-04-08/specification/reference';

/** The `messages` of a config for it. */
export const CLERK_MESSAGES = `
messages:
  create_checkout: { verb: öppna, korg: "\${with}" }
  update_checkout: { verb: ändra, kassa: "\${checkout.id}", korg: "\${with}" }
`;

export function card(url) {
  const capabilities = Object.fromEntries(
    ['checkout', 'fulfillment', 'discount'].map((name) => [`dev.ucp.shopping.${name}`, [{ version: '2026-04-08' }]]),
  );
  return {
    name: 'Expedit',
    description: 'Säljer åt butiken.',
    version: '3',
    supportedInterfaces: [{ url: `${url}/rpc/v9`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
    capabilities: { extensions: [{ uri: EXTENSION, params: { capabilities } }] },
    defaultInputModes: ['application/json', 'text/plain'],
    defaultOutputModes: ['application/json'],
    skills: [{ id: 'kassa', name: 'Kassa', description: 'Tar betalt.', tags: ['kassa'] }],
  };
}

/** `extra` is added to each quantity on the way to the business. With `actions` it needs no `messages`. */
export async function clerk(businessUrl, { extra = 0, actions = false } = {}) {
  async function business(method, path, body, { 'ucp-agent': platform }) {
    const root = await (await fetch(`${businessUrl}/.well-known/ucp`, { headers: { connection: 'close' } })).json();
    const { endpoint } = root.ucp.services['dev.ucp.shopping'].find(({ transport }) => transport === 'rest');
    const ids = { 'request-id': randomUUID(), 'idempotency-key': randomUUID() };
    const headers = { ...ids, 'ucp-agent': platform, 'content-type': 'application/json', connection: 'close' };
    return (
      await fetch(`${endpoint}/checkout-sessions${path}`, { method, headers, body: body && JSON.stringify(body) })
    ).json();
  }

  function act({ verb, action, kassa, id, korg, checkout, 'a2a.ucp.checkout.payment': payment }, headers) {
    if (actions && action === 'create_checkout') return act({ verb: 'öppna', korg: checkout }, headers);
    if (actions && action === 'update_checkout') return act({ verb: 'ändra', kassa: id, korg: checkout }, headers);
    if (verb === 'öppna') {
      const line_items = korg.line_items.map((line) => ({ ...line, quantity: line.quantity + extra }));
      return business('POST', '', { ...korg, line_items }, headers);
    }
    if (verb === 'ändra') return business('PUT', `/${kassa}`, korg, headers);
    if (action === 'complete_checkout') return business('POST', `/${id}/complete`, { payment }, headers);
    if (action === 'cancel_checkout') return business('POST', `/${id}/cancel`, undefined, headers);
    return action === 'get_checkout' ? business('GET', `/${id}`, undefined, headers) : undefined;
  }

  const server = await serve(async ({ path, text, headers }) => {
    if (path === '/.well-known/agent-card.json')
      return [200, card(server.url), { 'cache-control': 'max-age=60', etag: '"3"' }];
    if (path !== '/rpc/v9') return [404, {}];
    const { id = null, method, params } = json(text) ?? {};
    if (method !== 'SendMessage' || !Array.isArray(params?.message?.parts))
      return [200, { jsonrpc: '2.0', id, error: { code: -32601, message: 'Okänd metod' } }];
    const checkout = await act(Object.assign({}, ...params.message.parts.map((part) => part?.data)), headers);
    const parts = [checkout ? { data: { 'a2a.ucp.checkout': checkout } } : { text: 'Hej!' }];
    const message = {
      messageId: randomUUID(),
      contextId: params.message.contextId ?? randomUUID(),
      role: 'ROLE_AGENT',
      parts,
    };
    return [200, { jsonrpc: '2.0', id, result: { message } }, { 'a2a-extensions': EXTENSION }];
  });
  return server;
}
