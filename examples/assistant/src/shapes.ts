import * as z from 'zod';

export const PROFILE = z.object({
  ucp: z.object({
    version: z.string(),
    services: z.record(z.string(), z.array(z.looseObject({ transport: z.string(), endpoint: z.string().optional() }))),
    capabilities: z.record(z.string(), z.array(z.looseObject({ config: z.looseObject({}).optional() }))),
  }),
  signing_keys: z.array(z.looseObject({ kid: z.string() })),
});

const variant = z.object({ id: z.string(), title: z.string() });
export const FOUND = z.object({ products: z.array(variant.extend({ variants: z.array(variant) })) });

/** What a cart, a quote and a checkout have in common. */
export const BASKET = z.object({
  currency: z.string(),
  line_items: z.array(
    z.object({
      id: z.string().optional(),
      item: z.object({ id: z.string(), price: z.number() }),
      quantity: z.number(),
    }),
  ),
  totals: z.array(z.object({ type: z.string(), amount: z.number() })),
});

const group = z.object({ id: z.string(), options: z.array(z.object({ id: z.string() })).default([]) });

export const CHECKOUT = BASKET.extend({
  id: z.string(),
  status: z.string(),
  continue_url: z.string().optional(),
  messages: z.array(z.object({ content: z.string() })).default([]),
  fulfillment: z
    .object({ methods: z.array(z.object({ id: z.string(), groups: z.array(group).default([]) })).default([]) })
    .optional(),
  order: z.object({ id: z.string() }).optional(),
});

export type Profile = z.output<typeof PROFILE>;
export type Found = z.output<typeof FOUND>;
export type Basket = z.output<typeof BASKET>;
export type Checkout = z.output<typeof CHECKOUT>;

export interface Line {
  id?: string;
  item: { id: string };
  quantity: number;
}

/** A way to the shop's checkout. */
export interface Channel {
  create(checkout: object): Promise<unknown>;
  update(id: string, checkout: object): Promise<unknown>;
  complete(id: string, payment: object): Promise<unknown>;
}
