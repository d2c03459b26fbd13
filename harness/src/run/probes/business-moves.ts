import { at, stringAt } from '@seamline/protocols/json';
import { explanationIn } from '@seamline/protocols/ucp/errors';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { OPERATION_NAMES, OPERATIONS } from '@seamline/protocols/ucp/operations';
import * as z from 'zod';
import { awaitOutcome } from '../../assistant/buying/outcome.ts';
import type { CheckoutRequest } from '../../assistant/buying/shopper.ts';
import { moveClock } from '../../assistant/hooks.ts';
import { saying } from '../../core/check/attempt.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { type Basket, type Business, businessOf, needsFor } from './business.ts';
import { casesOf } from './cases.ts';

/** The operations that lead from a new checkout or cart to each state that a platform can bring about. */
const WAYS = {
  'new checkout': [],
  'ready checkout': ['prepare_checkout'],
  'canceled checkout': ['prepare_checkout', 'cancel_checkout'],
  'completed checkout': ['complete_checkout'],
  'new cart': [],
  'canceled cart': ['cancel_cart'],
} as const;

/** The states that take more than a platform's calls: time, another resource, or a mistake. */
const OTHER_STATES = ['expired checkout', 'expired cart', 'ordered cart', 'unknown checkout', 'unknown cart'] as const;

export const STATES = Object.keys(WAYS).filter((name): name is keyof typeof WAYS => name in WAYS);
type State = keyof typeof WAYS | (typeof OTHER_STATES)[number];

const UNKNOWN_ID = '00000000-0000-4000-8000-000000000000';
const HOUR_MS = 3_600_000;
/** A checkout that states no expiry lasts this long [checkout.json]. */
const DEFAULT_LIFETIME_MS = 6 * HOUR_MS;

export const basketOf = (state: State): Basket => (state.endsWith('cart') ? 'cart' : 'checkout');

async function follow(
  way: readonly CheckoutRequest['operation'][],
  id: string,
  business: Business,
  context: StepContext,
): Promise<unknown> {
  let body: unknown;
  for (const operation of way) {
    ({ body } = await awaitOutcome(context, business.channel, await business.ask({ operation, id })));
    const status = stringAt(body, 'status');
    if (operation === 'complete_checkout' && status !== 'completed')
      throw new Error(
        status
          ? `The checkout is ${status}, not completed.`
          : `complete_checkout gave no checkout${saying(explanationIn(body))}.`,
      );
  }
  return body;
}

/** Gives the id of a checkout or cart in that state, and of the order that it has led to, if that is to be read. */
async function reach(
  state: State,
  business: Business,
  context: StepContext,
): Promise<{ id: string; orderId?: string }> {
  const { shop, clock } = context.testbed;
  if (state === 'unknown checkout' || state === 'unknown cart') return { id: UNKNOWN_ID };
  const { line_items } = business.lines([1]);
  const more = state === 'ordered cart' && shop.otherItem ? business.lines([2], shop.otherItem).line_items : [];
  const { id, body } = await business.open(basketOf(state), {
    line_items: [...line_items, ...more],
    buyer: shop.buyer,
  });
  if (state === 'ordered cart') {
    const checkout = await business.open('checkout', { cart_id: id });
    return {
      id,
      orderId: stringAt(await follow(['complete_checkout'], checkout.id, business, context), 'order', 'id'),
    };
  }
  if (state === 'expired checkout' || state === 'expired cart') {
    const last = state === 'expired cart' ? body : await follow(['prepare_checkout'], id, business, context);
    const leftMs = Date.parse(stringAt(last, 'expires_at') ?? '') - clock();
    await moveClock(context.testbed, (leftMs || DEFAULT_LIFETIME_MS) + HOUR_MS);
  } else await follow(WAYS[state], id, business, context);
  return { id };
}

/** Makes each move from a state, and reads the result. Nothing may leave a closed state, so one resource serves all its moves. */
export async function tryMoves(state: State, business: Business, context: StepContext): Promise<void> {
  const basket = basketOf(state);
  const closed = /^(canceled|completed|ordered|unknown)/.test(state);
  const moves = OPERATION_NAMES.filter((name) => {
    const { resource, writes, path } = OPERATIONS[name];
    // Completing a ready checkout is the way to another state.
    const buys = name === 'complete_checkout' && (!business.mayOrder || state === 'ready checkout');
    return resource === basket && writes && path.includes(':id') && !buys;
  });
  const readOrder = async (id?: string): Promise<unknown> =>
    id &&
    at(capabilitiesIn((await context.assistant.discovery.agreement()).profile), CAPABILITY.order) &&
    business.ask({ operation: 'get_order', id });
  const subject = closed ? await reach(state, business, context) : undefined;
  for (const operation of casesOf(moves, context)) {
    const { id, orderId } = subject ?? (await reach(state, business, context));
    // A completed checkout is given another buyer. Any other update leaves the buyer out, and so has to remove them.
    const buyer = state === 'completed checkout' ? { email: 'someone-else@example.com' } : undefined;
    const update = operation.startsWith('update_') && {
      ...(basket === 'cart' && { id }),
      ...business.lines([2]),
      buyer,
    };
    await business.ask({ operation, id, body: update || undefined, deliberate: true });
    await business.ask({ operation: `get_${basket}`, id, deliberate: closed || state.startsWith('expired') });
    await readOrder(orderId);
  }
  const conversion = { cart_id: subject?.id, ...business.lines([3]) };
  for (const body of casesOf(/^(canceled|unknown) cart/.test(state) ? [conversion] : [], context))
    await business.ask({ operation: 'create_checkout', body, deliberate: true });
}

export const ucpMoves: StepKind = stepKind(
  {
    'ucp.moves': z
      .enum([...STATES, ...OTHER_STATES])
      .describe('Sends each operation to a checkout or cart in this state, and reads it afterwards'),
  },
  async (step, context) => ({ value: await tryMoves(step['ucp.moves'], await businessOf(context), context) }),
  ({ 'ucp.moves': state }) => [
    ...needsFor(`create_${basketOf(state)}`),
    ...(/^(completed|ordered)/.test(state) ? needsFor('complete_checkout') : []),
    ...(state.startsWith('expired') ? (['clock'] as const) : []),
  ],
);
