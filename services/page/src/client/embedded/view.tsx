import { formatMoney } from '@seamline/protocols/money/currency';
import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import type { JSX } from 'preact';
import type { EmbeddedAction } from '../../embedded/routes.ts';

interface Props {
  checkout: Checkout;
  /** What went wrong with the last action. */
  problem?: string;
  busy: boolean;
  act(action: EmbeddedAction): void;
}

function Details({ act }: Pick<Props, 'act'>): JSX.Element {
  function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const field = (name: string): string => String(form.get(name));
    act({
      action: 'deliver',
      email: field('email'),
      street_address: field('street'),
      address_country: field('country'),
    });
  }
  return (
    <form onSubmit={submit}>
      <label>
        Email <input name="email" type="email" autocomplete="email" required />
      </label>
      <label>
        Street <input name="street" autocomplete="street-address" required />
      </label>
      <label>
        Country code <input name="country" autocomplete="country" maxLength={2} required />
      </label>
      <button type="submit">Deliver here</button>
    </form>
  );
}

export function EmbeddedCheckout({ checkout, problem, busy, act }: Props): JSX.Element {
  const { status, currency, line_items, totals, messages = [], order } = checkout;
  const money = (amount = 0): string => formatMoney(amount, currency);
  const total = totals.find(({ type }) => type === 'total')?.amount ?? 0;
  const group = checkout.fulfillment?.methods?.[0]?.groups?.[0];
  const open = status !== 'completed' && status !== 'canceled';
  const payable = status === 'ready_for_complete' || messages.some(({ code }) => code === 'payment_failed');
  return (
    <main>
      <h1>{order ? `Order ${order.id} is placed` : open ? 'Checkout' : 'This checkout is canceled'}</h1>
      {line_items.map(({ id, item, quantity }) => (
        <p key={id}>
          {quantity} × {item.title}
        </p>
      ))}
      {totals.map(({ type, display_text, amount }) => (
        <p key={type}>
          {display_text ?? type}: {money(amount)}
        </p>
      ))}
      <p role="status">{[problem, ...messages.map(({ content }) => content)].join(' ')}</p>
      {open && (!group || !checkout.buyer?.email) && <Details act={act} />}
      {open &&
        group?.options?.map(({ id, title, totals: [fee] }) => (
          <button
            key={id}
            type="button"
            disabled={busy}
            aria-pressed={id === group.selected_option_id}
            onClick={() => act({ action: 'ship', option: id })}
          >
            {title}, {money(fee?.amount)}
          </button>
        ))}
      {payable && (
        <button type="button" disabled={busy} onClick={() => act({ action: 'pay', total })}>
          Pay {money(total)}
        </button>
      )}
    </main>
  );
}
