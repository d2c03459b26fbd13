import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { HANDLER_ID, priced, problem } from './checkout.ts';
import { article, search } from './goods.ts';

export const VERSION = '2026-04-08';
export const CHECKOUT = 'dev.ucp.shopping.checkout';
export const SEARCH = 'dev.ucp.shopping.catalog.search';
export const HANDLERS = {
  'example.teehaus.testkasse': [{ id: HANDLER_ID, version: VERSION, available_instruments: [{ type: 'card' }] }],
};
export const CARD = {
  id: 'karte-1',
  handler_id: HANDLER_ID,
  type: 'card',
  display: { brand: 'visa', last_digits: '4242' },
  credential: { type: 'token', token: 'tok_gedeckt_8f31c2' },
};

const open = z.looseObject;
const PAYMENT = open({
  instruments: z.array(open({ id: z.string(), handler_id: z.string(), type: z.string() })).optional(),
});
const METHOD = open({ destinations: z.array(open({})).optional(), groups: z.array(open({})).optional() });
const REQUEST = open({
  line_items: z.array(open({ item: open({ id: z.string() }), quantity: z.int().min(1) })).min(1),
  buyer: open({}).optional(),
  fulfillment: open({ methods: z.array(METHOD).optional() }).optional(),
  payment: PAYMENT.optional(),
});
const QUERY = open({
  query: z.string().optional(),
  filters: open({ price: open({ min: z.int().optional(), max: z.int().optional() }).optional() }).optional(),
  pagination: open({ cursor: z.string().regex(/^\d+$/).optional(), limit: z.int().min(1).optional() }).optional(),
}).refine(({ query, filters }) => query || filters, 'Suchbegriff oder Filter fehlt');

export const refusal = (code, content) => ({
  ucp: { version: VERSION, status: 'error' },
  messages: [problem(code, content, undefined, 'unrecoverable')],
});

/** UCP's operations by name: the capability of each, its arguments besides `meta`, and what it does. */
export function operations(shop) {
  const checkouts = new Map();
  const keep = (checkout) => checkouts.set(checkout.id, checkout).get(checkout.id);

  function write(base, request) {
    const unknown = request.line_items.find(({ item }) => !article(item.id));
    if (unknown) return refusal('item_unavailable', `Den Artikel ${unknown.item.id} führen wir nicht.`);
    const checkout = { ...base, ...priced(request, shop.countries) };
    if (shop.takesCodes) checkout.discounts = { codes: request.discounts?.codes ?? [] };
    shop.reprice?.(checkout);
    return keep(checkout);
  }

  function create({ checkout }) {
    const id = `kasse-${randomUUID()}`;
    const links = [
      { type: 'terms_of_service', title: 'AGB', url: `${shop.url}/agb` },
      { type: 'privacy_policy', title: 'Datenschutz', url: `${shop.url}/datenschutz` },
    ];
    // An instrument counts only when an update selects it.
    return write(
      { id, currency: shop.currency, links, continue_url: `${shop.url}/kasse?vorgang=${id}` },
      { ...checkout, payment: undefined },
    );
  }

  function complete(checkout, { checkout: { payment } }) {
    if (checkout.status !== 'ready_for_complete') return checkout;
    const instrument = payment.instruments?.find(({ id }) => id === checkout.payment.instruments[0].id);
    if (instrument?.credential?.token !== CARD.credential.token) {
      const messages = [problem('payment_failed', 'Die Zahlung wurde abgelehnt.', '$.payment.instruments[0]')];
      return { ...checkout, status: 'incomplete', messages };
    }
    const id = `B-${70001 + shop.orders.length}`;
    const order = { id, permalink_url: `${shop.url}/bestellungen/${id}` };
    shop.orders.push(keep({ ...checkout, status: 'completed', order, continue_url: undefined }));
    return checkouts.get(checkout.id);
  }

  function searchCatalog({ catalog: { query, filters, pagination } }) {
    const { min = 0, max = Infinity } = filters?.price ?? {};
    const found = search(query).filter(({ price }) => price >= min && price <= max);
    const start = Number(pagination?.cursor ?? 0);
    const end = start + (pagination?.limit ?? 10);
    const products = found.slice(start, end).map(({ id, title, about, price: amount, stock }) => {
      const [price, description] = [{ amount, currency: shop.currency }, { plain: about }];
      const variants = [{ id, title, description, price, availability: { available: stock > 0 } }];
      return { id: `P-${id}`, title, description, price_range: { min: price, max: price }, variants };
    });
    const has_next_page = end < found.length;
    return { products, pagination: { has_next_page, cursor: has_next_page ? String(end) : undefined } };
  }

  const read = ({ id }) => checkouts.get(id) ?? refusal('not_found', 'Diesen Vorgang gibt es nicht.');
  const change = (act) => (input) => {
    const checkout = read(input);
    if (!checkout.id) return checkout;
    if (!['completed', 'canceled'].includes(checkout.status)) return act(checkout, input);
    return {
      ...checkout,
      messages: [problem('invalid_state', 'Der Vorgang ist beendet.', undefined, 'unrecoverable')],
    };
  };
  const id = z.string();
  return {
    search_catalog: { capability: SEARCH, input: { catalog: QUERY }, run: searchCatalog },
    create_checkout: { capability: CHECKOUT, input: { checkout: REQUEST }, run: create },
    get_checkout: { capability: CHECKOUT, input: { id }, run: read },
    update_checkout: {
      capability: CHECKOUT,
      input: { id, checkout: REQUEST },
      run: change((checkout, input) => write(checkout, input.checkout)),
    },
    complete_checkout: {
      capability: CHECKOUT,
      input: { id, checkout: open({ payment: PAYMENT }) },
      needsKey: true,
      run: change(complete),
    },
    cancel_checkout: {
      capability: CHECKOUT,
      input: { id },
      needsKey: true,
      run: change((checkout) => keep({ ...checkout, status: 'canceled', messages: [], continue_url: undefined })),
    },
  };
}
