import * as z from 'zod';
import { text } from './primitives.ts';

const REDUCTIONS: readonly string[] = ['discount', 'items_discount'];
const CHARGES: readonly string[] = ['subtotal', 'fulfillment', 'tax', 'fee'];
const WELL_KNOWN: readonly string[] = [...REDUCTIONS, ...CHARGES, 'total'];

export const total = z
  .object({ type: z.string(), amount: z.int(), display_text: text })
  .refine(({ type, amount }) => !REDUCTIONS.includes(type) || amount < 0, {
    path: ['amount'],
    message: 'Expected a negative amount, as discounts have from 2026-04-08 on',
  })
  .refine(({ type, amount }) => !CHARGES.includes(type) || amount >= 0, {
    path: ['amount'],
    message: 'Expected a charge to be zero or more',
  });

const entry = total
  .safeExtend({ lines: z.array(z.object({ display_text: z.string(), amount: z.int() })).optional() })
  .refine(({ type, display_text }) => WELL_KNOWN.includes(type) || display_text !== undefined, {
    path: ['display_text'],
    message: 'Expected display_text on a type that is not well known',
  });

/** The top-level totals of a checkout, cart or order. */
export const totals = z
  .array(entry)
  .refine(
    (entries) => ['subtotal', 'total'].every((type) => entries.filter((one) => one.type === type).length === 1),
    'Expected exactly one subtotal and one total',
  );

export type Total = z.infer<typeof total>;
