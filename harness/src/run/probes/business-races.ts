import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { awaitOutcome } from '../../assistant/buying/outcome.ts';
import type { CheckoutRequest } from '../../assistant/buying/shopper.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { businessOf, needsFor } from './business.ts';
import { casesOf } from './cases.ts';

const AT_ONCE = 4;
const RACED = ['create_checkout', 'create_cart', 'complete_checkout', 'update_checkout', 'cancel_checkout'] as const;

const copies = (request: CheckoutRequest): CheckoutRequest[] => Array.from({ length: AT_ONCE }, () => request);
const withOneKey = (request: CheckoutRequest): CheckoutRequest[] =>
  copies({ ...request, headers: { 'idempotency-key': randomUUID() } });

/**
 * Sends at the same moment what must act once: copies of a request with one key, and with a key each the conversions of
 * a cart and the completions of a checkout. An update or a cancellation is raced against a completion.
 */
async function race(operation: (typeof RACED)[number], context: StepContext): Promise<void> {
  const { ask, open, lines, channel } = await businessOf(context);
  async function atOnce(requests: CheckoutRequest[]): Promise<void> {
    const answers = await Promise.all(requests.map((request) => ask({ ...request, deliberate: true })));
    await Promise.all(answers.map((answer) => awaitOutcome(context, channel, answer)));
  }
  async function completion(): Promise<CheckoutRequest> {
    const { id } = await open('checkout');
    await ask({ operation: 'prepare_checkout', id });
    return { operation: 'complete_checkout', id };
  }

  if (operation === 'create_checkout' || operation === 'create_cart') {
    const { id } = await open(operation === 'create_cart' ? 'cart' : 'checkout');
    await atOnce(withOneKey({ operation, body: lines([1]) }));
    if (operation === 'create_cart')
      await atOnce(copies({ operation: 'create_checkout', body: { cart_id: id, ...lines([1]) } }));
  } else if (operation === 'complete_checkout') {
    for (const copied of casesOf([withOneKey, copies], context)) await atOnce(copied(await completion()));
  } else {
    const { id } = await completion();
    const body = operation === 'update_checkout' ? lines([2]) : undefined;
    await atOnce([
      { operation, id, body },
      { operation: 'complete_checkout', id },
    ]);
    await ask({ operation: 'get_checkout', id });
  }
}

export const ucpRace: StepKind = stepKind(
  { 'ucp.race': z.enum(RACED).describe('Sends requests that must act once at the same moment') },
  async (step, context) => ({ value: await race(step['ucp.race'], context) }),
  ({ 'ucp.race': operation }) => needsFor(operation.startsWith('create_') ? operation : 'complete_checkout'),
);
