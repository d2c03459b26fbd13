import type { JSX } from 'preact';
import type { Basket } from '../../summaries.ts';
import { beginCheckout, byHand, cartAction } from '../actions.ts';
import { state } from '../state.ts';
import { BasketTable } from './basket.tsx';
import { Form, Link } from './controls.tsx';

const DISCOUNT_TOOL = { name: 'apply_discount', description: 'Applies a discount code and returns the cart.' };

function stepper({ item, quantity }: Basket['line_items'][number]): JSX.Element {
  const set = (count: number) => (): void =>
    byHand(() => cartAction('setQuantity', { item: item.id, quantity: count }));
  return (
    <span class="stepper">
      <button type="button" class="quiet" aria-label={`One fewer ${item.title}`} onClick={set(quantity - 1)}>
        −
      </button>
      {quantity}
      <button type="button" class="quiet" aria-label={`One more ${item.title}`} onClick={set(quantity + 1)}>
        +
      </button>
    </span>
  );
}

export function CartPage(): JSX.Element {
  const { cart } = state;
  return (
    <section class="panel narrow">
      <h1>Your cart</h1>
      {cart?.line_items.length ? (
        <BasketTable basket={cart} control={stepper} />
      ) : (
        <p>
          It is empty. <Link to="/">Browse the shop</Link>
        </p>
      )}
      <Form class="inline" tool={DISCOUNT_TOOL} action={(fields) => cartAction('discount', fields)}>
        <label>
          Discount code
          <input name="code" required />
        </label>
        <button type="submit" class="quiet">
          Apply
        </button>
      </Form>
      <button type="button" disabled={!cart?.line_items.length} onClick={() => byHand((by) => beginCheckout({}, by))}>
        Check out
      </button>
    </section>
  );
}
