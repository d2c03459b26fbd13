import { firstProblem } from '@seamline/protocols/shape';
import * as z from 'zod';
import { APPROVAL } from './approval.ts';
import { ShopError } from './errors.ts';
import { MOST_OF_AN_ITEM } from './fields.ts';
import { askFor } from './wording.ts';

// An id goes into a URL, where half a surrogate pair cannot.
const id = z
  .string()
  .min(1)
  .max(200)
  .refine((text) => !/\p{Cs}/u.test(text));
const line = z.string().trim().min(1).max(200);
const item = id.describe('The id of a variant, as search_products gives it');
const checkoutId = id.optional().describe('Defaults to the checkout on the page');
const payment = z.strictObject({
  checkout_id: checkoutId,
  card: z.string().max(40).optional().describe('The name of a saved card; defaults to the selected one'),
});
const contact = z.strictObject({ checkout_id: checkoutId, email: line, first_name: line, last_name: line });

/** What each action of the shop takes. The same schemas describe the tools and validate their input. */
const INPUTS = {
  search: z.strictObject({
    query: z.string().max(200).optional().describe('Words to look for; omit to list all'),
    cursor: z.string().max(500).optional().describe('The "next" of the last result, for more products'),
  }),
  product: z.strictObject({ id: id.describe('The id of a product or of one of its variants') }),
  cart: z.strictObject({}),
  add: z.strictObject({ item, quantity: z.int().min(1).max(MOST_OF_AN_ITEM).default(1).describe('How many to add') }),
  setQuantity: z.strictObject({
    item,
    quantity: z.int().min(0).max(MOST_OF_AN_ITEM).describe('The new count; 0 removes the item'),
  }),
  discount: z.strictObject({ code: line }),
  removeCode: z.strictObject({ code: z.string() }),
  checkout: payment,
  contact,
  deliver: contact.extend({
    street_address: line,
    address_locality: line,
    address_region: z.string().max(200).optional(),
    postal_code: line,
    address_country: line,
  }),
  ship: z.strictObject({ checkout_id: checkoutId, option: id.describe('The id of one of the shipping_options') }),
  chooseStore: z.strictObject({ checkout_id: checkoutId, store: id }),
  chooseCard: payment,
  review: payment,
  pay: payment.extend({ checkout_id: id, approval: APPROVAL, by_agent: z.boolean() }),
  orders: z.strictObject({}),
  order: z.strictObject({ order_id: id.describe('The id from the order confirmation') }),
};

export type Action = keyof typeof INPUTS;
export type Input<Name extends Action> = z.output<(typeof INPUTS)[Name]>;

export function isAction(name: string): name is Action {
  return Object.hasOwn(INPUTS, name);
}

export function inputFor<Name extends Action>(name: Name, body: unknown): Input<Name> {
  const { data, error } = INPUTS[name].safeParse(body);
  if (error) throw new ShopError(firstProblem(error), askFor(error.issues[0]?.path[0]) ?? 'Check what you entered.');
  // TypeScript does not follow `Name` through `safeParse`.
  return data as Input<Name>;
}

/** Of the actions that a script registers as tools. They travel in the document, so the others stay out. */
const DESCRIBED = ['search', 'product', 'cart', 'add', 'setQuantity', 'checkout', 'ship', 'order'] as const;
export type Described = (typeof DESCRIBED)[number];

export const INPUT_SCHEMAS: Record<string, object> = Object.fromEntries(
  DESCRIBED.map((name) => {
    const { $schema: _, ...rest } = z.toJSONSchema(INPUTS[name], { io: 'input' });
    return [name, rest];
  }),
);
