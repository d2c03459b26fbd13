import { statusIn, traceOf } from './traces.ts';

export const PLATFORM = 'https://platform.example/profile';
const ROUTES = {
  profile: 'GET /.well-known/ucp',
  create_checkout: 'POST /checkout-sessions',
  get_checkout: 'GET /checkout-sessions/c',
  update_checkout: 'PUT /checkout-sessions/c',
  complete_checkout: 'POST /checkout-sessions/c/complete',
  cancel_checkout: 'POST /checkout-sessions/c/cancel',
  create_cart: 'POST /carts',
  cancel_cart: 'POST /carts/c/cancel',
  get_cart: 'GET /carts/c',
  update_cart: 'PUT /carts/c',
  search_catalog: 'POST /catalog/search',
  get_order: 'GET /orders/c',
  schema: 'GET /schema.json',
};

/** The status of one check over a recording. Each call is its operation, its answer, its body and what else differs, or a whole exchange. */
export function statusOf(id, calls, version = '2026-08-25') {
  const exchanges = calls.map((call, index) => {
    if (!Array.isArray(call)) return call;
    const [operation, answer, body = {}, other = {}] = call;
    const [method, path] = ROUTES[operation].split(' ');
    const {
      key = `key-${index}`,
      status = 200,
      at = 0,
      url = `https://shop.example${path}`,
      profile = PLATFORM,
    } = other;
    const headers = { 'ucp-agent': `profile="${profile}"`, 'idempotency-key': key };
    const stated = status === 200 ? { id: 'c', ...answer, ucp: { version, ...answer.ucp } } : answer;
    return {
      operation,
      at,
      request: { method, url, headers, body: method === 'GET' ? undefined : JSON.stringify(body) },
      response: { status, headers: other.headers ?? {}, body: JSON.stringify(stated) },
    };
  });
  const published = new Map([[PLATFORM, { ucp: { version, services: {}, payment_handlers: {} } }]]);
  return statusIn(traceOf(exchanges, { published }), id.includes('/') ? id : `ucp/${id}`);
}

export const get = (answer, other) => ['get_checkout', answer, undefined, other];
export const update = (body, answer, other) => ['update_checkout', answer, body, other];
export const complete = (answer, other) => ['complete_checkout', answer, { payment: {} }, other];
export const error = (path, code = 'invalid', severity = 'recoverable') => ({
  messages: [{ type: 'error', code, path, severity }],
});
export const lines = (quantity, item = {}) => ({ line_items: [{ id: 'l', item: { id: 'tea', ...item }, quantity }] });
