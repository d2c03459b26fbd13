import { randomUUID } from 'node:crypto';
import { json, serve } from './serve.ts';

// A UCP business that shares no code with Seamline: kronor, a path prefix, and no cart, fulfillment or discount.
const VERSION = '2026-04-08';
const PREFIX = '/handel/v3';
const STOCK = { 'HAM-16': { title: 'Snickarhammare', price: 24_900 } };
const HANDLERS = { 'example.kortbank.token': [{ id: 'kortbank', version: VERSION }] };

export const KORT = {
  id: 'k1',
  handler_id: 'kortbank',
  type: 'card',
  credential: { type: 'token', token: 'hemlig-4711-kort' },
};

const envelope = (capability, more?) => ({
  version: VERSION,
  capabilities: { [`dev.ucp.shopping.${capability}`]: [{ version: VERSION }] },
  ...more,
});
const sums = (amount) => [
  { type: 'subtotal', amount },
  { type: 'total', amount },
];
const problem = (code) => [
  200,
  {
    ucp: { version: VERSION, status: 'error' },
    messages: [{ type: 'error', code, content: code, severity: 'unrecoverable' }],
  },
];

function profile(url, others) {
  const capabilities = ['checkout', 'order', 'catalog.search'].map((name) => [
    `dev.ucp.shopping.${name}`,
    [
      {
        version: VERSION,
        spec: `https://ucp.dev/${VERSION}/specification/${name.replace('.', '/')}`,
        schema: `https://ucp.dev/${VERSION}/schemas/shopping/${name.replace('.', '_')}.json`,
      },
    ],
  ]);
  const rest = {
    version: VERSION,
    transport: 'rest',
    endpoint: url + PREFIX,
    spec: `https://ucp.dev/${VERSION}/specification/overview`,
    schema: `https://ucp.dev/${VERSION}/services/shopping/rest.openapi.json`,
  };
  return {
    ucp: {
      version: VERSION,
      services: { 'dev.ucp.shopping': [rest, ...others] },
      capabilities: Object.fromEntries(capabilities),
      payment_handlers: HANDLERS,
    },
  };
}

function products() {
  return Object.entries(STOCK).map(([id, { title, price: amount }]) => {
    const [price, description] = [{ amount, currency: 'SEK' }, { plain: title }];
    return {
      id: `P-${id}`,
      title,
      description,
      price_range: { min: price, max: price },
      variants: [{ id, title, description, price }],
    };
  });
}

/**
 * `markup` is added to each unit price in a checkout, and not in the catalog. `intercept` may answer first.
 * `services` gives further entries for the profile, and `publicUrl` is where that says the business is.
 * `unlisted` are further goods, which the catalog leaves out.
 */
export async function ironmonger({
  markup = 0,
  intercept = (..._) => undefined,
  services = (_) => [],
  publicUrl = '',
  unlisted = {},
} = {}) {
  const goods = { ...STOCK, ...unlisted };
  const sessions = new Map();
  const orders = new Map();

  function save(id, { line_items: lines, buyer } = {}) {
    if (!Array.isArray(lines) || !lines.every((line) => goods[line?.item?.id] && line.quantity > 0))
      return problem('item_unavailable');
    const line_items = lines.map(({ item, quantity }, index) => {
      const { title, price } = goods[item.id];
      return {
        id: `rad-${index}`,
        item: { id: item.id, title, price: price + markup },
        quantity,
        totals: sums((price + markup) * quantity),
      };
    });
    const messages = buyer?.email
      ? []
      : [{ type: 'error', code: 'missing', path: '$.buyer.email', content: 'E-post', severity: 'recoverable' }];
    const status = sessions.has(id) ? 200 : 201;
    sessions.set(id, {
      ucp: envelope('checkout', { payment_handlers: HANDLERS }),
      id,
      status: buyer?.email ? 'ready_for_complete' : 'incomplete',
      currency: 'SEK',
      line_items,
      buyer,
      messages,
      totals: sums(line_items.reduce((sum, line) => sum + line.totals[0].amount, 0)),
      links: [{ type: 'terms_of_service', url: 'https://jarn.example/villkor' }],
      continue_url: `https://jarn.example/kassa/${id}`,
    });
    return [status, sessions.get(id)];
  }

  function close(session, status, more?) {
    return [200, Object.assign(session, { status, continue_url: undefined, messages: [], ...more })];
  }

  function complete(session, body) {
    if (body?.payment?.instruments?.[0]?.credential?.token !== KORT.credential.token) return problem('payment_failed');
    const order = { id: `ORD-${orders.size + 1}`, permalink_url: 'https://jarn.example/order' };
    const line_items = session.line_items.map((line) => ({
      ...line,
      quantity: { total: line.quantity, fulfilled: 0 },
      status: 'processing',
    }));
    const { id: checkout_id, currency, totals } = session;
    orders.set(order.id, {
      ucp: envelope('order'),
      ...order,
      checkout_id,
      currency,
      totals,
      line_items,
      fulfillment: {},
    });
    return close(session, 'completed', { order });
  }

  const server = await serve((request, outgoing) => {
    const intercepted = intercept(request, outgoing);
    if (intercepted) return Array.isArray(intercepted) ? intercepted : undefined;
    const { method, path, text, headers } = request;
    if (path === '/.well-known/ucp')
      return [200, profile(publicUrl || server.url, services(server.url)), { 'cache-control': 'public, max-age=600' }];
    const [, kind, id, action] = path.startsWith(PREFIX) ? path.slice(PREFIX.length).split('/') : [];
    if (!kind) return [404, {}];
    if (kind === 'catalog') return [200, { ucp: envelope('catalog.search'), products: products() }];
    if (kind === 'orders') return orders.has(id) && headers['x-api-key'] ? [200, orders.get(id)] : problem('not_found');
    if (!id) return save(randomUUID(), json(text) ?? {});
    const session = sessions.get(id);
    if (!session) return problem('not_found');
    if (method === 'GET') return [200, session];
    if (['completed', 'canceled'].includes(session.status)) return problem('closed');
    if (method === 'PUT') return save(id, json(text) ?? {});
    return action === 'cancel' ? close(session, 'canceled') : complete(session, json(text));
  });
  return { ...server, sessions, orders };
}
