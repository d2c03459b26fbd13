import type { JSX } from 'preact';
import type { CheckoutSummary } from '../../summaries.ts';
import { byHand, checkoutAction, placeOrder, setDelivery } from '../actions.ts';
import { boot, state } from '../state.ts';
import { BasketTable } from './basket.tsx';
import { Form } from './controls.tsx';

const DELIVERY_TOOL = {
  name: 'set_delivery',
  description: "Sets the buyer's email and address, and returns the checkout with shipping, tax and total.",
};

const FIELDS = [
  ['email', 'Email', 'email'],
  ['first_name', 'First name', 'given-name'],
  ['last_name', 'Last name', 'family-name'],
  ['street_address', 'Street', 'street-address'],
  ['address_locality', 'City', 'address-level2'],
  ['address_region', 'Region', 'address-level1'],
  ['postal_code', 'Postal code', 'postal-code'],
  ['address_country', 'Country code, such as US', 'country'],
] as const;

function DeliveryForm(): JSX.Element {
  return (
    <Form class="panel fields" tool={DELIVERY_TOOL} action={setDelivery}>
      <h2>Delivery</h2>
      {FIELDS.map(([name, label, autocomplete]) => (
        <label key={name}>
          {label}
          <input name={name} autocomplete={autocomplete} required={name !== 'address_region'} />
        </label>
      ))}
      <button type="submit" class="quiet">
        Use this address
      </button>
    </Form>
  );
}

function ShippingChoice({ options }: { options: CheckoutSummary['shipping_options'] }): JSX.Element {
  return (
    <label>
      Shipping
      <select
        value={options.find(({ selected }) => selected)?.id}
        onChange={({ currentTarget: { value } }) => byHand(() => checkoutAction('ship', { option: value }))}
      >
        {options.map(({ id, title, display }) => (
          <option key={id} value={id}>{`${title}, ${display}`}</option>
        ))}
      </select>
    </label>
  );
}

export function CheckoutPage(): JSX.Element {
  const { checkout, cart } = state;
  const basket = checkout ?? cart;
  return (
    <>
      <h1>Checkout</h1>
      <div class="columns">
        <DeliveryForm />
        <Form class="panel" action={(fields) => placeOrder(fields, { byAgent: false })}>
          <h2>Summary</h2>
          {basket && <BasketTable basket={basket} />}
          {checkout?.ships_to && <p class="muted">Ships to {checkout.ships_to}</p>}
          {checkout?.shipping_options[0] && <ShippingChoice options={checkout.shipping_options} />}
          <label>
            Pay with
            <select name="card">
              {boot.cards.map(({ name, label }) => (
                <option key={name} value={name}>
                  {label}
                </option>
              ))}
            </select>
          </label>
          <button type="submit" disabled={!checkout?.ships_to}>
            Place order
          </button>
        </Form>
      </div>
    </>
  );
}
