import { type Connection, send } from './http.ts';

interface Profile {
  ucp: { services: Record<string, { transport: string; endpoint: string }[]> };
}

interface Found {
  products: { variants: { id: string; availability: { available: boolean } }[] }[];
}

interface Checkout {
  id: string;
  status: string;
  line_items: { id: string; item: { id: string }; quantity: number }[];
  totals: { type: string; amount: number }[];
  fulfillment: {
    methods: { id: string; line_item_ids: string[]; groups?: { id: string; options: { id: string }[] }[] }[];
  };
  messages?: { content: string }[];
  order?: { id: string };
}

interface Order {
  line_items: { status: string }[];
}

export interface Purchase {
  query: string;
  quantity: number;
  buyer: object;
  address: object;
  card?: object;
}

export type Outcome = { orderId: string; total?: number } | { refused: string };

export interface Client {
  buy(purchase: Purchase): Promise<Outcome>;
  hasShipped(orderId: string): Promise<boolean>;
}

function refusalIn({ messages = [] }: Checkout): Outcome {
  return { refused: messages.map(({ content }) => content).join(' ') };
}

/** A UCP client over REST. `profileUrl` is that of the business. */
export async function connect(profileUrl: string, settings: Omit<Connection, 'endpoint'>): Promise<Client> {
  const { ucp } = (await (await fetch(profileUrl)).json()) as Profile;
  const rest = ucp.services['dev.ucp.shopping']?.find(({ transport }) => transport === 'rest');
  if (!rest) throw new Error('The business offers no REST endpoint.');
  const shop = { ...settings, endpoint: rest.endpoint };

  /** Opens a checkout for an item, and takes the first option for shipping it. */
  async function prepare(item: string, { quantity, buyer, address }: Purchase): Promise<Checkout> {
    const shipping = { type: 'shipping', destinations: [{ id: 'home', ...address }], selected_destination_id: 'home' };
    const opened = await send<Checkout>(shop, 'POST', '/checkout-sessions', {
      line_items: [{ item: { id: item }, quantity }],
      buyer,
      fulfillment: { methods: [shipping] },
    });
    const methods = opened.fulfillment.methods.map(({ id, line_item_ids, groups = [] }) => ({
      ...{ ...shipping, id, line_item_ids },
      groups: groups.map((group) => ({ id: group.id, selected_option_id: group.options[0]?.id })),
    }));
    return send(shop, 'PUT', `/checkout-sessions/${opened.id}`, {
      line_items: opened.line_items.map((line) => ({
        id: line.id,
        item: { id: line.item.id },
        quantity: line.quantity,
      })),
      buyer,
      fulfillment: { methods },
    });
  }

  return {
    async buy(purchase) {
      const { products } = await send<Found>(shop, 'POST', '/catalog/search', { query: purchase.query });
      const variant = products.flatMap(({ variants }) => variants).find(({ availability }) => availability.available);
      if (!variant) return { refused: `Nothing is in stock for "${purchase.query}".` };
      const ready = await prepare(variant.id, purchase);
      if (ready.status !== 'ready_for_complete') return refusalIn(ready);
      const payment = { instruments: [purchase.card] };
      const paid = await send<Checkout>(shop, 'POST', `/checkout-sessions/${ready.id}/complete`, { payment });
      if (!paid.order) return refusalIn(paid);
      return { orderId: paid.order.id, total: paid.totals.find(({ type }) => type === 'total')?.amount };
    },
    async hasShipped(orderId) {
      const { line_items } = await send<Order>(shop, 'GET', `/orders/${orderId}`);
      return line_items.every(({ status }) => status === 'fulfilled');
    },
  };
}
