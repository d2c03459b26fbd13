import * as z from 'zod';

const id = z.string().min(1).max(200);
const line = z.string().trim().min(1).max(200);
const item = id.describe('The id of a variant, as search_products gives it');
const checkoutId = id.optional().describe('Defaults to the checkout on the page');
const payment = z.strictObject({
  checkout_id: checkoutId,
  card: z.string().max(40).optional().describe('The name of a saved card; defaults to the first'),
});

/** What each action of the shop takes. The same schemas describe the tools and validate their input. */
export const INPUTS = {
  search: z.strictObject({ query: z.string().max(200).optional().describe('Words to look for; omit to list all') }),
  product: z.strictObject({ id: id.describe('The id of a product or of one of its variants') }),
  cart: z.strictObject({}),
  add: z.strictObject({ item, quantity: z.int().min(1).max(99).default(1).describe('How many to add') }),
  setQuantity: z.strictObject({ item, quantity: z.int().min(0).max(99).describe('The new count; 0 removes the item') }),
  discount: z.strictObject({ code: line }),
  checkout: payment,
  deliver: z.strictObject({
    checkout_id: checkoutId,
    email: line,
    first_name: line,
    last_name: line,
    street_address: line,
    address_locality: line,
    address_region: z.string().max(200).optional(),
    postal_code: line,
    address_country: line,
  }),
  ship: z.strictObject({ checkout_id: checkoutId, option: id.describe('The id of one of the shipping_options') }),
  pay: payment.extend({ approved_total: z.int(), by_agent: z.boolean() }),
  order: z.strictObject({ order_id: id.describe('The id from the order confirmation') }),
};

export type Action = keyof typeof INPUTS;
export type Input<Name extends Action> = z.output<(typeof INPUTS)[Name]>;

export function isAction(name: string): name is Action {
  return Object.hasOwn(INPUTS, name);
}

export const INPUT_SCHEMAS: Record<string, object> = Object.fromEntries(
  Object.entries(INPUTS).map(([name, schema]) => {
    const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: 'input' });
    return [name, rest];
  }),
);
