import * as z from 'zod';
import { webhooks } from '../../checks/readings/ucp/webhooks.ts';
import { until } from '../../core/deadline.ts';
import { arrived } from '../../core/trace/trace.ts';
import type { Timing, Traffic } from '../../testbed/parts.ts';
import { type StepKind, stepKind } from './step.ts';

/** Many businesses pause for minutes before they try again, so a retry is not waited for as long as an answer. */
const RETRY_WAIT_MS = 1000;

/** Someone else's business delivers in its own time. */
async function firstWebhook({ trace, timeoutMs }: Traffic & Timing): Promise<void> {
  await until(() => webhooks(trace()).length > 0, timeoutMs);
  if (webhooks(trace()).length === 0) return;
  await until(() => webhooks(trace()).some(({ exchange }) => arrived(exchange)), Math.min(timeoutMs, RETRY_WAIT_MS));
}

export const assistantReceived: StepKind = stepKind(
  {
    'assistant.received': z
      .literal('orders')
      .describe('The order webhooks that the assistant has accepted. The result is {count, orders}, oldest first'),
  },
  async (_, { testbed }) => {
    if (testbed.target?.checkout) await firstWebhook(testbed);
    const orders = [...testbed.platform.inbox.events.rvalues()];
    return { value: { count: orders.length, orders } };
  },
  () => ['callback'],
);
