import { runCart } from './cart.tsx';
import { runCheckout } from './checkout.tsx';
import { openSession, TERMS } from './session.ts';

async function start(): Promise<void> {
  document.documentElement.style.colorScheme = TERMS.colorScheme?.match(/^(light|dark)$/)?.[0] ?? '';
  const session = await openSession();
  if (session?.first.checkout) await runCheckout(session, session.first.checkout);
  if (session?.first.cart) runCart(session, session.first.cart);
}

start();
