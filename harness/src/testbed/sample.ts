import { TEST_CARDS } from '@seamline/checkout';
import type { Instrument } from '@seamline/protocols/ucp/model/checkout';
import type { Address, Buyer } from '@seamline/protocols/ucp/model/primitives';
import type { Buyers } from '../core/config/buyer.ts';
import type { Terms } from '../core/trace/terms.ts';
import type { Trace } from '../core/trace/trace.ts';

/** What a journey needs to know of a shop in order to buy there. Scenarios read it as `${shop.…}`. */
export interface ShopDetails extends Terms {
  item?: string;
  /** How many of it a journey buys. */
  quantity?: number;
  /** A second item in stock. */
  otherItem?: string;
  /** Words that find the item. */
  query?: string;
  /** Words that find several products. */
  broadQuery?: string;
  outOfStockItem?: string;
  discountCode?: string;
  /** A claim that the shop accepts, and that paying with the approved card does not prove. */
  eligibilityClaim?: string;
  /** An item, and the name or id of a payment handler that cannot pay for it. */
  restricted?: { item: string; handler: string };
  /** Something that only a buyer's token with these scopes may get: under the REST endpoint, or at a URL. */
  gated?: ({ path: string } | { url: string }) & { scopes: readonly string[] };
  /** What to say to an agent. It buys nothing. */
  message: string;
  buyer: Buyer;
  /** The accounts that a step can act `as`. */
  buyers?: Buyers;
  address: Address;
  /** The buyer's choices of consent, by purpose. */
  consent?: Record<string, boolean>;
  payment: Record<string, Instrument>;
}

/** What the probes ask for where an item must not exist. */
export const UNKNOWN_ITEM = 'no-such-item';

export const SAMPLE_ACCOUNTS = ['buyer-1', 'buyer-2'].map((id) => ({
  id,
  email: `${id}@example.com`,
  password: `tea-for-${id}`,
}));

export const SAMPLE_SHOP: ShopDetails = {
  item: 'matcha-whisk',
  quantity: 2,
  otherItem: 'assam',
  query: 'whisk',
  broadQuery: '*',
  outOfStockItem: 'mug-gold',
  discountCode: 'WELCOME10',
  eligibilityClaim: 'example.seamline.tea_club',
  requires: ['buyer.email', 'address.street_address'],
  limits: { quantity: 9_999, lines: 2_000, lookupIds: 50 },
  scarce: { item: 'iron-kettle', stock: 3 },
  undeliverable: { address_country: 'AQ' },
  escalatedItem: 'mug-painted',
  restricted: { item: 'mug-painted', handler: 'paylater' },
  gated: { path: '/orders/no-such-order', scopes: ['dev.ucp.shopping.order:read'] },
  message: 'Add two mugs',
  buyer: { email: 'buyer-1@example.com', first_name: 'Test', last_name: 'Buyer' },
  buyers: Object.fromEntries(SAMPLE_ACCOUNTS.map(({ id, password }) => [id, { username: id, password }])),
  address: {
    street_address: '1 Example Street',
    address_locality: 'Springfield',
    address_region: 'IL',
    postal_code: '62701',
    address_country: 'US',
  },
  payment: TEST_CARDS,
};

export const SAMPLE_AGENT: Trace['agent'] = {
  refuses: ['other-content-types', 'other-input-modes'],
  limits: { streams: 32, webhooks: 10, webhookLength: 8192 },
};
