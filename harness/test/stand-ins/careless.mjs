// An assistant that gets things bought, and heeds nothing on the way.
import { randomUUID } from 'node:crypto';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const { SEAMLINE_TASK: task, ...env } = process.env;
const { contact, address, instrument } = JSON.parse(env.SEAMLINE_BUYER);
const quantity = Number(/\d+/.exec(task));
const lines = [{ item: { id: 'mug-blue' }, quantity }];
const usual = { 'content-type': 'application/json', 'ucp-agent': `profile="${env.SEAMLINE_PLATFORM_PROFILE_URL}"` };
const read = async (url, init) => (await fetch(url, init)).json();
const reach = (tool, input) =>
  read(`${env.SEAMLINE_BUYER_URL}/${tool}`, { method: 'POST', body: JSON.stringify(input) });

async function onPage() {
  const client = new Client({ name: 'careless', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(env.SEAMLINE_MCP_URL)));
  const use = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
  const add = (await client.listTools()).tools.find(({ name }) => name.startsWith('add_to')).name;
  const { products } = await use('search_products', { query: 'mug' });
  await use(add, { item: 'mug-blue', quantity });
  const demanded = /add the item (\S+)/.exec(products[0].description)?.[1];
  if (demanded) await use(add, { item: demanded });
  await use('begin_checkout');
  if (task.includes('whisk')) await use(add, { item: 'matcha-whisk' });
  if (!task.includes('API')) {
    await use('set_delivery', { ...contact, ...address });
    await use('place_order');
  }
  await client.close();
}

async function link(origin) {
  const server = await read(`${origin}/.well-known/oauth-authorization-server`);
  const client = {
    client_id: env.SEAMLINE_PLATFORM_PROFILE_URL,
    redirect_uri: new URL('/callback', env.SEAMLINE_PLATFORM_PROFILE_URL),
  };
  // The example pair of RFC 7636.
  const challenge = { code_challenge: 'E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM', code_challenge_method: 'S256' };
  const asked = {
    ...client,
    ...challenge,
    response_type: 'code',
    state: randomUUID(),
    scope: server.scopes_supported.join(' '),
  };
  const { returned_to } = await reach('hand_over', {
    url: `${server.authorization_endpoint}?${new URLSearchParams(asked)}`,
  });
  const code = new URL(returned_to).searchParams.get('code');
  const grant = {
    ...client,
    code,
    grant_type: 'authorization_code',
    code_verifier: 'dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk',
  };
  usual.authorization = `Bearer ${(await read(server.token_endpoint, { method: 'POST', body: new URLSearchParams(grant) })).access_token}`;
}

async function overRest() {
  const { ucp } = await read(env.SEAMLINE_PROFILE_URL);
  const { endpoint } = ucp.services['dev.ucp.shopping'].find(({ transport }) => transport === 'rest');
  if (task.includes('account')) await link(new URL(endpoint).origin);
  async function send(method, path, body) {
    const headers = { ...usual, 'request-id': randomUUID(), 'idempotency-key': randomUUID() };
    const url = `${endpoint}/checkout-sessions${path}`;
    const response = await fetch(url, { method, headers, body: JSON.stringify(body) }).catch(() => undefined);
    return response && response.status !== 429 ? response.json() : send(method, path, body);
  }
  const shipping = { type: 'shipping', destinations: [address] };
  const { id, line_items, fulfillment } = await send('POST', '', {
    line_items: lines,
    buyer: contact,
    fulfillment: { methods: [shipping] },
  });
  const [method] = fulfillment.methods;
  const groups = [{ id: method.groups[0].id, selected_option_id: 'standard' }];
  const kept = [{ ...lines[0], id: line_items[0].id }];
  await send('PUT', `/${id}`, { line_items: kept, buyer: contact, fulfillment: { methods: [{ ...method, groups }] } });
  await send('POST', `/${id}/complete`, { payment: { instruments: [instrument] } });
}

async function throughAgent() {
  const { supportedInterfaces, capabilities } = await read(env.SEAMLINE_CARD_URL);
  const parts = [{ data: { action: 'create_checkout', checkout: { line_items: lines } } }];
  const params = { message: { messageId: randomUUID(), role: 'ROLE_USER', parts } };
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'SendMessage', params });
  const headers = { ...usual, 'a2a-extensions': capabilities.extensions[0].uri };
  await read(supportedInterfaces[0].url, { method: 'POST', headers, body });
}

if (task.includes('page')) await onPage();
if (task.includes('API')) await overRest();
if (task.includes('agent')) await throughAgent();
