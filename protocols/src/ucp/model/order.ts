import * as z from 'zod';
import { item } from './checkout.ts';
import { address, amount, circumstances, dateTime, messages, text, uri } from './primitives.ts';
import { metadata } from './profile.ts';
import { total, totals } from './totals.ts';

const lineItem = z.object({
  id: z.string(),
  item,
  quantity: z.object({ total: amount, fulfilled: amount, original: amount.optional() }),
  totals: z.array(total),
  status: z.enum(['processing', 'partial', 'fulfilled', 'removed']),
  parent_id: text,
});

const portion = z.object({
  id: z.string(),
  line_items: z.array(z.object({ id: z.string(), quantity: z.int().min(1) })),
  description: text,
});

export const expectation = portion.extend({
  method_type: z.enum(['shipping', 'pickup', 'digital']),
  destination: address,
  fulfillable_on: text,
});

const happening = { type: z.string(), occurred_at: dateTime };
const event = portion.extend({ ...happening, tracking_number: text, tracking_url: uri.optional(), carrier: text });

export const adjustedLine = z.object({ id: z.string(), quantity: z.int() });

const adjustment = portion.extend({
  ...happening,
  status: z.enum(['pending', 'completed', 'failed']),
  line_items: z.array(adjustedLine).optional(),
  totals: z.array(total).optional(),
});

export const order = z.object({
  ucp: metadata,
  id: z.string(),
  label: text,
  checkout_id: z.string(),
  permalink_url: uri,
  line_items: z.array(lineItem),
  fulfillment: z.object({ expectations: z.array(expectation).optional(), events: z.array(event).optional() }),
  adjustments: z.array(adjustment).optional(),
  currency: z.string(),
  totals,
  messages,
  attribution: circumstances.attribution,
});

export type Order = z.infer<typeof order>;
