import * as base from '../model/checkout.ts';
import * as extension from '../model/extensions.ts';
import { text } from '../model/primitives.ts';
import { add } from '../model/revise.ts';
import { CAPABILITY, UCP_VERSION } from '../names.ts';
import { OPERATION_NAMES } from '../operations.ts';
import type { Release } from './release.ts';

const same = <Value>(value: Value): Value => value;

/** The release that the model is written in. Every other one starts as a copy of this, and says what differs. */
export const BASE_RELEASE: Release = {
  version: UCP_VERSION,
  name: UCP_VERSION,
  operations: OPERATION_NAMES,
  changes: [],
  extensions: {
    [CAPABILITY.cart]: [add(base.createCheckout, { cart_id: text })],
    [CAPABILITY.discount]: [
      add([base.createCart, base.updateCart, base.createCheckout, base.updateCheckout], extension.discountRequest),
      add([base.cart, base.checkout], extension.discountResponse),
    ],
    [CAPABILITY.fulfillment]: [
      add(base.createCheckout, extension.fulfillmentCreate),
      add(base.updateCheckout, extension.fulfillmentUpdate),
      add(base.checkout, extension.fulfillmentResponse),
    ],
    [CAPABILITY.consent]: [add([base.createCheckout, base.updateCheckout, base.checkout], extension.consentMembers)],
    [CAPABILITY.ap2]: [add(base.completeCheckout, extension.ap2Complete), add(base.checkout, extension.ap2Response)],
  },
  entries: {},
  renamed: {},
  novelties: {},
  queries: {},
  keysMember: 'signing_keys',
  servesOlder: false,
  wantsRequestSignature: false,
  strictSignatures: false,
  keepsDestination: false,
  keepsConsent: false,
  oneInstrument: false,
  positiveDiscounts: false,
  writeProfile: same,
  writeRequest: ({ body }) => body,
  readRequest: same,
  writeAnswer: same,
  readAnswer: same,
};

/** What a capability adds in the base release. */
export function baseExtension(capability: string): Release['changes'] {
  return BASE_RELEASE.extensions[capability] ?? [];
}
