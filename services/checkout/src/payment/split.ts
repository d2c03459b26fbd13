import { numberAt, stringAt } from '@seamline/protocols/json';
import { amountIn, sum } from '@seamline/protocols/ucp/amounts';
import type { Instrument } from '@seamline/protocols/ucp/model/checkout';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import { fitsCombination } from '@seamline/protocols/ucp/split-payments';
import { type CheckoutView, withoutCredential } from '../checkout-view.ts';
import { problem } from '../outcomes.ts';
import { authorize, GIFT_CARD, type PaymentOutcome } from '../payments.ts';
import { isDeferred } from './terms.ts';

const ONE_CARD = [[{ types: ['card'], min: 1 }]];

export const COMBINATIONS = [
  [
    { types: ['card'], min: 1, max: 2 },
    { types: [GIFT_CARD], max: 2 },
  ],
  [{ types: [GIFT_CARD], min: 1, max: 3 }],
];

export interface Split {
  /** The instruments as they are shown once the order is paid, each with its amount. */
  shares: Instrument[];
  outcome: PaymentOutcome;
  failures: Message[];
}

/**
 * The most that an instrument can pay, or -1 if it is declined. A gift card's token states its balance, as in
 * `mockpay_gift_1000`. Among several cards, one that the bank does not approve at once counts as declined.
 */
function limitOf(instrument: Instrument, alone: boolean): number {
  const [, balance = -1] = /^mockpay_gift_(\d+)$/.exec(stringAt(instrument, 'credential', 'token') ?? '') ?? [];
  const outcome = authorize(instrument);
  const card = outcome === 'approved' || (alone && outcome !== 'declined') ? Number.POSITIVE_INFINITY : -1;
  return instrument.type === GIFT_CARD ? Number(balance) : card;
}

/** Stated amounts stand, and the open ones share the rest in their order [split-payments > Instrument Processing Model]. */
function amountsOf(instruments: readonly Instrument[], limits: readonly number[], total: number): number[] {
  let rest = Math.max(total - sum(instruments.map((one) => numberAt(one, 'amount') ?? 0)), 0);
  return instruments.map((one, index) => {
    const stated = numberAt(one, 'amount');
    const open = stated === undefined ? Math.min(rest, Math.max(limits[index] ?? 0, 0)) : 0;
    rest -= open;
    return stated ?? open;
  });
}

function failuresOf(checkout: CheckoutView, types: string[], amounts: number[], limits: number[]): Message[] {
  const failure = (content: string, path = '$.payment'): Message => problem('payment_failed', content, path);
  // The second half has to come from the card that paid the first [terms > Payment instruments and eligibility].
  const allowed = isDeferred(checkout) ? ONE_CARD : COMBINATIONS;
  if (!allowed.some((groups) => fitsCombination(types, groups)))
    return [failure('These instruments are none of the allowed_combinations, or the selected term needs one card.')];
  const declined = amounts.flatMap((amount, index) =>
    amount > (limits[index] ?? 0) ? failure('This instrument was declined.', `$.payment.instruments[${index}]`) : [],
  );
  if (declined.length > 0) return declined;
  const total = amountIn(checkout);
  return sum(amounts) === total ? [] : [failure(`The instruments come to ${sum(amounts)}, and the total is ${total}.`)];
}

/** Works out who pays what. Nothing is charged until the split has no failure, so there is never anything to void. */
export function splitOf(checkout: CheckoutView, instruments: readonly Instrument[]): Split {
  const [first] = instruments;
  const alone = instruments.length === 1;
  const limits = instruments.map((one) => limitOf(one, alone));
  const amounts = amountsOf(instruments, limits, amountIn(checkout) ?? 0);
  const types = instruments.map(({ type }) => type);
  return {
    shares: instruments.map((one, index) => ({ ...withoutCredential(one), amount: amounts[index] })),
    outcome: alone && first?.type === 'card' ? authorize(first) : 'approved',
    failures: failuresOf(checkout, types, amounts, limits),
  };
}

export function withFailedSplit(checkout: CheckoutView, { shares, failures }: Split): CheckoutView {
  const payment = { ...checkout.payment, instruments: shares.map(withoutCredential) };
  return { ...checkout, status: 'incomplete', payment, messages: [...failures, ...(checkout.messages ?? [])] };
}
