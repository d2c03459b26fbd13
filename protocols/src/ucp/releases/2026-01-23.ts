import * as z from 'zod';
import { type JsonObject, objectAt } from '../../json.ts';
import * as base from '../model/checkout.ts';
import * as extension from '../model/extensions.ts';
import { amount, anyObject, context, locality, reverseDomain, severity, text, warning } from '../model/primitives.ts';
import * as profile from '../model/profile.ts';
import { add, drop, swap } from '../model/revise.ts';
import { total, totals } from '../model/totals.ts';
import { CAPABILITY } from '../names.ts';
import { OPERATION_NAMES, OPERATIONS } from '../operations.ts';
import { BASE_RELEASE, baseExtension } from './2026-04-08.ts';
import { edit, METHODS, redated } from './edit.ts';
import type { Release } from './release.ts';

const VERSION = '2026-01-23';
const NOT_YET: readonly string[] = [CAPABILITY.cart, CAPABILITY.search, CAPABILITY.lookup];

const unsignedTotal = z.object({
  type: z.enum(['items_discount', 'subtotal', 'discount', 'fulfillment', 'tax', 'fee', 'total']),
  amount,
  display_text: text,
});
const offered = profile.offeredServices(profile.embeddedConfig.pick({ delegate: true }));

/**
 * A platform's profile. It lists no service: the schema would want an endpoint for each, which a platform does not have.
 */
export function januaryProfile(written: JsonObject, version: string): JsonObject {
  const entries = Object.entries(objectAt(written, 'ucp', 'capabilities')).filter(([name]) => !NOT_YET.includes(name));
  const capabilities = edit(Object.fromEntries(entries), ['*', '*'], (entry) => ({
    ...entry,
    extends: [entry.extends].flat()[0],
  }));
  return redated({ ...written, ucp: { ...objectAt(written, 'ucp'), services: {}, capabilities } }, version);
}

export const JANUARY_23: Release = {
  ...BASE_RELEASE,
  version: VERSION,
  name: VERSION,
  operations: OPERATION_NAMES.filter((name) => OPERATIONS[name].resource === 'checkout'),
  servesOlder: true,
  wantsRequestSignature: true,
  positiveDiscounts: true,
  changes: [
    drop(profile.EVERY_METADATA, 'status', 'supported_versions'),
    drop([profile.handler, profile.documentedHandler], 'available_instruments'),
    swap(profile.capability.shape.extends, reverseDomain.optional()),
    swap(profile.offered.inResponse, offered.inResponse),
    swap(profile.offered.inProfile, offered.inProfile),
    swap(total, unsignedTotal),
    swap(totals, z.array(unsignedTotal)),
    swap(severity, severity.exclude(['unrecoverable'])),
    swap(context, locality),
    drop(warning, 'presentation', 'image_url', 'url'),
    drop(base.confirmation, 'label'),
    drop([base.createCheckout, base.updateCheckout, base.completeCheckout, base.checkout], 'signals', 'attribution'),
    drop(base.checkout, 'context'),
    add(base.updateCheckout, { id: z.string() }),
    add(base.completeCheckout, { risk_signals: anyObject.optional() }),
    drop(extension.appliedDiscount, 'provisional', 'eligibility'),
    add(extension.codes, { applied: z.array(extension.appliedDiscount).optional() }),
    drop(extension.changedMethod, 'type'),
    add(extension.changedMethod, { id: z.string() }),
  ],
  extensions: Object.fromEntries(
    [CAPABILITY.discount, CAPABILITY.fulfillment, CAPABILITY.consent, CAPABILITY.ap2].map((name) => [
      name,
      baseExtension(name),
    ]),
  ),
  writeProfile: (written) => januaryProfile(written, VERSION),
  writeRequest({ operation, id, body }) {
    const request = edit(body, [], ({ signals, attribution: _, ...rest }) =>
      operation === 'complete_checkout' ? { risk_signals: signals ?? {}, ...rest } : rest,
    );
    if (operation !== 'update_checkout') return request;
    return edit({ ...objectAt(request), id: objectAt(request).id ?? id }, METHODS, (method) => ({
      ...method,
      id: method.id ?? method.type,
    }));
  },
};

/** The pages of 2026-01-23 print the date 2026-01-11 in their examples, and businesses have copied that. */
export const JANUARY_23_MISDATED: Release = {
  ...JANUARY_23,
  version: '2026-01-11',
  name: '2026-01-23-dated-01-11',
  writeProfile: (written) => januaryProfile(written, '2026-01-11'),
};
