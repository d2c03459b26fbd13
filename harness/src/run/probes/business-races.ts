import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { awaitOutcome } from '../../assistant/buying/outcome.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { businessOf, needsFor } from './business.ts';

const AT_ONCE = 4;
const RACED = ['create_checkout', 'create_cart', 'complete_checkout'] as const;

/** Sends the same request several times at once with one key. A completion is raced with a key each too. */
async function race(operation: (typeof RACED)[number], context: StepContext): Promise<void> {
  const { ask, open, lines, channel } = await businessOf(context);
  const completes = operation === 'complete_checkout';
  for (const key of completes ? [randomUUID(), undefined] : [randomUUID()]) {
    const { id } = await open(operation === 'create_cart' ? 'cart' : 'checkout');
    if (completes) await ask({ operation: 'prepare_checkout', id });
    const request = { operation, ...(completes ? { id } : { body: lines([1]) }), deliberate: true };
    const answers = await Promise.all(
      Array.from({ length: AT_ONCE }, () => ask({ ...request, headers: key ? { 'idempotency-key': key } : {} })),
    );
    if (completes) await Promise.all(answers.map((answer) => awaitOutcome(context, channel, answer)));
  }
}

export const ucpRace: StepKind = stepKind(
  { 'ucp.race': z.enum(RACED).describe('Sends a request that must act once four times at the same moment') },
  async (step, context) => ({ value: await race(step['ucp.race'], context) }),
  (step) => needsFor(step['ucp.race']),
);
