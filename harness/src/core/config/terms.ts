import * as z from 'zod';
import { text, whole } from './values.ts';

/** What a shop asks of a checkout by its own choice, which no spec says. These are members of the config's `shop`. */
export const TERMS = z.object({
  requires: z
    .array(z.string().regex(/^(buyer|address)\.\w+$/, 'Name a member, such as buyer.email or address.postal_code.'))
    .optional()
    .describe('The members of `buyer` and `address` without which your shop takes no order, such as buyer.email'),
  limits: z
    .strictObject({ quantity: whole(1, 2 ** 31), lines: whole(1, 10_000), lookupIds: whole(1, 10_000) })
    .partial()
    .optional()
    .describe('The most that your shop takes: of `item` over all lines, of lines, and of ids in a lookup'),
  scarce: z
    .strictObject({ item: text, stock: whole(1, 2 ** 31) })
    .optional()
    .describe(
      'An item that a probe may buy out, and how many are in stock when a run starts. It needs --allow-orders and `payment.approved`. Restock it to that number before each run',
    ),
  undeliverable: z
    .record(z.string(), z.string())
    .optional()
    .describe('Members that make `address` one to which you do not ship, such as `{ address_country: AQ }`'),
  escalatedItem: text.optional().describe('An item that only the buyer may order, on your own pages'),
});
