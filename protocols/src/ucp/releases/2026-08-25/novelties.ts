import * as z from 'zod';
import * as base from '../../model/checkout.ts';
import { order } from '../../model/order.ts';
import { alsoMeets, amount, dateTime, description, reverseDomain, strings, text, uri } from '../../model/primitives.ts';
import { add, type Change } from '../../model/revise.ts';
import { BANK_ACTION, CAPABILITY, NEW_CAPABILITY } from '../../names.ts';
import type { Query } from '../release.ts';
import { action, actions, OFFERS } from './changes.ts';
import { LOCATION_LOOKUP, LOCATION_SEARCH } from './locations.ts';

/** A capability that this release introduces. */
interface Novelty {
  page: string;
  schema: string;
  extends?: readonly string[];
  changes?: readonly Change[];
  /** What its entry in a business's profile must meet. */
  entry?: z.ZodType;
  query?: Query;
}

const described = z.object({ id: z.string(), description: z.string() });
const reward = z.object({
  currency: z.object({ name: z.string(), code: z.string(), decimal_places: amount.optional() }),
  earning_forecast: z
    .object({ amount, breakdown: z.array(described.extend({ amount, benefit_id: text })).optional() })
    .optional(),
});
const membership = z.object({
  id: z.string(),
  name: z.string(),
  provisional: z.boolean(),
  display_id: text,
  tiers: z.array(z.object({ id: z.string(), name: z.string(), benefits: z.array(described).optional() })).optional(),
  rewards: z.array(reward).optional(),
});

const bankSteps = z
  .array(action.extend({ config: z.object({ payment_instrument_id: z.string().min(1), url: uri }) }))
  .optional();
const bankActions = z.object({
  [BANK_ACTION.collection]: bankSteps,
  [BANK_ACTION.challenge]: bankSteps,
});

const schedule = z.object({ id: z.string(), type: z.string(), description, amount, due_at: dateTime.optional() });
const term = z.object({
  id: z.string(),
  title: z.string(),
  description: description.optional(),
  schedules: z.array(schedule).min(1),
});

const instrumentGroup = z.object({ types: strings.min(1), min: amount.optional(), max: z.int().min(1).optional() });
const splitConfig = z.object({ allowed_combinations: z.array(z.array(instrumentGroup).min(1)).min(1) });
/** Plain HTTP passes on loopback, as it does for every other endpoint. */
const permalinkBase = uri.regex(
  /^(?:https:\/\/[^/?#\s\\@]+|http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?)(?:\/[^?#\s\\]*[^/?#\s\\])?$/,
  'Expected an HTTPS URL with no query or final slash',
);

export const NOVELTIES: Readonly<Record<string, Novelty>> = {
  [NEW_CAPABILITY.permalink]: {
    page: 'permalink',
    schema: 'shopping/permalink',
    entry: z.object({ config: z.object({ endpoint: permalinkBase }) }),
  },
  [NEW_CAPABILITY.loyalty]: {
    page: 'common/extensions/loyalty',
    schema: 'common/loyalty',
    extends: [CAPABILITY.search, CAPABILITY.lookup, CAPABILITY.cart, CAPABILITY.checkout],
    changes: [add(OFFERS, { loyalty: z.record(reverseDomain, membership).optional() })],
  },
  [NEW_CAPABILITY.locationSearch]: {
    page: 'common/location/search',
    schema: 'common/location_search',
    query: LOCATION_SEARCH,
  },
  [NEW_CAPABILITY.locationLookup]: {
    page: 'common/location/lookup',
    schema: 'common/location_lookup',
    query: LOCATION_LOOKUP,
  },
  [NEW_CAPABILITY.authentication]: {
    page: 'payment/extensions/authentication',
    schema: 'common/payment_authentication',
    extends: [CAPABILITY.checkout],
    changes: [add(base.checkout, { actions: actions.check(alsoMeets(bankActions)).optional() })],
  },
  [NEW_CAPABILITY.split]: {
    page: 'payment/extensions/split-payments',
    schema: 'common/payment_split_payments',
    extends: [CAPABILITY.checkout],
    changes: [
      add(base.instrument, { amount: amount.optional() }),
      add(base.finalPayment, { instruments: z.array(base.instrument) }),
    ],
    entry: z.object({ config: splitConfig.optional() }),
  },
  [NEW_CAPABILITY.terms]: {
    page: 'payment/extensions/terms',
    schema: 'common/payment_terms',
    extends: [CAPABILITY.checkout, CAPABILITY.order],
    changes: [
      add(base.updateCheckout, { payment: base.payment.extend({ selected_term_id: text }).optional() }),
      add(base.checkout, {
        payment: base.payment.extend({ selected_term_id: text, terms: z.array(term).min(1).optional() }).optional(),
      }),
      add(order, { payment: z.object({ accepted_term: term.optional() }).optional() }),
    ],
  },
};
