import { at } from '@seamline/protocols/json';
import { statements } from '../../../core/trace/facts.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { CURRENCY, DISCOUNT, PRICES, TAX, TOTALS } from './amounts.ts';
import { AVAILABILITY, CODES, ITEMS } from './basket.ts';
import { BUYER, CONSENT, INSTRUMENT } from './buyer.ts';
import { ADDRESS, OPTION } from './delivery.ts';
import { type DealFact, valuesOf } from './fact.ts';

const OUTCOME: DealFact<string> = {
  column: 'status',
  read: ({ status, side }) => valuesOf([['', side === 'response' ? status : undefined, ['status']]]),
  title: () => 'status',
  show: (status) => status,
  // How a status moves on is the lifecycle's matter. In passing, an agent may only add steps of its own.
  crosses: ({ kind }) => kind === 'relay',
  harms: ({ was, is }) => [was, is].some((status) => status === 'completed' || status === 'canceled'),
};

const businessIds = view(
  (trace: Trace) =>
    new Set(
      statements(trace).flatMap((one) =>
        one.side === 'response' && one.exchange.to === 'checkout' ? one.checkoutId : [],
      ),
    ),
);

const IDS: DealFact<string> = {
  column: 'ids',
  read: ({ checkoutId, orderId, value }) =>
    valuesOf([
      ['checkout', checkoutId, [at(value, 'checkout_id') ? 'checkout_id' : 'id']],
      ['order', orderId, at(value, 'order') ? ['order', 'id'] : [at(value, 'order_id') ? 'order_id' : 'id']],
    ]),
  title: (key) => `id of the ${key}`,
  show: (id) => id,
  crosses: ({ kind, before, after }) =>
    kind === 'relay' && before.call?.operation !== 'create_checkout' && after.call?.operation !== 'create_checkout',
  // An agent may give its checkouts ids of its own.
  harms: ({ trace, key, was }) => key === 'order' || businessIds(trace).has(was),
};

/** The whole deal, in the order of the report's columns. */
export const FACTS = {
  items: ITEMS,
  prices: PRICES,
  currency: CURRENCY,
  totals: TOTALS,
  discount: DISCOUNT,
  tax: TAX,
  codes: CODES,
  availability: AVAILABILITY,
  buyer: BUYER,
  address: ADDRESS,
  option: OPTION,
  instrument: INSTRUMENT,
  consent: CONSENT,
  outcome: OUTCOME,
  ids: IDS,
} satisfies Record<string, DealFact>;
