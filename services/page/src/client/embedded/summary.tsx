import { formatMoney } from '@seamline/protocols/money/currency';
import type { Cart } from '@seamline/protocols/ucp/model/schemas';
import type { JSX } from 'preact';

interface Props {
  of: Pick<Cart, 'currency' | 'totals' | 'messages'>;
  /** What came of the last action. */
  notice?: string;
}

/** The totals and messages of a cart or checkout. */
export function Summary({ of: { currency, totals, messages = [] }, notice }: Props): JSX.Element {
  return (
    <>
      {totals.map(({ type, display_text, amount }) => (
        <p key={type}>
          {display_text ?? type}: {formatMoney(amount, currency)}
        </p>
      ))}
      <p role="status">{[notice, ...messages.map(({ content }) => content)].join(' ')}</p>
    </>
  );
}
