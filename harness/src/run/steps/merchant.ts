import { isSuccess } from '@seamline/protocols/http';
import { parseJson, stringAt } from '@seamline/protocols/json';
import * as z from 'zod';
import { callHook } from '../../assistant/hooks.ts';
import { answeredCalls } from '../../checks/readings/ucp/calls.ts';
import { statements } from '../../core/trace/facts.ts';
import { need } from '../../discovery/need.ts';
import { input, type StepKind, stepKind } from './step.ts';

export const merchantOrder: StepKind = stepKind(
  {
    'merchant.order': z
      .enum(['ship', 'deliver', 'refund'])
      .describe('The merchant acts on an order: ours, or yours by a hook'),
    id: z.string().optional().describe('The order; defaults to the last one'),
    with: input.optional().describe('{line_items: [{id, quantity}]}, for a part of the order'),
  },
  async (step, { testbed }) => {
    const id = step.id ?? statements(testbed.trace()).findLast(({ orderId }) => orderId)?.orderId;
    if (id === undefined) throw new Error('There is no order yet.');
    if (testbed.target?.checkout) {
      const read = answeredCalls(testbed.trace()).findLast(
        ({ operation, id: named }) => operation === 'get_order' && named === id,
      );
      const { body } = await callHook(testbed, step['merchant.order'], { order: read?.resource.value ?? { id } });
      return { value: parseJson(body) };
    }
    const { status, body } = await testbed.tap.send(
      { from: 'page', to: 'checkout', operation: 'back_office' },
      {
        method: 'POST',
        url: `${testbed.urls.checkout}/back-office/orders/${encodeURIComponent(id)}`,
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ ...step.with, action: step['merchant.order'] }),
      },
    );
    const value = parseJson(body);
    return { value, problem: isSuccess(status) ? undefined : (stringAt(value, 'content') ?? `HTTP ${status}`) };
  },
  (step) => [need('hook', step['merchant.order'])],
);
