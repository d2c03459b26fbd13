import * as z from 'zod';
import { at } from '../../../json.ts';
import * as catalog from '../../model/catalog.ts';
import * as base from '../../model/checkout.ts';
import * as extension from '../../model/extensions.ts';
import {
  address,
  buyer,
  description,
  link,
  locality,
  reverseDomain,
  strings,
  text,
  when,
} from '../../model/primitives.ts';
import { add, type Change, swap } from '../../model/revise.ts';

const shippingAddress = extension.knownAddress.extend({ type: z.literal('shipping_address') });
const location = z.object({
  type: z.literal('business_location'),
  id: z.string(),
  name: z.string(),
  address: address.optional(),
});
export const wantedAddresses = z.array(shippingAddress.partial()).optional();

/** Only `type` says what the other members are, so until then they may be anything. */
const untyped = Object.keys({ ...shippingAddress.shape, ...location.shape }).map((name) => [
  name,
  z.unknown().optional(),
]);
const anyDestination = z.looseObject({ ...Object.fromEntries(untyped), type: z.string(), id: z.string() });
const destination = when(
  when(anyDestination, 'type', 'shipping_address', shippingAddress),
  'type',
  'business_location',
  location,
);

function only(kind: z.ZodType): z.ZodObject {
  return z.object({ destinations: z.array(kind).optional() });
}

const anyMethod = extension.method.extend({ destinations: z.array(destination).optional() });
const method = when(when(anyMethod, 'type', 'shipping', only(shippingAddress)), 'type', 'pickup', only(location));

/** A platform states destinations for shipping alone. A store is chosen by its id. */
function wanted(stated: z.ZodObject): z.ZodObject {
  const open = stated.extend({ destinations: z.unknown().optional() });
  return when(open, 'type', 'shipping', z.object({ destinations: wantedAddresses })).refine(
    (one) => at(one, 'destinations') === undefined || at(one, 'type') !== undefined,
    { path: ['type'], message: 'Expected a type beside destinations' },
  );
}

const catalogMethod = z.object({
  type: z.string(),
  description: description.optional(),
  availability: catalog.availability.optional(),
  location: text,
  options: z.array(z.object({ id: z.string(), title: z.string(), description: description.optional() })).optional(),
});

export const FULFILLMENT: readonly Change[] = [
  swap(extension.methodType, z.string()),
  swap(extension.method, method),
  swap(extension.newMethod, wanted(extension.newMethod.omit({ line_item_ids: true }))),
  swap(extension.changedMethod, wanted(extension.changedMethod)),
  add(extension.option, { description: description.optional() }),
  add([catalog.variant, catalog.matchedVariant], {
    fulfillment: z.object({ methods: z.array(catalogMethod).optional() }).optional(),
  }),
  add(catalog.filters, { fulfills_to: locality.extend({ location: text }).optional(), methods: strings.optional() }),
];

function consenting(choice: z.ZodObject): z.ZodRawShape {
  const purpose = choice.extend({ segments: z.record(reverseDomain, choice).optional() });
  return { buyer: buyer.extend({ consent: z.record(reverseDomain, purpose).optional() }).optional() };
}

const choice = z.object({ granted: z.boolean(), source: z.enum(['business', 'platform']) });
const REQUESTS = [base.createCart, base.updateCart, base.createCheckout, base.updateCheckout, base.completeCheckout];

export const CONSENT: readonly Change[] = [
  add(REQUESTS, consenting(choice)),
  add(
    [base.cart, base.checkout],
    consenting(choice.extend({ description: z.string(), links: z.array(link).optional() })),
  ),
];
