import { runCart } from './cart.tsx';
import { runCheckout } from './checkout.tsx';
import { openSession, type Session, TERMS } from './session.ts';

async function start<Framed>(run: (session: Session<Framed>) => unknown): Promise<void> {
  const session = await openSession<Framed>();
  if (session) await run(session);
}

document.documentElement.style.colorScheme = TERMS.colorScheme?.match(/^(light|dark)$/)?.[0] ?? '';
if (TERMS.resource === 'cart') start(runCart);
else start(runCheckout);
