import type { Described } from '../inputs.ts';
import type { RouteName } from '../route.ts';
import * as actions from './actions.ts';
import type { Actor } from './actor.ts';
import { checkoutAction, placeOrder } from './checkout-actions.ts';
import { boot, state } from './state.ts';

interface ShopTool {
  name: string;
  description: string;
  routes: readonly RouteName[];
  input: Described;
  annotations: { readOnlyHint?: boolean; consequentialHint?: boolean; untrustedContentHint?: boolean };
  run(input: object, actor: Actor): Promise<object>;
}

const BROWSING: readonly RouteName[] = ['home', 'product', 'cart'];
const EVERYWHERE: readonly RouteName[] = [...BROWSING, 'checkout', 'order', 'orders', 'terms', 'unknown'];
const MONEY = 'Amounts are in minor units of the currency.';

// Every result quotes product text, which suppliers write.
const READS = { readOnlyHint: true, untrustedContentHint: true };
const WRITES = { readOnlyHint: false, untrustedContentHint: true };
const COMMITS = { ...WRITES, consequentialHint: true };

const TOOLS: readonly ShopTool[] = [
  {
    name: 'search_products',
    description: `Finds up to 12 products, with the ids, prices and availability of their variants. ${MONEY}`,
    routes: BROWSING,
    input: 'search',
    annotations: READS,
    run: actions.search,
  },
  {
    name: 'get_product',
    description: `Shows one product and returns all its variants. ${MONEY}`,
    routes: BROWSING,
    input: 'product',
    annotations: READS,
    run: actions.openProduct,
  },
  {
    name: 'add_to_cart',
    description: `Adds a variant to the cart and returns the cart. ${MONEY}`,
    routes: BROWSING,
    input: 'add',
    annotations: WRITES,
    run: (input) => actions.cartAction('add', input),
  },
  {
    name: 'view_cart',
    description: `Shows the cart, where it can be changed, and returns its lines and totals. ${MONEY}`,
    routes: EVERYWHERE,
    input: 'cart',
    annotations: READS,
    run: actions.openCart,
  },
  {
    name: 'set_quantity',
    description: 'Changes how many of a variant the cart holds, and returns the cart.',
    routes: ['cart'],
    input: 'setQuantity',
    annotations: WRITES,
    run: (input) => actions.cartAction('setQuantity', input),
  },
  {
    name: 'begin_checkout',
    description: 'Asks the buyer to confirm the cart, then opens the checkout and returns the quote. Buys nothing.',
    routes: BROWSING,
    input: 'cart',
    annotations: COMMITS,
    run: actions.beginCheckout,
  },
  {
    name: 'get_checkout',
    description: `Returns the status, shipping options and totals of the checkout. ${MONEY}`,
    routes: ['checkout'],
    input: 'checkout',
    annotations: READS,
    run: (input) => checkoutAction('checkout', input),
  },
  {
    name: 'choose_shipping',
    description: 'Picks another shipping option once the address is set, and returns the checkout with its new total.',
    routes: ['checkout'],
    input: 'ship',
    annotations: WRITES,
    run: (input) => checkoutAction('ship', input),
  },
  {
    name: 'place_order',
    description: 'Asks the buyer to approve the total, then charges their card and returns the order.',
    routes: ['checkout'],
    input: 'checkout',
    annotations: COMMITS,
    run: placeOrder,
  },
  {
    name: 'get_order',
    description: `Shows an order and returns its lines and totals. ${MONEY}`,
    routes: EVERYWHERE,
    input: 'order',
    annotations: READS,
    run: actions.openOrder,
  },
];

/** A result says who is signed in. A browser hides the message of a thrown error from the agent, so a failure is returned instead. */
export function asResult(outcome: Promise<object>): Promise<object> {
  return outcome.then(
    (result) => ({ ...result, ...(state.account && { signed_in: state.account }) }),
    (error: Error) => ({ isError: true, error: error.message }),
  );
}

const registered = new Map<ShopTool, AbortController>();
const running: ShopTool[] = [];

function register(tool: ShopTool): void {
  const registration = new AbortController();
  registered.set(tool, registration);
  const execute = async (input: object, call?: { signal: AbortSignal }): Promise<object> => {
    running.push(tool);
    const result = await asResult(tool.run(input, { byAgent: true, signal: call?.signal }));
    setTimeout(() => {
      running.splice(running.indexOf(tool), 1);
      syncTools();
    });
    return result;
  };
  const { name, description, annotations } = tool;
  const definition = { name, description, annotations, inputSchema: boot.schemas[tool.input], execute };
  document.modelContext?.registerTool(definition, { signal: registration.signal }).catch((error: Error) => {
    if (error.name !== 'AbortError') reportError(error);
  });
}

/** Offers the tools of the present route and no others. */
export function syncTools(): void {
  for (const tool of TOOLS) {
    const wanted = tool.routes.includes(state.route.name);
    if (wanted && !registered.has(tool)) register(tool);
    // A tool that leaves its own route stays until it has answered: the polyfill rejects the call otherwise.
    if (!wanted && !running.includes(tool)) {
      registered.get(tool)?.abort();
      registered.delete(tool);
    }
  }
}
