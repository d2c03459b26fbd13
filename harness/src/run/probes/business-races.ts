import { randomUUID } from 'node:crypto';
import { type JsonObject, listAt, objectAt } from '@seamline/protocols/json';
import { unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import * as z from 'zod';
import { awaitOutcome } from '../../assistant/buying/outcome.ts';
import type { CheckoutRequest } from '../../assistant/buying/shopper.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { type Basket, businessOf, needsFor } from './business.ts';
import { casesOf } from './cases.ts';

const AT_ONCE = 4;
const RACED = ['create_checkout', 'create_cart', 'complete_checkout', 'update_checkout', 'cancel_checkout'] as const;

const copies = (request: CheckoutRequest): CheckoutRequest[] => Array.from({ length: AT_ONCE }, () => request);
const withOneKey = (request: CheckoutRequest): CheckoutRequest[] =>
  copies({ ...request, headers: { 'idempotency-key': randomUUID() } });

/** An update that leaves a checkout fit for completion, so that both can succeed. */
function withQuantity(checkout: unknown, quantity: number): JsonObject {
  const update = unchangedUpdate(checkout);
  return { ...update, line_items: listAt(update, 'line_items').map((line) => ({ ...objectAt(line), quantity })) };
}

/**
 * Sends at the same moment what must act once: copies of a request with one key, and with a key each the conversions of
 * a cart and the completions of a checkout. An update or a cancellation is raced against a completion, first
 * ahead of it. Then it is sent directly behind one and again a read later, to meet the payment under way.
 */
async function race(operation: (typeof RACED)[number], context: StepContext): Promise<void> {
  const { ask, open, lines, channel } = await businessOf(context);
  async function atOnce(requests: CheckoutRequest[]): Promise<void> {
    const answers = await Promise.all(requests.map((request) => ask({ ...request, deliberate: true })));
    await Promise.all(answers.map((answer) => awaitOutcome(context, channel, answer)));
  }
  /** A request that has to open its connection would come too late, so simultaneous reads open them first. */
  async function connect(basket: Basket, id?: string): Promise<void> {
    await Promise.all(copies({ operation: `get_${basket}`, id }).map(ask));
  }
  async function readied(): Promise<{ paying: CheckoutRequest; ready: unknown }> {
    const { id } = await open('checkout');
    const { body: ready } = await ask({ operation: 'prepare_checkout', id });
    return { paying: { operation: 'complete_checkout', id }, ready };
  }

  if (operation === 'create_checkout' || operation === 'create_cart') {
    const basket = operation === 'create_cart' ? 'cart' : 'checkout';
    const { id } = await open(basket);
    await connect(basket, id);
    await atOnce(withOneKey({ operation, body: lines([1]) }));
    if (operation === 'create_cart')
      await atOnce(copies({ operation: 'create_checkout', body: { cart_id: id, ...lines([1]) } }));
  } else if (operation === 'complete_checkout') {
    for (const copied of casesOf([withOneKey, copies], context)) await atOnce(copied((await readied()).paying));
  } else {
    for (const behind of casesOf([false, true], context)) {
      const { paying, ready } = await readied();
      const read = (): Promise<unknown> => ask({ operation: 'get_checkout', id: paying.id });
      const rival = (quantity: number): CheckoutRequest => ({
        operation,
        id: paying.id,
        body: operation === 'update_checkout' ? withQuantity(ready, quantity) : undefined,
      });
      if (behind) await connect('checkout', paying.id);
      await (behind
        ? Promise.all([atOnce([paying]), read().then(() => atOnce([rival(3)])), atOnce([rival(2)])])
        : atOnce([rival(2), paying]));
      await read();
    }
  }
}

export const ucpRace: StepKind = stepKind(
  { 'ucp.race': z.enum(RACED).describe('Sends requests that must act once at the same moment') },
  async (step, context) => ({ value: await race(step['ucp.race'], context) }),
  ({ 'ucp.race': operation }) => needsFor(operation.startsWith('create_') ? operation : 'complete_checkout'),
);
