import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { CheckoutSummary, Choice } from '../../checkout-summary.ts';
import { pathTo } from '../../route.ts';
import type { CheckoutAction } from '../../storefront.ts';
import { CLOSED, withoutAnswered } from '../../wording.ts';
import { type Actor, byHand } from '../actor.ts';
import {
  checkoutAction,
  dropEdits,
  edit,
  formDetails,
  hasUnsavedDetails,
  placeOrder,
  saveDetails,
} from '../checkout-actions.ts';
import { load } from '../navigation.ts';
import { state, update } from '../state.ts';
import { BasketTable, labelOf, TermsList } from './basket.tsx';
import { Empty } from './cart.tsx';
import { Button, Form, Link } from './controls.tsx';
import { DetailFields } from './fields.tsx';

const DELIVERY_TOOL = {
  name: 'set_delivery',
  description: "Sets the buyer's email and address, and returns the checkout with shipping, tax and total.",
};

interface ChoiceProps {
  label: string;
  choices: readonly Choice[];
  action: CheckoutAction;
  /** The member of the action's input. */
  input: string;
  /** Its place among the edits. */
  name?: string;
}

/** Saves a choice as soon as it is made. */
function Select({ label, choices, action, input, name = label }: ChoiceProps): JSX.Element | null {
  if (choices.length === 0) return null;
  const value = state.edits[name] ?? choices.find(({ selected }) => selected)?.id ?? '';
  const choose = (id: string): void => {
    const { route } = state;
    edit({ [name]: id });
    byHand(async () => {
      if (route !== state.route) return;
      try {
        await checkoutAction(action, { [input]: id });
      } finally {
        // A business need not keep a card before it is charged. The payment then names it.
        const isKept = name !== 'card' || state.checkout?.cards.some((card) => card.id === id && card.selected);
        if (isKept) dropEdits({ [name]: id });
      }
    });
  };
  return (
    <label>
      {label}
      <select value={value} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {!value && (
          <option value="" disabled>
            Choose…
          </option>
        )}
        {choices.map((choice) => (
          <option key={choice.id} value={choice.id}>
            {labelOf(choice)}
          </option>
        ))}
      </select>
    </label>
  );
}

function Choices({ checkout }: { checkout: CheckoutSummary }): JSX.Element {
  return (
    <>
      {checkout.shipping_options.length > 0 && <TermsList terms={{ ships_to: checkout.ships_to }} />}
      <Select label="Shipping" choices={checkout.shipping_options} action="ship" input="option" />
      <Select label="Store" choices={checkout.stores} action="chooseStore" input="store" />
      <Select label="Pickup" choices={checkout.pickup_options} action="ship" input="option" />
      <Select label="Pay with" choices={checkout.cards} action="chooseCard" input="card" name="card" />
    </>
  );
}

function Closed({ checkout }: { checkout: CheckoutSummary }): JSX.Element {
  const { status, order_id } = checkout;
  return (
    <section class="panel narrow">
      <h1>{status === 'canceled' ? 'This checkout is closed' : 'Your order is in'}</h1>
      <p>{CLOSED[status]}</p>
      <BasketTable basket={checkout} />
      {status === 'complete_in_progress' ? (
        <Button action={load}>Look again</Button>
      ) : (
        <p>
          {order_id ? (
            <Link to={pathTo('orders', order_id)}>View the order</Link>
          ) : (
            <Link to="/cart">Go to your cart</Link>
          )}
        </p>
      )}
    </section>
  );
}

export function CheckoutPage(): JSX.Element | null {
  const form = useRef<HTMLFormElement>(null);
  const { checkout, cart, loading } = state;
  const basket = checkout ?? cart;
  if (loading) return null;
  if (checkout && CLOSED[checkout.status]) return <Closed checkout={checkout} />;
  if (!basket?.line_items.length)
    return (
      <section class="panel narrow">
        <h1>Checkout</h1>
        <Empty />
      </section>
    );
  const details = formDetails();
  const ships = 'street_address' in details;
  const place = async (actor: Actor): Promise<unknown> =>
    ((checkout && !hasUnsavedDetails()) || form.current?.reportValidity()) && placeOrder({}, actor);
  return (
    <>
      <h1>Checkout</h1>
      <div class="columns">
        <Form
          class="panel fields"
          element={form}
          tool={DELIVERY_TOOL}
          action={saveDetails}
          onDone={() => update({ error: state.checkout?.obstacle })}
        >
          <h2>{ships ? 'Delivery' : 'Who picks it up'}</h2>
          <DetailFields details={details} optional={['address_region']} onEdit={edit} />
          <Button class="quiet">{ships ? 'Use this address' : 'Use these details'}</Button>
        </Form>
        <section class="panel">
          <h2>Summary</h2>
          <BasketTable basket={withoutAnswered(basket, state.edits)} />
          {!checkout && <p class="muted">Shipping and tax are worked out once you give an address.</p>}
          <p class="muted">
            {checkout && !checkout.follows_cart ? (
              'Your assistant prepared this checkout, and can change its items. Your own cart stays as it is.'
            ) : (
              <Link to="/cart">Change items or codes</Link>
            )}
          </p>
          {checkout && <Choices checkout={checkout} />}
          <Button action={place}>Place order</Button>
        </section>
      </div>
    </>
  );
}
