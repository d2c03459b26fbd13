import * as z from 'zod';
import { text, whole } from './values.ts';

/** What a shop asks of a checkout by its own choice, which no spec says. These are members of the config's `shop`. */
export const TERMS = z.object({
  requires: z
    .array(z.string().regex(/^(buyer|address)\.\w+$/, 'Name a member, such as buyer.email or address.postal_code.'))
    .optional(),
  limits: z
    .strictObject({ quantity: whole(1, 2 ** 31), lines: whole(1, 10_000), lookupIds: whole(1, 10_000) })
    .partial()
    .optional(),
  undeliverable: z.record(z.string(), z.string()).optional(),
  escalatedItem: text.optional(),
});
