import { EMPTY_CART } from '../errors.ts';
import { pathTo, type Route, routeAt } from '../route.ts';
import type { CartSummary } from '../summaries.ts';
import { api, forPeople, NoAnswer } from './api.ts';
import { replaceView, type State, state, update, type View } from './state.ts';

/** Goes to a path, with what it shows already in hand. */
export function show(path: string, contents: Partial<State>): void {
  state.question?.answer(false);
  if (path !== location.pathname + location.search) history.pushState(null, '', path);
  replaceView({ route: routeAt(location.pathname), edits: {}, ...contents });
}

/** Adds to a route's view, unless the visitor has moved on. A checkout gives its id to the address. */
export function fill(route: Route, contents: Partial<View>): void {
  if (route !== state.route) return;
  if (contents.checkout && contents.checkout.checkout_id !== route.id) {
    route.id = contents.checkout.checkout_id;
    history.replaceState(null, '', pathTo('checkout', route.id));
  }
  update(contents);
}

async function contentsOf({ name, id }: Route, cart: Promise<CartSummary>): Promise<Partial<View>> {
  switch (name) {
    case 'home':
      return api('search', { query: state.query, cursor: state.cursor });
    case 'product':
      return api('product', { id });
    case 'checkout': {
      if (!id && !(await cart).checking_out) return {};
      const checkout = await api('checkout', { checkout_id: id }).catch(async (error: unknown) => {
        if (forPeople(error) !== EMPTY_CART) throw error;
        // The checkout waits for the cart to be filled again, and the page shows that cart meanwhile.
        await cart;
        return undefined;
      });
      // Whoever's own checkout has expired begins another.
      return !id && checkout?.status === 'canceled' ? {} : { checkout };
    }
    case 'order':
      return { order: await api('order', { order_id: id }) };
    case 'orders':
      return api('orders', {});
    case 'cart':
      return cart.then(() => ({}));
    default:
      return {};
  }
}

/** Fetches what the present route shows. If no answer comes, what is already shown stays. */
export async function load(): Promise<void> {
  const { route } = state;
  const cart = api('cart', {});
  // The header's count is not worth an error, and a route that needs the cart awaits it.
  cart.then(
    (loaded) => update({ cart: loaded }),
    () => undefined,
  );
  try {
    fill(route, { ...(await contentsOf(route, cart)), loading: false, unavailable: undefined });
  } catch (error) {
    const stays = error instanceof NoAnswer && !state.loading && !state.unavailable;
    if (!stays) fill(route, { loading: false, unavailable: forPeople(error) });
  }
}

/** Goes to a path, or to the one in the address bar, and fetches what it shows. */
export function visit(path = location.pathname + location.search): Promise<void> {
  const { q: query, cursor } = Object.fromEntries(new URL(path, location.href).searchParams);
  show(path, { loading: true, query, cursor });
  return load();
}
