import * as z from 'zod';
import {
  address,
  amount,
  anyObject,
  buyer,
  circumstances,
  dateTime,
  flag,
  link,
  messages,
  text,
  uri,
} from './primitives.ts';
import { checkoutMetadata, metadata } from './profile.ts';
import { total, totals } from './totals.ts';

export const item = z.object({ id: z.string(), title: z.string(), price: amount, image_url: uri.optional() });
const quantity = z.int().min(1);
export const lineItem = z.object({ id: z.string(), item, quantity, totals: z.array(total), parent_id: text });
export const wantedItem = z.object({ id: z.string() });
const newLine = z.object({ item: wantedItem, quantity });

export const instrument = z.object({
  id: z.string(),
  handler_id: z.string(),
  type: z.string(),
  selected: flag,
  billing_address: address.optional(),
  credential: z.looseObject({ type: z.string() }).optional(),
  display: anyObject.optional(),
});

export const payment = z.object({ instruments: z.array(instrument).optional() });
const stated = { buyer: buyer.optional(), ...circumstances };

export const createCart = z.object({ line_items: z.array(newLine), ...stated });
const changedLines = { line_items: z.array(newLine.extend({ id: text, parent_id: text })) };
export const updateCart = createCart.extend({ id: z.string(), ...changedLines });

export const cart = z.object({
  ucp: metadata,
  id: z.string(),
  line_items: z.array(lineItem),
  currency: z.string(),
  totals,
  ...stated,
  messages,
  links: z.array(link).optional(),
  continue_url: uri.optional(),
  expires_at: dateTime.optional(),
});

export const createCheckout = createCart.extend({ payment: payment.optional() });
export const updateCheckout = createCheckout.extend(changedLines);
/** A node of its own, so that an extension can ask more of it. */
export const finalPayment = payment.extend({});
export const completeCheckout = z.object({
  payment: finalPayment,
  signals: circumstances.signals,
  attribution: circumstances.attribution,
});

export const confirmation = z.object({ id: z.string(), permalink_url: uri, label: text });

export const checkout = cart.extend({
  ucp: checkoutMetadata,
  status: z.enum([
    'incomplete',
    'requires_escalation',
    'ready_for_complete',
    'complete_in_progress',
    'completed',
    'canceled',
  ]),
  links: z.array(link),
  payment: payment.optional(),
  order: confirmation.optional(),
});

export type LineItem = z.infer<typeof lineItem>;
export type Instrument = z.infer<typeof instrument>;
