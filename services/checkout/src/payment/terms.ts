import { stringAt } from '@seamline/protocols/json';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { CheckoutView } from '../checkout-view.ts';
import type { Session } from '../checkouts.ts';

export interface Term {
  id: string;
  title: string;
  schedules: { id: string; type: string; description: { plain: string }; amount: number }[];
}

export const PAY_NOW = 'now';
const HALVES = 'halves';
const FEE_PERCENT = 2;

const DISCLOSURE = {
  type: 'warning',
  code: 'instalment_fee',
  presentation: 'disclosure',
  content: `To pay in two halves costs ${FEE_PERCENT}% more. The second half is taken from the same card.`,
} as const;

function termsFor(total: number, fee: number): Term[] {
  const now = { type: 'immediate', description: { plain: 'Due when you order.' } };
  const later = { type: 'deferred', description: { plain: 'Due 30 days after you order.' } };
  const second = Math.floor((total + fee) / 2);
  const halves = [
    { id: 'first', ...now, amount: total + fee - second },
    { id: 'second', ...later, amount: second },
  ];
  return [
    { id: PAY_NOW, title: 'Pay now', schedules: [{ id: 'all', ...now, amount: total }] },
    { id: HALVES, title: 'Pay in two halves', schedules: halves },
  ];
}

/** A checkout with its terms, and with the selected one's fee in the totals. Without a `term` it has none. */
export function withTerms(checkout: CheckoutView, { term }: Session): CheckoutView {
  if (term === undefined) return checkout;
  const total = amountIn(checkout) ?? 0;
  const fee = Math.round((total * FEE_PERCENT) / 100);
  const charged = { type: 'fee', display_text: 'Paying in two halves', amount: fee };
  return {
    ...checkout,
    totals: checkout.totals.flatMap((one) =>
      term === HALVES && one.type === 'total' ? [charged, { ...one, amount: total + fee }] : one,
    ),
    payment: { ...checkout.payment, terms: termsFor(total, fee), selected_term_id: term },
    messages: [...(checkout.messages ?? []), { ...DISCLOSURE, path: '$.payment.terms[1]' }],
  };
}

export function isDeferred(checkout: object): boolean {
  return stringAt(checkout, 'payment', 'selected_term_id') === HALVES;
}

/** Takes an update's choice of term. If it names none, or an unknown one, the earlier choice stays. */
export function selectTerm(session: Session): void {
  const asked = stringAt(session.request, 'payment', 'selected_term_id');
  session.term &&= [PAY_NOW, HALVES].find((id) => id === asked) ?? session.term;
}

/** An update's answer, with a warning if the term in effect is not what the platform has asked for or last seen. */
export function withTermWarning(after: CheckoutView, before: CheckoutView, { request, term }: Session): CheckoutView {
  const asked = stringAt(request, 'payment', 'selected_term_id') ?? term;
  const repriced = isDeferred(before) && isDeferred(after) && amountIn(before) !== amountIn(after);
  if (asked === term && !repriced) return after;
  const content = asked === term ? 'The two halves have changed with the total.' : 'That term is not on offer.';
  const warning: Message = { type: 'warning', code: 'payment_term_changed', content, path: '$.payment' };
  return { ...after, messages: [warning, ...(after.messages ?? [])] };
}

/** What an order keeps of its checkout's terms [terms > Order Payment, Disclosures]. */
export function acceptedTermOf(checkout: CheckoutView): object {
  const accepted_term = checkout.payment?.terms?.find(({ id }) => id === checkout.payment?.selected_term_id);
  const messages = isDeferred(checkout) ? [{ ...DISCLOSURE, path: '$.payment.accepted_term' }] : undefined;
  return accepted_term ? { payment: { accepted_term }, messages } : {};
}
