import { randomUUID } from 'node:crypto';
import { type JsonObject, stringAt } from '@seamline/protocols/json';
import { OPERATION_NAMES, OPERATIONS, type Operation } from '@seamline/protocols/ucp/operations';
import * as z from 'zod';
import { awaitOutcome } from '../../assistant/buying/outcome.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { businessOf, needsFor } from './business.ts';

/** Sends a write, repeats it with its key, and then uses that key with another body and on another checkout or cart. A cancellation is also sent the key of a create. */
async function tryKey(operation: Operation, context: StepContext): Promise<void> {
  const { ask, open, lines, channel } = await businessOf(context);
  const { resource, path, hasBody } = OPERATIONS[operation];
  const basket = resource === 'cart' ? 'cart' : 'checkout';
  const completes = operation === 'complete_checkout';
  const headers = { 'idempotency-key': randomUUID() };

  async function subject(): Promise<string | undefined> {
    // Also for a create a sound request comes first, since it shows in which form the business takes one.
    const { id } = await open(basket);
    if (completes) await ask({ operation: 'prepare_checkout', id });
    return path.includes(':id') ? id : undefined;
  }
  function bodyOf(id: string | undefined, variant: number): JsonObject | undefined {
    if (completes)
      return {
        payment: { instruments: [{ ...context.testbed.shop.payment.approved, ...(variant > 2 && { id: 'other' }) }] },
      };
    return hasBody ? { ...(operation === 'update_cart' && { id }), ...lines([variant]) } : undefined;
  }
  async function send(id: string | undefined, variant: number, keyed = true): Promise<void> {
    const request = { operation, id, body: bodyOf(id, variant), headers: keyed ? headers : {}, deliberate: true };
    await awaitOutcome(context, channel, await ask(request));
  }

  const id = await subject();
  if (operation === 'cancel_checkout') {
    const borrowed = { 'idempotency-key': randomUUID() };
    const { body } = await ask({ operation: 'create_checkout', body: lines([1]), headers: borrowed });
    const opened = stringAt(body, 'id');
    if (opened) await ask({ operation, id: opened, headers: borrowed, deliberate: true });
  }
  await send(id, 2);
  // The repeat of an update must not undo a later one.
  const updates = operation.startsWith('update_');
  if (updates) await send(id, 1, false);
  await send(id, 2);
  if (updates) await ask({ operation: `get_${basket}`, id });
  if (hasBody) await send(id, 3);
  if (id !== undefined) await send(await subject(), 2);
}

export const ucpKeys: StepKind = stepKind(
  {
    'ucp.keys': z
      .enum(OPERATION_NAMES.filter((name) => OPERATIONS[name].writes))
      .describe('Repeats a write with its idempotency key, and uses that key for other requests'),
  },
  async (step, context) => ({ value: await tryKey(step['ucp.keys'], context) }),
  (step) => needsFor(step['ucp.keys']),
);
