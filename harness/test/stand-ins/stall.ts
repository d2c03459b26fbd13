import { randomUUID } from 'node:crypto';
import { json, serve } from './serve.ts';

// The smallest UCP business, over REST. Each option gives it one habit that real shops have.

const version = '2026-04-08';
const handlers = { 'com.example.till': [{ id: 'till', version }] };
const totals = (amount) => ['subtotal', 'total'].map((type) => ({ type, amount }));

export const STALL_CONFIG = `
shop:
  item: jam
  payment:
    approved: { id: c1, handler_id: till, type: card, credential: { type: token, token: stall-token-good } }
`;

export function asks(path, severity = 'recoverable') {
  const status = severity === 'recoverable' ? 'incomplete' : 'requires_escalation';
  return { status, messages: [{ type: 'error', code: 'missing', path, severity, content: `Give ${path}.` }] };
}

/**
 * `state(request)` gives the status and messages of an open checkout. `intercept(request)` may answer in the shop's
 * place. With `sellsUnready`, a checkout that is incomplete can be completed. A `bare` profile has no `ucp` around it.
 */
export async function stall({
  state = (_) => undefined,
  intercept = (_) => undefined,
  sellsUnready = false,
  bare = false,
} = {}) {
  const checkouts = new Map();
  const requests = [];
  const server = await serve(async (request) => {
    const { method, path } = request;
    const body = json(request.text);
    if (path === '/.well-known/ucp') {
      const services = { 'dev.ucp.shopping': [{ version, transport: 'rest', endpoint: `${server.url}/api` }] };
      const capabilities = { 'dev.ucp.shopping.checkout': [{ version }] };
      const ucp = { version, services, capabilities, payment_handlers: handlers };
      return [200, bare ? ucp : { ucp }, { 'cache-control': 'public, max-age=600' }];
    }
    const [known, id = randomUUID(), action] = /^\/api\/checkout-sessions(?:\/([^/]+)(?:\/(\w+))?)?$/.exec(path) ?? [];
    if (!known) return [404, {}];
    requests.push({ method, action, body });
    const other = await intercept({ ...request, body, action });
    if (other) return other;
    const old = checkouts.get(id);
    const keep = (checkout, status = 200) => [status, checkouts.set(id, checkout).get(id)];
    if (!old && path.includes(id)) {
      const messages = [{ type: 'error', code: 'not_found', severity: 'unrecoverable', content: 'No such checkout.' }];
      return [200, { ucp: { version, status: 'error' }, messages }];
    }
    if (method === 'GET') return [200, old];
    const closed = { ...old, messages: undefined, continue_url: undefined };
    if (action === 'cancel') return keep({ ...closed, status: 'canceled' });
    if (action === 'complete') {
      if (old.status !== 'ready_for_complete' && !sellsUnready) return [200, old];
      return keep({ ...closed, status: 'completed', order: { id: `o-${id}`, permalink_url: `${server.url}/o` } });
    }
    if (!Array.isArray(body?.line_items) || body.line_items.some((line) => line?.item?.id !== 'jam'))
      return [400, { code: 'invalid_request', content: 'Only jam is sold.' }];
    const line_items = body.line_items.map(({ quantity }, index) => {
      return {
        id: `l${index}`,
        item: { id: 'jam', title: 'Jam', price: 450 },
        quantity,
        totals: totals(450 * quantity),
      };
    });
    const checkout = {
      ucp: { version, capabilities: { 'dev.ucp.shopping.checkout': [{ version }] }, payment_handlers: handlers },
      ...{ id, currency: 'EUR', line_items, buyer: body.buyer, links: [], continue_url: `${server.url}/pay/${id}` },
      totals: totals(line_items.reduce((sum, { quantity }) => sum + 450 * quantity, 0)),
      status: 'ready_for_complete',
      ...state(body),
    };
    return keep(checkout, old ? 200 : 201);
  });
  const statuses = () => [...checkouts.values()].map(({ status }) => status);
  return { url: server.url, requests, statuses };
}
