import type { JSX } from 'preact';
import { boot, type RouteName, state } from '../state.ts';
import { Approval } from './approval.tsx';
import { BasketTable } from './basket.tsx';
import { CartPage } from './cart.tsx';
import { Home, ProductPage } from './catalog.tsx';
import { CheckoutPage } from './checkout.tsx';
import { Link } from './controls.tsx';

function OrderPage(): JSX.Element | null {
  const { order } = state;
  if (!order) return null;
  return (
    <section class="panel narrow">
      {order.via === 'agent' && <span class="tag">via agent</span>}
      <h1>Thank you for your order</h1>
      <p class="muted">Order {order.order_id}</p>
      <BasketTable basket={order} />
    </section>
  );
}

function Terms(): JSX.Element {
  return (
    <section class="panel narrow">
      <h1>Terms</h1>
      <p>This shop is a test fixture. No money moves and nothing ships.</p>
      <h2 id="privacy">Privacy</h2>
      <p>What you enter stays in the memory of the testbed, until it stops.</p>
    </section>
  );
}

function Account(): JSX.Element {
  const { account } = state;
  if (!account) return <a href="/sign-in">Sign in</a>;
  return (
    <form method="post" action="/sign-out">
      <span class="muted">{account.email ?? account.id ?? 'Signed in'}</span>{' '}
      <button type="submit" class="quiet">
        Sign out
      </button>
    </form>
  );
}

const PAGES: Record<RouteName, () => JSX.Element | null> = {
  home: Home,
  products: ProductPage,
  cart: CartPage,
  checkout: CheckoutPage,
  orders: OrderPage,
  terms: Terms,
};

export function Shop(): JSX.Element {
  const Page = PAGES[state.route.name];
  const count = state.cart?.line_items.reduce((sum, { quantity }) => sum + quantity, 0) ?? 0;
  return (
    <>
      <header>
        <Link to="/">{boot.shopName}</Link>
        <nav>
          <Account />
          <Link to="/cart">
            Cart <span class="tag">{count}</span>
          </Link>
        </nav>
      </header>
      <main>
        {state.error && (
          <p role="alert" class="notice">
            {state.error}
          </p>
        )}
        <Page />
      </main>
      <footer>
        A test shop: no money moves. <Link to="/terms">Terms</Link>
      </footer>
      {state.question && <Approval question={state.question} />}
    </>
  );
}
