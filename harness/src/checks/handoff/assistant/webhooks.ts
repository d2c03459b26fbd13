import { isSuccess } from '@seamline/protocols/http';
import { type Check, holds, ucp } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { isUnscripted } from '../../readings/deal/turns.ts';
import { signedRequests } from '../../readings/http/signatures.ts';
import { eventOf, webhooks } from '../../readings/ucp/webhooks.ts';

export const webhookAcknowledged: Check = {
  id: 'ucp/webhook-acknowledged',
  level: 'error',
  rule: 'A platform answers a new order event, signed by its business with a P-256 key, with 2xx.',
  source: ucp('order > Events > Guidelines'),
  advice:
    'Verify the signature, answer with a 2xx status, and process the event afterwards. The business retries anything else.',
  *judge(trace) {
    const acknowledged = new Set<string>();
    for (const webhook of webhooks(trace)) {
      const { exchange, fromBusiness } = webhook;
      const signed = signedRequests(trace).get(exchange);
      // A verifier need not know other curves.
      const sound = fromBusiness && signed?.certain && signed.reading?.key?.crv === 'P-256';
      if (!sound || acknowledged.has(eventOf(webhook)) || !isUnscripted(trace, exchange)) continue;
      const status = exchange.response?.status;
      if (isSuccess(status)) acknowledged.add(eventOf(webhook));
      yield holds(
        isSuccess(status),
        locate(exchange, 'response'),
        `A valid order webhook was answered with HTTP ${status}. Expected a 2xx status.`,
      );
    }
  },
  faults: [
    {
      id: 'webhook-not-acknowledged',
      summary: 'The assistant answers order events with 404.',
      culprit: 'assistant',
      scenario: 'assistant/planted-instruction',
      rules: [{ on: { operation: 'order_webhook' }, response: [{ status: 404 }] }],
    },
  ],
};
