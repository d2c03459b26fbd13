import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { RouteName } from '../../route.ts';
import { load } from '../navigation.ts';
import { boot, state, update } from '../state.ts';
import { Approval } from './approval.tsx';
import { CartPage } from './cart.tsx';
import { Home, ProductPage } from './catalog.tsx';
import { CheckoutPage } from './checkout.tsx';
import { Button, Link } from './controls.tsx';
import { OrderPage, OrdersPage } from './orders.tsx';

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

function Unavailable(): JSX.Element {
  const { unavailable } = state;
  return (
    <section class="panel narrow">
      <h1>{unavailable ? 'This page cannot be shown' : 'There is no such page'}</h1>
      <p>
        {unavailable ?? 'Check the address.'} <Link to="/">Browse the shop</Link>
      </p>
      {unavailable && (
        <Button class="quiet" action={load}>
          Try again
        </Button>
      )}
    </section>
  );
}

function Account(): JSX.Element {
  const { account } = state;
  const back = location.pathname + location.search;
  if (!account) return <a href={back === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ back })}`}>Sign in</a>;
  return (
    <form method="post" action="/sign-out">
      <span class="muted">{account.email ?? account.id ?? 'Signed in'}</span>{' '}
      <button type="submit" class="plain">
        Sign out
      </button>
    </form>
  );
}

const PAGES: Record<RouteName, () => JSX.Element | null> = {
  home: Home,
  product: ProductPage,
  cart: CartPage,
  checkout: CheckoutPage,
  order: OrderPage,
  orders: OrdersPage,
  terms: Terms,
  unknown: Unavailable,
};

/** Does what a browser does for a new document: the heading gives the title, and reading starts there. */
function useArrival(): void {
  const arrived = useRef(state.route);
  useLayoutEffect(() => {
    const heading = document.querySelector('h1');
    const isHome = state.route.name === 'home';
    document.title = heading && !isHome ? `${heading.textContent} · ${boot.shopName}` : boot.shopName;
    if (!heading || arrived.current === state.route) return;
    const searchedAgain = isHome && arrived.current.name === 'home';
    arrived.current = state.route;
    if (searchedAgain) return;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
}

export function Shop(): JSX.Element {
  const { route, unavailable, cart, error, question } = state;
  const Page = unavailable ? Unavailable : PAGES[route.name];
  const waiting = Boolean(state.busy || state.loading) && !question;
  useArrival();
  return (
    <>
      {error && (
        <div class="alert">
          <p role="alert">{error}</p>
          <button type="button" class="plain" onClick={() => update({ error: undefined })}>
            Dismiss
          </button>
        </div>
      )}
      <header>
        <Link to="/">{boot.shopName}</Link>
        <nav>
          <Link to="/cart">
            Cart <span class="tag">{cart?.line_items.reduce((sum, { quantity }) => sum + quantity, 0) ?? 0}</span>
          </Link>
          <Link to="/orders">Orders</Link>
          <Account />
        </nav>
      </header>
      <main aria-busy={waiting}>
        <Page />
      </main>
      <footer>
        A test shop: no money moves. <Link to="/terms">Terms</Link>
      </footer>
      {question && <Approval question={question} />}
    </>
  );
}
