import * as z from 'zod';
import { address, amount, buyer, dateTime, flag, reverseDomain, strings, text } from './primitives.ts';
import { total } from './totals.ts';

export const codes = z.object({ codes: strings.optional() });

export const appliedDiscount = z.object({
  title: z.string(),
  amount,
  code: text,
  automatic: flag,
  method: z.enum(['each', 'across']).optional(),
  priority: z.int().min(1).optional(),
  provisional: flag,
  eligibility: reverseDomain.optional(),
  allocations: z.array(z.object({ path: z.string(), amount })).optional(),
});

export const discountRequest = { discounts: codes.optional() };
export const discountResponse = {
  discounts: codes.extend({ applied: z.array(appliedDiscount).optional() }).optional(),
};

export const methodType = z.enum(['shipping', 'pickup']);
const selection = z.string().nullable().optional();
const store = z.object({ name: z.string(), address: address.optional() });
const id = { id: z.string() };
export const wantedAddress = address.extend({ id: text });
export const knownAddress = address.extend(id);

// The published schema has a `oneOf` here that no store can satisfy, since a store also passes as an address.
const wantedDestinations = z.array(z.union([store, wantedAddress])).optional();
const destinations = z.array(z.union([store.extend(id), knownAddress])).optional();

export const option = z.object({
  ...id,
  title: z.string(),
  totals: z.array(total),
  description: text,
  carrier: text,
  earliest_fulfillment_time: dateTime.optional(),
  latest_fulfillment_time: dateTime.optional(),
});

const choice = z.object({ selected_option_id: selection });

export const newMethod = z.object({
  type: methodType,
  line_item_ids: strings.optional(),
  destinations: wantedDestinations,
  selected_destination_id: selection,
  groups: z.array(choice).optional(),
});

export const changedMethod = newMethod.extend({
  id: text,
  type: methodType.optional(),
  line_item_ids: strings,
  groups: z.array(choice.extend(id)).optional(),
});

export const method = newMethod.extend({
  ...id,
  line_item_ids: strings,
  destinations,
  groups: z.array(choice.extend({ ...id, line_item_ids: strings, options: z.array(option).optional() })).optional(),
});

const availableMethod = z.object({
  type: methodType,
  line_item_ids: strings,
  fulfillable_on: selection,
  description: text,
});

export const fulfillmentCreate = { fulfillment: z.object({ methods: z.array(newMethod).optional() }).optional() };
export const fulfillmentUpdate = { fulfillment: z.object({ methods: z.array(changedMethod).optional() }).optional() };
export const fulfillmentResponse = {
  fulfillment: z
    .object({ methods: z.array(method).optional(), available_methods: z.array(availableMethod).optional() })
    .optional(),
};

const consent = z.object({ analytics: flag, preferences: flag, marketing: flag, sale_of_data: flag });
export const consentingBuyer = buyer.extend({ consent: consent.optional() });
export const consentMembers = { buyer: consentingBuyer.optional() };

// Wider than the published pattern, which rejects every real SD-JWT: both the closing "~" and the key-binding JWT.
const mandate = z.string().regex(/^[\w-]+\.[\w-]*\.[\w-]+(~[\w.-]*)*$/, 'Expected an SD-JWT');
export const authorization = z.string().regex(/^[\w-]+\.\.[\w-]+$/, 'Expected a detached JWS');

export const ap2Complete = { ap2: z.object({ checkout_mandate: mandate }) };
export const ap2Response = {
  ap2: z.object({ merchant_authorization: authorization.optional(), checkout_mandate: mandate.optional() }).optional(),
};

export type AppliedDiscount = z.infer<typeof appliedDiscount>;
export type FulfillmentMethod = z.infer<typeof method>;
export type FulfillmentOption = z.infer<typeof option>;
export type WantedMethod = z.infer<typeof newMethod> | z.infer<typeof changedMethod>;
