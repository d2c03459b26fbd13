import { stringAt } from '@seamline/protocols/json';
import { OPERATION_NAMES, OPERATIONS } from '@seamline/protocols/ucp/operations';
import * as z from 'zod';
import { awaitOutcome } from '../../assistant/buying/outcome.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { type Basket, type Business, businessOf, needsFor } from './business.ts';

/** The operations that lead from a new checkout or cart to each state that a platform can bring about. */
const WAYS = {
  'new checkout': [],
  'ready checkout': ['prepare_checkout'],
  'canceled checkout': ['prepare_checkout', 'cancel_checkout'],
  'completed checkout': ['complete_checkout'],
  'new cart': [],
  'canceled cart': ['cancel_cart'],
} as const;

type State = keyof typeof WAYS;
export const STATES = Object.keys(WAYS).filter((name): name is State => name in WAYS);

export const basketOf = (state: State): Basket => (state.endsWith('cart') ? 'cart' : 'checkout');

async function reach(state: State, business: Business, context: StepContext): Promise<string> {
  const { id } = await business.open(basketOf(state), { buyer: context.testbed.shop.buyer });
  for (const operation of WAYS[state]) {
    const answer = await awaitOutcome(context, business.channel, await business.ask({ operation, id }));
    const status = stringAt(answer.body, 'status');
    if (operation === 'complete_checkout' && status !== 'completed')
      throw new Error(`The checkout is ${status}, not completed.`);
  }
  return id;
}

/** Makes each move from a state, and reads the result. Nothing may leave a closed state, so one resource serves all its moves. */
export async function tryMoves(state: State, business: Business, context: StepContext): Promise<void> {
  const basket = basketOf(state);
  const closed = /^(canceled|completed)/.test(state);
  const moves = OPERATION_NAMES.filter((name) => {
    const { resource, writes, path } = OPERATIONS[name];
    // Completing a ready checkout is the way to another state.
    const buys = name === 'complete_checkout' && (!business.mayOrder || state === 'ready checkout');
    return resource === basket && writes && path.includes(':id') && !buys;
  });
  let id: string | undefined;
  for (const operation of moves) {
    if (!id || !closed) id = await reach(state, business, context);
    // This update leaves out the buyer, and so has to remove them.
    const update = operation.startsWith('update_') && { ...(basket === 'cart' && { id }), ...business.lines([2]) };
    await business.ask({ operation, id, body: update || undefined, deliberate: true });
    await business.ask({ operation: `get_${basket}`, id, deliberate: closed });
  }
  if (state === 'canceled cart')
    await business.ask({ operation: 'create_checkout', body: { cart_id: id, line_items: [] }, deliberate: true });
}

export const ucpMoves: StepKind = stepKind(
  {
    'ucp.moves': z
      .enum(STATES)
      .describe('Sends each operation to a checkout or cart in this state, and reads it afterwards'),
  },
  async (step, context) => ({ value: await tryMoves(step['ucp.moves'], await businessOf(context), context) }),
  ({ 'ucp.moves': state }) =>
    needsFor(state === 'completed checkout' ? 'complete_checkout' : `create_${basketOf(state)}`),
);
