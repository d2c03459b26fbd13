import * as z from 'zod';
import * as catalog from '../../model/catalog.ts';
import * as base from '../../model/checkout.ts';
import { adjustedLine, expectation, order } from '../../model/order.ts';
import {
  anyObject,
  context,
  description,
  distinct,
  nonEmpty,
  reverseDomain,
  strings,
  text,
  uri,
  when,
} from '../../model/primitives.ts';
import * as profile from '../../model/profile.ts';
import { add, type Change, drop, swap } from '../../model/revise.ts';

const hyphenated = z
  .string()
  .regex(/^[a-z](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9_-]*[a-z0-9_])?)+$/, 'Expected a reverse-domain name');

const valueConstraint = z
  .strictObject({ enum: z.array(z.unknown()).min(1).refine(distinct).optional(), const: z.unknown().optional() })
  .refine(nonEmpty, 'Expected enum or const');

export const constraint: z.ZodType<object> = z.lazy(() =>
  z.strictObject({
    required: strings.min(1).refine(distinct, 'Expected each name once').optional(),
    properties: z
      .record(z.string(), z.union([constraint, valueConstraint]))
      .refine(nonEmpty)
      .optional(),
    anyOf: z.array(constraint.refine(nonEmpty)).min(1).optional(),
  }),
);

const secret = z.never('A profile is public, and must hold no private part of a key').optional();
const PRIVATE_MEMBERS = ['d', 'p', 'q', 'dp', 'dq', 'qi', 'oth', 'k'];
const KEY_RULES: readonly [member: string, value: string, then: z.ZodRawShape][] = [
  ['kty', 'EC', { crv: z.string(), x: z.string(), y: z.string() }],
  ['kty', 'OKP', { crv: z.string(), x: z.string() }],
  ['crv', 'P-256', { alg: z.literal('ES256').optional() }],
  ['crv', 'P-384', { alg: z.literal('ES384').optional() }],
  ['crv', 'Ed25519', { alg: z.literal('EdDSA').optional() }],
];
const publicKey = KEY_RULES.reduce<z.ZodObject>(
  (key, [member, value, then]) => when(key, member, value, z.object(then)),
  profile.publicKey
    .omit({ n: true, e: true })
    .extend({ use: text, ...Object.fromEntries(PRIVATE_MEMBERS.map((name) => [name, secret])) }),
);

function unitWith(members: z.ZodRawShape): z.ZodObject {
  const unit = z.object({
    unit: z.string(),
    display_text: z.string(),
    scale: z.int().min(0).max(15).optional(),
    ...members,
  });
  // C62 is the code for "one piece".
  return when(unit, 'unit', 'C62', z.object({ scale: z.literal(0).optional() }));
}

const quantity_unit = unitWith({ increment: z.int().min(1).optional() }).optional();
const positiveMeasure = unitWith({ value: z.int().min(1) });
const unit_price = catalog.price.extend({ measure: positiveMeasure, reference: positiveMeasure }).optional();

export const action = z.object({ id: z.string().min(1), config: anyObject.optional() });
export const actions = z.record(reverseDomain, z.array(action).min(1));
const policies = z
  .array(z.object({ type: reverseDomain, description, applies_to: strings.optional(), url: uri.optional() }))
  .optional();

/** The answers that a buyer sees before there is an order. */
export const OFFERS: readonly z.ZodObject[] = [
  base.cart,
  base.checkout,
  catalog.searchResponse,
  catalog.lookupResponse,
  catalog.productResponse,
];

const PROFILES = [profile.businessProfile, profile.platformProfile];

/** How the core schemas differ from the base release's. */
export const CHANGES: readonly Change[] = [
  swap(reverseDomain, hyphenated),
  swap(profile.constraints, constraint),
  add(profile.EVERY_METADATA, { map_order: z.record(z.string(), strings).optional() }),
  add(profile.businessProfile.shape.ucp, {
    capabilities: profile.registry(profile.capability.extend({ schema: uri })).optional(),
  }),
  drop(PROFILES, 'signing_keys'),
  add(PROFILES, { keys: z.array(publicKey).optional() }),
  add(context, {
    location: text,
    payment: z.array(z.object({ handler: reverseDomain, types: strings.optional() })).optional(),
  }),
  add(OFFERS, { actions: actions.optional(), policies }),
  add([base.item, catalog.variant, catalog.matchedVariant], { quantity_unit, unit_price }),
  add(base.wantedItem, { quantity_unit }),
  drop(base.updateCart, 'id'),
  add(order, { policies }),
  add(expectation, { method_type: z.string() }),
  add(adjustedLine, { measure: unitWith({ value: z.int() }).optional() }),
];
