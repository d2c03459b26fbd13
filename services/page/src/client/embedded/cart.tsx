import type { Cart } from '@seamline/protocols/ucp/model/schemas';
import { render } from 'preact';
import { announce, type Session } from './session.ts';
import { Summary } from './summary.tsx';

/** The buyer changes quantities, and hands the cart back to the host. */
export function runCart(session: Session, first: Cart): void {
  function show(cart: Cart, notice?: string, busy = false): void {
    async function count(line: string, quantity: number): Promise<void> {
      show(cart, undefined, true);
      const answer = await session.send({ action: 'count', line, quantity });
      if (!answer) return;
      const { cart: next = cart, error } = answer;
      show(next, error);
      announce(session, ['line_items', 'buyer', 'messages'], cart, next);
    }
    function finish(): void {
      show(cart, 'Your cart is ready.', true);
      session.host.notify('complete', { cart });
    }
    render(
      <main>
        <h1>Cart</h1>
        {cart.line_items.map(({ id, item, quantity }) => (
          <p key={id}>
            {quantity} × {item.title}{' '}
            <button
              type="button"
              disabled={busy}
              aria-label={`One less ${item.title}`}
              onClick={() => count(id, quantity - 1)}
            >
              −
            </button>{' '}
            <button
              type="button"
              disabled={busy}
              aria-label={`One more ${item.title}`}
              onClick={() => count(id, quantity + 1)}
            >
              +
            </button>
          </p>
        ))}
        <Summary of={cart} notice={notice} />
        <button type="button" disabled={busy} onClick={finish}>
          Done
        </button>
      </main>,
      document.body,
    );
  }
  show(first);
  session.host.notify('start', { cart: first });
}
