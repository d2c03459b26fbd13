import { stringAt } from '@seamline/protocols/json';
import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Approval } from '../../approval.ts';
import type { CheckoutSummary, Choice } from '../../checkout-summary.ts';
import type { EmbeddedAction } from '../../embedded/actions.ts';
import type { FramedCheckout } from '../../embedded/routes.ts';
import { CONTACT_FIELDS, type Details, type Field } from '../../fields.ts';
import { CLOSED, withoutAnswered } from '../../wording.ts';
import { BasketTable, labelOf, TermsList, totalOf } from '../views/basket.tsx';
import { LinkOpener } from '../views/disclosures.tsx';
import { DetailFields } from '../views/fields.tsx';

export interface Intents {
  act(action: EmbeddedAction): void;
  edit(fields: Details): void;
  pay(approval: Approval): void;
  /** The card comes from the host. */
  hostPays: boolean;
  /** Present where the host has a picker of its own. */
  pickCard?(): void;
  pickAddress?(): void;
}

interface Props extends FramedCheckout {
  edits: Details;
  busy?: boolean;
  intents: Intents;
}

const HEADINGS: Partial<Record<CheckoutSummary['status'], string>> = {
  complete_in_progress: 'Your order is being placed',
  canceled: 'This checkout is canceled',
};

/** A platform may have given less than the shop's own form asks for. The business says if it needs more. */
const OPTIONAL: readonly Field[] = ['first_name', 'last_name', 'address_locality', 'address_region', 'postal_code'];

export function headingOf({ order_id, status }: CheckoutSummary): string {
  return order_id ? 'Your order is placed' : (HEADINGS[status] ?? 'Checkout');
}

function action({ busy }: Props, label: string, onClick: () => void, look?: 'quiet'): JSX.Element {
  return (
    <button type="button" class={look} disabled={busy} onClick={onClick}>
      {label}
    </button>
  );
}

/** The frame's own form. It leaves the address out where the host picks that. */
function DetailsForm({ shown, edits, busy, intents: { act, edit, pickAddress } }: Props): JSX.Element {
  const all = { ...shown.details, ...edits };
  const details = pickAddress ? Object.fromEntries(CONTACT_FIELDS.map((name) => [name, all[name]])) : all;
  const ships = 'street_address' in details;
  const isNeeded = !shown.details.email || (ships && !shown.shipping_options[0]);
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    act({ action: 'details', details });
  }
  return (
    <details class="panel" open={isNeeded}>
      <summary>Your details</summary>
      <form onSubmit={submit}>
        <fieldset class="fields" disabled={busy}>
          <DetailFields details={details} optional={OPTIONAL} onEdit={edit} />
          <button type="submit" class={isNeeded ? undefined : 'quiet'}>
            {ships ? 'Deliver here' : 'Save'}
          </button>
        </fieldset>
      </form>
    </details>
  );
}

function options({ busy }: Props, legend: string, choices: Choice[], choose: (id: string) => void): JSX.Element | null {
  if (choices.length === 0) return null;
  return (
    <fieldset class="options" disabled={busy}>
      <legend>{legend}</legend>
      {choices.map((choice) => (
        <button key={choice.id} type="button" aria-pressed={choice.selected} onClick={() => choose(choice.id)}>
          {labelOf(choice)}
        </button>
      ))}
    </fieldset>
  );
}

/** A press on it is the approval, so it is not offered over details that the checkout does not have yet. */
function PayButton(props: Props): JSX.Element | null {
  const { checkout, shown, approval, edits, intents } = props;
  if (Object.keys(edits).length > 0) return <p class="notice">Save your details before you pay.</p>;
  if (!approval) return null;
  const instruments = checkout.payment?.instruments;
  if (shown.bank_asks)
    return action(props, 'Confirm with your bank', () => intents.act({ action: 'pay', approval, instruments }));
  return action(props, `Pay ${totalOf(shown)}`, () => intents.pay(approval));
}

/** The card that is charged, as far as the frame knows it. */
function cardOf({ checkout, shown, intents }: Props): string | undefined {
  if (!intents.hostPays && !CLOSED[shown.status]) return shown.terms.card;
  const card = checkout.payment?.instruments?.find(({ selected }) => selected);
  return card && `Card ending ${stringAt(card, 'display', 'last_digits') ?? '····'}`;
}

export function EmbeddedCheckout(props: Props): JSX.Element {
  const { checkout, shown, intents } = props;
  const { act, pickAddress, pickCard } = intents;
  const open = useContext(LinkOpener);
  const isOpen = !CLOSED[shown.status];
  const ship = (option: string): void => act({ action: 'ship', option });
  return (
    <>
      {shown.order_id && <p class="muted">Order {shown.order_id}</p>}
      {isOpen && <DetailsForm {...props} />}
      <section class="panel">
        <BasketTable basket={withoutAnswered(shown, props.edits)} />
        <TermsList
          terms={{
            ...shown.terms,
            card: cardOf(props),
            ...(isOpen && { delivery: undefined, pickup_at: undefined, pickup: undefined }),
          }}
        />
        {isOpen && (
          <>
            {(pickAddress || pickCard) && (
              <p class="pickers">
                {pickAddress && action(props, 'Change address', pickAddress, 'quiet')}
                {pickCard && action(props, 'Change card', pickCard, 'quiet')}
              </p>
            )}
            {options(props, 'Shipping', shown.shipping_options, ship)}
            {options(props, 'Store', shown.stores, (store) => act({ action: 'store', store }))}
            {options(props, 'Pickup', shown.pickup_options, ship)}
            <PayButton {...props} />
          </>
        )}
      </section>
      <p class="pickers">
        {checkout.links.map(({ type, title, url }) => (
          <button key={url} type="button" class="plain" onClick={() => open?.(url)}>
            {title ?? type.replaceAll('_', ' ').replace(/^./, (letter) => letter.toUpperCase())}
          </button>
        ))}
      </p>
    </>
  );
}
