import { isSuccess } from '@seamline/protocols/http';
import { parseJson, stringAt } from '@seamline/protocols/json';
import * as z from 'zod';
import { statements } from '../../trace/facts.ts';
import { input, type StepKind, stepKind } from '../step.ts';

export const merchantOrder: StepKind = stepKind(
  {
    'merchant.order': z.enum(['ship', 'deliver', 'refund']).describe('Our own merchant acts on an order'),
    id: z.string().optional().describe('The order; defaults to the last one'),
    with: input.optional().describe('{line_items: [{id, quantity}]}, for a part of the order'),
  },
  async (step, { testbed }) => {
    const id = step.id ?? statements(testbed.trace()).findLast(({ orderId }) => orderId)?.orderId;
    if (id === undefined) throw new Error('There is no order yet.');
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
    return { value, setback: isSuccess(status) ? undefined : (stringAt(value, 'content') ?? `HTTP ${status}`) };
  },
);
