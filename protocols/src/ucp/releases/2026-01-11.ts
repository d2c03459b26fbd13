import * as z from 'zod';
import { at, listAt, objectAt } from '../../json.ts';
import * as base from '../model/checkout.ts';
import * as extension from '../model/extensions.ts';
import { address, anyObject, buyer, reverseDomain, text, uri, version } from '../model/primitives.ts';
import { businessProfile, platformProfile } from '../model/profile.ts';
import { add, drop } from '../model/revise.ts';
import { CAPABILITY } from '../names.ts';
import { selectedIn } from '../request-form.ts';
import { JANUARY_23, januaryProfile } from './2026-01-23.ts';
import type { Release } from './release.ts';

const VERSION = '2026-01-11';

const capability = z.object({
  name: reverseDomain,
  version,
  spec: uri.optional(),
  schema: uri.optional(),
  extends: reverseDomain.optional(),
  config: anyObject.optional(),
});

const binding = z.object({ schema: uri, endpoint: uri });
const service = z.object({
  version,
  spec: uri,
  rest: binding.optional(),
  mcp: binding.optional(),
  a2a: binding.pick({ endpoint: true }).optional(),
  embedded: binding.pick({ schema: true }).optional(),
});

const discovery = z.object({
  version,
  services: z.record(z.string(), service),
  capabilities: z.array(capability.extend({ spec: uri, schema: uri })),
});

const handlers = z.array(
  z.object({
    id: z.string(),
    name: z.string(),
    version,
    spec: uri,
    config_schema: uri,
    instrument_schemas: z.array(uri),
    config: anyObject,
  }),
);

const expiry = { expiry_month: z.int().optional(), expiry_year: z.int().optional() };

const cardCredential = z.object({
  type: z.literal('card'),
  card_number_type: z.enum(['fpan', 'network_token', 'dpan']),
  number: text,
  ...expiry,
  name: text,
  cvc: z.string().max(4).optional(),
  cryptogram: text,
  eci_value: text,
});

const shownCard = base.instrument.omit({ selected: true, display: true }).extend({
  type: z.literal('card'),
  brand: z.string(),
  last_digits: z.string(),
  ...expiry,
  rich_text_description: text,
  rich_card_art: uri.optional(),
});

const offeredCard = shownCard.extend({
  credential: z.union([z.looseObject({ type: z.string(), token: z.string() }), cardCredential]).optional(),
});

const payment = z.object({ selected_instrument_id: text, instruments: z.array(offeredCard).optional() });

/** The card's details lie at the top of an instrument, and not under `display`. Two of them are required. */
function flatInstrument(instrument: unknown): object {
  const { display, selected: _, ...rest } = objectAt(instrument);
  return { brand: at(display, 'brand') ?? 'unknown', last_digits: at(display, 'last_digits') ?? '0000', ...rest };
}

/** A registry of capabilities as this release writes it. */
export function capabilityList(registry: object): object[] {
  return Object.keys(registry).map((name) => ({ name, ...objectAt(registry, name, 0) }));
}

export const JANUARY_11: Release = {
  ...JANUARY_23,
  version: VERSION,
  name: VERSION,
  changes: [
    ...JANUARY_23.changes,
    add([businessProfile, platformProfile], {
      ucp: discovery,
      payment: z.object({ handlers: handlers.optional() }).optional(),
    }),
    // The schema requires `services` of every profile, and the example of a platform's has none.
    add(platformProfile, { ucp: discovery.partial({ services: true }) }),
    add([buyer, extension.consentingBuyer, address, extension.wantedAddress, extension.knownAddress], {
      full_name: text,
    }),
    drop([base.createCheckout, base.updateCheckout], 'context'),
    add([base.createCheckout, base.updateCheckout], { currency: z.string(), payment }),
    drop(base.completeCheckout, 'payment'),
    add(base.completeCheckout, { payment_data: offeredCard }),
    add(base.checkout, {
      ucp: z.object({ version, capabilities: z.array(capability) }),
      payment: payment.extend({ handlers, instruments: z.array(shownCard).optional() }),
    }),
  ],
  extensions: {
    ...JANUARY_23.extensions,
    [CAPABILITY.ap2]: [
      add(base.completeCheckout, { ap2: extension.ap2Complete.ap2.optional() }),
      add(base.checkout, { ap2: z.object({ merchant_authorization: extension.authorization }).optional() }),
    ],
  },
  writeProfile(written) {
    const { ucp, ...rest } = januaryProfile(written, VERSION);
    const capabilities = capabilityList(objectAt(ucp, 'capabilities'));
    return { ucp: { version: VERSION, services: {}, capabilities }, ...rest };
  },
  writeRequest(request, currency = 'USD') {
    if (request.body === undefined) return undefined;
    const { payment: offered, context: _, ...rest } = objectAt(JANUARY_23.writeRequest(request));
    const instruments = listAt(offered, 'instruments');
    const chosen = selectedIn(instruments);
    if (request.operation === 'complete_checkout') return { payment_data: chosen && flatInstrument(chosen), ...rest };
    const choice = chosen
      ? { selected_instrument_id: at(chosen, 'id'), instruments: instruments.map(flatInstrument) }
      : {};
    return { currency, ...rest, payment: { ...objectAt(offered), ...choice } };
  },
};
