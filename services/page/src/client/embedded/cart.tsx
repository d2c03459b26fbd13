import type { FramedCart } from '../../embedded/routes.ts';
import { BasketTable, Stepper } from '../views/basket.tsx';
import { type Status, showFrame } from './frame.tsx';
import { announce, type Session } from './session.ts';

/** The buyer changes quantities, and hands the cart back to the host. */
export function runCart(session: Session<FramedCart>): void {
  function show(framed: FramedCart, status: Status = {}): void {
    const { cart, shown } = framed;
    async function count(index: number, by: number): Promise<void> {
      const line = cart.line_items[index];
      if (!line || status.busy) return;
      show(framed, { busy: true });
      const answer = await session.send({ action: 'count', line: line.id, quantity: line.quantity + by });
      if (!answer) return;
      const { now = framed, error } = answer;
      show(now, { notice: error });
      announce(session, ['line_items', 'buyer', 'messages'], cart, now.cart);
    }
    function finish(): void {
      if (status.busy) return;
      showFrame(
        'Your cart is ready',
        {},
        <section class="panel">
          <BasketTable basket={shown} />
        </section>,
      );
      session.host.notify('complete', { cart });
    }
    showFrame(
      'Your cart',
      status,
      <section class="panel">
        {shown.line_items.length === 0 && <p>Your cart is empty.</p>}
        <BasketTable
          basket={shown}
          control={(line, index) => (
            <Stepper line={line} busy={status.busy} fewer="One less" step={(by) => count(index, by)} />
          )}
        />
        <button type="button" aria-disabled={status.busy} onClick={finish}>
          Done
        </button>
      </section>,
    );
  }
  show(session.first);
  session.host.notify('start', { cart: session.first.cart });
}
