import * as z from 'zod';
import {
  amount,
  anyObject,
  circumstances,
  description,
  flag,
  link,
  messages,
  strings,
  text,
  uri,
} from './primitives.ts';
import { metadata } from './profile.ts';

export const price = z.object({ amount, currency: z.string().regex(/^[A-Z]{3}$/, 'Expected a currency code') });
const priceRange = z.object({ min: price, max: price });
const selectedOptions = z.array(z.object({ name: z.string(), label: z.string(), id: text })).optional();
const optionValue = z.object({ label: z.string(), id: text });
const size = z.int().min(1).optional();

const listing = z.object({
  id: z.string(),
  title: z.string(),
  description,
  handle: text,
  url: uri.optional(),
  categories: z.array(z.object({ value: z.string(), taxonomy: text })).optional(),
  media: z.array(z.object({ type: z.string(), url: uri, alt_text: text, width: size, height: size })).optional(),
  rating: z
    .object({
      value: z.number().min(0),
      scale_min: z.number().min(0).optional(),
      scale_max: z.number().min(1),
      count: amount.optional(),
    })
    .optional(),
  tags: strings.optional(),
  metadata: anyObject.optional(),
});

export const availability = z.object({ available: flag, status: text });

export const variant = listing.extend({
  price,
  sku: text,
  barcodes: z.array(z.object({ type: z.string(), value: z.string() })).optional(),
  list_price: price.optional(),
  unit_price: price
    .extend({
      measure: z.object({ value: z.number(), unit: z.string() }),
      reference: z.object({ value: z.int(), unit: z.string() }),
    })
    .optional(),
  availability: availability.optional(),
  options: selectedOptions,
  seller: z.object({ name: text, links: z.array(link).optional() }).optional(),
});

const product = listing.extend({
  price_range: priceRange,
  list_price_range: priceRange.optional(),
  options: z.array(z.object({ name: z.string(), values: z.array(optionValue).min(1) })).optional(),
  variants: z.array(variant).min(1),
});

export const filters = z.object({
  categories: strings.optional(),
  price: z.object({ min: amount.optional(), max: amount.optional() }).optional(),
});

const query = z.object({ filters: filters.optional(), ...circumstances });

const answer = z.object({ ucp: metadata, messages });

export const searchRequest = query.extend({
  query: text,
  pagination: z.object({ cursor: text, limit: size }).optional(),
});

export const searchResponse = answer.extend({
  products: z.array(product),
  pagination: z
    .object({ has_next_page: z.boolean(), cursor: text, total_count: amount.optional() })
    .refine(({ has_next_page, cursor }) => !has_next_page || cursor !== undefined, {
      path: ['cursor'],
      message: 'Expected a cursor for the next page',
    })
    .optional(),
});

export const lookupRequest = query.extend({ ids: strings.min(1) });

export const matchedVariant = variant.extend({ inputs: z.array(z.object({ id: z.string(), match: text })).min(1) });
export const lookupResponse = answer.extend({
  products: z.array(product.extend({ variants: z.array(matchedVariant).min(1) })),
});

export const productRequest = query.extend({
  id: z.string(),
  selected: selectedOptions,
  preferences: strings.optional(),
});

const detailValues = z.array(optionValue.extend({ available: flag, exists: flag })).min(1);
export const productResponse = answer.extend({
  product: product.extend({
    selected: selectedOptions,
    options: z.array(z.object({ name: z.string(), values: detailValues })).optional(),
  }),
});

export type Product = z.infer<typeof product>;
export type Variant = z.infer<typeof variant>;
