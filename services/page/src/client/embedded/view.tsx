import { stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import type { ComponentChildren, JSX } from 'preact';
import type { EmbeddedAction } from '../../embedded/actions.ts';
import { Summary } from './summary.tsx';

export interface Intents {
  act(action: EmbeddedAction): void;
  pay(total: number): void;
  open(url: string): void;
  /** Present where the host has a picker of its own. */
  pickCard?(): void;
  pickAddress?(): void;
}

interface Props {
  checkout: Checkout;
  notice?: string;
  busy: boolean;
  intents: Intents;
}

const HEADINGS: Partial<Record<Checkout['status'], string>> = {
  complete_in_progress: 'Your order is being placed',
  canceled: 'This checkout is canceled',
};

/** The frame's own form. It leaves the address out where the host picks that. */
function Details({ checkout, intents: { act, pickAddress } }: Pick<Props, 'checkout' | 'intents'>): JSX.Element {
  function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const field = (name: string): string => String(form.get(name));
    const email = field('email');
    act(
      pickAddress
        ? { action: 'contact', email }
        : { action: 'deliver', email, street_address: field('street'), address_country: field('country') },
    );
  }
  return (
    <form onSubmit={submit}>
      <label>
        Email <input name="email" type="email" autocomplete="email" defaultValue={checkout.buyer?.email} required />
      </label>
      {!pickAddress && (
        <>
          <label>
            Street <input name="street" autocomplete="street-address" required />
          </label>
          <label>
            Country code <input name="country" autocomplete="country" maxLength={2} required />
          </label>
        </>
      )}
      <button type="submit">{pickAddress ? 'Save' : 'Deliver here'}</button>
    </form>
  );
}

function Choices({ checkout, busy, intents }: Props): JSX.Element {
  const { status, currency, messages = [], buyer } = checkout;
  const { act, pay, pickAddress, pickCard } = intents;
  const total = amountIn(checkout) ?? 0;
  const [method] = checkout.fulfillment?.methods ?? [];
  const place = method?.destinations?.find(({ id }) => id === method.selected_destination_id);
  const group = method?.groups?.[0];
  const card = checkout.payment?.instruments?.find(({ selected }) => selected);
  const payable = status === 'ready_for_complete' || messages.some(({ code }) => code === 'payment_failed');
  const challenged = messages.some(({ code }) => code === 'requires_3ds') && checkout.payment?.instruments;
  const button = (label: ComponentChildren, onClick: () => void, pressed?: boolean): JSX.Element => (
    <button type="button" disabled={busy} aria-pressed={pressed} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <>
      <p>
        {stringAt(place, 'street_address') ?? stringAt(place, 'name')}{' '}
        {pickAddress && button('Change address', pickAddress)}
      </p>
      {!(pickAddress && buyer?.email) && (
        <details open={!group || !buyer?.email}>
          <summary>Your details</summary>
          <Details checkout={checkout} intents={intents} />
        </details>
      )}
      {group?.options?.map((option) =>
        button(
          `${option.title}, ${formatMoney(amountIn(option) ?? 0, currency)}`,
          () => act({ action: 'ship', option: option.id }),
          option.id === group.selected_option_id,
        ),
      )}
      {pickCard && (
        <p>
          {card && `Card ending ${stringAt(card, 'display', 'last_digits') ?? '····'}`}{' '}
          {button('Change card', pickCard)}
        </p>
      )}
      {challenged && button('Confirm with your bank', () => act({ action: 'pay', total, instruments: challenged }))}
      {payable && button(`Pay ${formatMoney(total, currency)}`, () => pay(total))}
    </>
  );
}

export function EmbeddedCheckout(props: Props): JSX.Element {
  const { checkout, notice, intents } = props;
  const { status, line_items, links, order } = checkout;
  const heading = order ? `Order ${order.id} is placed` : HEADINGS[status];
  return (
    <main>
      <h1>{heading ?? 'Checkout'}</h1>
      {line_items.map(({ id, item, quantity }) => (
        <p key={id}>
          {quantity} × {item.title}
        </p>
      ))}
      <Summary of={checkout} notice={notice} />
      {!heading && <Choices {...props} />}
      <p>
        {links.map(({ type, title, url }) => (
          <button key={url} type="button" onClick={() => intents.open(url)}>
            {title ?? type.replaceAll('_', ' ').replace(/^./, (letter) => letter.toUpperCase())}
          </button>
        ))}
      </p>
    </main>
  );
}
