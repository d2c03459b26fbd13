import type { JSX } from 'preact';
import { MOST_OF_AN_ITEM } from '../../fields.ts';
import type { Basket, CartSummary } from '../../summaries.ts';
import { beginCheckout, cartAction } from '../actions.ts';
import { state } from '../state.ts';
import { BasketTable, Notices, Stepper } from './basket.tsx';
import { Button, Form, Link, press } from './controls.tsx';
import { Disclosures } from './disclosures.tsx';

const DISCOUNT_TOOL = { name: 'apply_discount', description: 'Applies a discount code and returns the cart.' };

function stepper(line: Basket['line_items'][number]): JSX.Element {
  const item = line.item.id;
  // A platform's cart may hold one item on several lines.
  const held = state.cart?.line_items.reduce((sum, one) => sum + (one.item.id === item ? one.quantity : 0), 0) ?? 0;
  const step = (by: number): void =>
    press(() => cartAction('setQuantity', { item, quantity: Math.min(held + by, MOST_OF_AN_ITEM) }));
  return <Stepper line={line} busy={state.busy} fewer="One fewer" step={step} />;
}

function Codes({ codes }: { codes: CartSummary['entered_codes'] }): JSX.Element | null {
  if (!codes?.length) return null;
  return (
    <ul class="rows" aria-label="Your codes">
      {codes.map(({ text: code, applied }) => (
        <li key={code}>
          <span>
            <strong>{code}</strong> <span class="muted">{applied ? 'applied' : 'not applied'}</span>
          </span>
          <Button class="plain" aria-label={`Remove ${code}`} action={() => cartAction('removeCode', { code })}>
            Remove
          </Button>
        </li>
      ))}
    </ul>
  );
}

export function Empty(): JSX.Element {
  return (
    <p>
      Your cart is empty. <Link to="/">Browse the shop</Link>
    </p>
  );
}

export function CartPage(): JSX.Element {
  const { cart, loading } = state;
  const isFilled = Boolean(cart?.line_items.length);
  return (
    <section class="panel narrow">
      <h1>Your cart</h1>
      {cart && isFilled && <BasketTable basket={cart} control={stepper} />}
      {!isFilled && !loading && <Empty />}
      {!isFilled && <Disclosures of={cart?.disclosures} />}
      {!isFilled && <Notices texts={cart?.messages} />}
      <Codes codes={cart?.entered_codes} />
      <Form
        class="inline"
        tool={DISCOUNT_TOOL}
        action={(fields) => cartAction('discount', fields)}
        onDone={(form) => form.reset()}
      >
        <label>
          Discount code
          <input name="code" maxLength={200} required />
        </label>
        <Button class="quiet">Apply</Button>
      </Form>
      <Button disabled={!isFilled} action={(actor) => beginCheckout({}, actor)}>
        Check out
      </Button>
    </section>
  );
}
