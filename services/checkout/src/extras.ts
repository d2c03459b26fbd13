import { amountIn } from '@seamline/protocols/ucp/amounts';
import type { Capabilities } from '@seamline/protocols/ucp/model/profile';
import { CAPABILITY, UCP_VERSION } from '@seamline/protocols/ucp/names';
import type { Intersection } from '@seamline/protocols/ucp/negotiate';
import { AGE_CHECK_SCHEMA } from './age-check.ts';

/**
 * What a profile may hold that platforms stumble over, switched on one by one: an extension of the shop's own, and a
 * service entry for another release ahead of those for the profile's. The others are optional parts of 2026-08-25.
 */
export const EXTRAS = [
  'vendor-extension',
  'mixed-entries',
  'actions',
  'request-constraints',
  'policies',
  'payment-authentication',
  'payment-terms',
  'split-payments',
  'loyalty',
  'permalink',
  'locations',
  'identity-providers',
] as const;
export type Extra = (typeof EXTRAS)[number];

const POINTS = 'example.seamline.points';
const POINTS_SCHEMA_URL = 'https://seamline.example/points/schema.json';

export const POINTS_CAPABILITY: Capabilities = {
  [POINTS]: [
    {
      version: UCP_VERSION,
      spec: 'https://seamline.example/points',
      schema: POINTS_SCHEMA_URL,
      extends: CAPABILITY.checkout,
    },
  ],
};

const SCHEMAS = `https://ucp.dev/${UCP_VERSION}/schemas/shopping`;

const POINTS_SCHEMA = {
  $id: POINTS_SCHEMA_URL,
  name: POINTS,
  requires: { protocol: { min: UCP_VERSION }, capabilities: { [CAPABILITY.checkout]: { min: UCP_VERSION } } },
  $defs: {
    points: {
      type: 'object',
      required: ['worth'],
      properties: {
        worth: { $ref: `${SCHEMAS}/types/amount.json`, description: 'What this order earns for the next' },
      },
    },
    [CAPABILITY.checkout]: {
      allOf: [
        { $ref: `${SCHEMAS}/checkout.json` },
        { required: ['points'], properties: { points: { $ref: '#/$defs/points', ucp_request: 'omit' } } },
      ],
    },
  },
};

/** Each lies at its `$id`. */
export const VENDOR_SCHEMAS = [POINTS_SCHEMA, AGE_CHECK_SCHEMA];

/** What the extension adds to a checkout: points worth a hundredth of the subtotal. */
export function pointsFor(checkout: object, active: Intersection): object {
  return active.has(POINTS) ? { points: { worth: Math.floor((amountIn(checkout, 'subtotal') ?? 0) / 100) } } : {};
}
