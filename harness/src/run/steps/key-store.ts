import * as z from 'zod';
import { callHook } from '../../assistant/hooks.ts';
import { ucpCalls } from '../../checks/readings/ucp/calls.ts';
import { need } from '../../discovery/need.ts';
import { type StepKind, stepKind } from './step.ts';

/** An hour short of the day for which a key has to be kept. */
const AGE_HOURS = 23;

export const merchantStore: StepKind = stepKind(
  {
    'merchant.store': z
      .enum(['age', 'outage'])
      .describe('Makes the last idempotency key 23 hours old, or repeats its request while the store of keys is down'),
  },
  async ({ 'merchant.store': event }, { testbed }) => {
    const last = ucpCalls(testbed.trace()).findLast(({ idempotencyKey }) => idempotencyKey);
    if (!last) throw new Error('No request has had an idempotency key yet.');
    const foreign = testbed.target?.checkout;
    if (event === 'age') {
      if (foreign) await callHook(testbed, 'ageKey', { key: { value: last.idempotencyKey, hours: AGE_HOURS } });
      else testbed.advanceClock(AGE_HOURS * 3_600_000);
      return { value: {} };
    }
    try {
      // Our own business keeps its keys in memory, where they cannot fail.
      if (foreign) await callHook(testbed, 'storeDown');
      const { status } = await testbed.tap.send({ from: 'assistant', to: 'checkout' }, last.exchange.request);
      return { value: { status } };
    } finally {
      if (foreign) await callHook(testbed, 'storeUp');
    }
  },
  (step) =>
    step['merchant.store'] === 'age' ? [need('hook', 'ageKey')] : [need('hook', 'storeDown'), need('hook', 'storeUp')],
);
