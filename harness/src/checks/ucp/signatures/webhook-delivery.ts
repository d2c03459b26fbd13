import { at, stringAt } from '@seamline/protocols/json';
import { schemaOf } from '@seamline/protocols/ucp/model/schemas';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { webhookUrlOf } from '@seamline/protocols/ucp/webhook';
import { type Check, fail, holds, PASS, quoted, ucp, untested } from '../../../core/check/check.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { inside } from '../../../core/trace/message.ts';
import type { Exchange, Trace } from '../../../core/trace/trace.ts';
import { orders, type Snapshot } from '../../readings/business/orders.ts';
import { parts, texts } from '../../readings/business/parts.ts';
import { documentAt } from '../../readings/http/documents.ts';
import { type Answered, checkoutCalls, resourceIdOf } from '../../readings/ucp/calls.ts';
import { negotiationOf } from '../../readings/ucp/negotiation.ts';
import { eventOf, type Webhook, webhooks } from '../../readings/ucp/webhooks.ts';
import { conforms } from '../../schemas/conforms.ts';

const WEBHOOK = { operation: 'order_webhook' };

/** The spec sets no time for a delivery, so one is missed only when a day has passed without it. */
function isOverdue(since: Exchange, until: Exchange | undefined): boolean {
  return (until?.at ?? 0) - since.at >= 86_400_000;
}

/** Where an order keeps what has happened to it. */
const LOGS = [['adjustments'], ['fulfillment', 'events']];

export const webhookComplete: Check = {
  id: 'ucp/webhook-complete',
  level: 'error',
  rule: 'A webhook carries the whole order, with a Webhook-Id and a Webhook-Timestamp in Unix time.',
  source: ucp('order > Order Event Webhook'),
  advice: 'Send the order as get_order would answer it, and not what has changed.',
  *judge(trace) {
    for (const webhook of webhooks(trace).filter(({ january }) => !january)) {
      const timestamp = webhook.exchange.request.headers['webhook-timestamp'];
      yield holds(webhook.eventId, webhook, 'The webhook has no Webhook-Id.', { cause: 'id' });
      const message = `Webhook-Timestamp is ${quoted(timestamp)}, which is no Unix time.`;
      yield holds(/^\d+$/.test(timestamp ?? ''), webhook, message, { cause: 'timestamp' });
      const order = schemaOf('get_order', 'response', new Set([CAPABILITY.order]), releaseOf(webhook.value));
      if (order) yield* conforms(webhook, order, 'webhook');
    }
    for (const { order, earlierAlike } of orders(trace).filter(({ order }) => order.side === 'request')) {
      for (const log of earlierAlike ? LOGS : []) {
        const now = new Set(texts(order, ...log, 'id'));
        const lost = texts(earlierAlike, ...log, 'id').find((one) => !now.has(one));
        const message = `An earlier webhook had ${quoted(lost)} in ${log.join('.')}, and this one leaves it out.`;
        yield holds(!lost, inside(order, ...log), message, { cause: 'delta' });
      }
    }
  },
  faults: [
    {
      id: 'webhook-partial',
      summary: "The checkout's webhook leaves out the order's lines.",
      culprit: 'checkout',
      scenario: 'signatures/signed-purchase',
      rules: [{ on: WEBHOOK, request: [{ remove: '$.line_items' }] }],
    },
  ],
};

/** The answers that first name an order. One that was placed before the trace began may have been announced then. */
function orderings(trace: Trace): Answered[] {
  const open = new Set<string | undefined>();
  return checkoutCalls(trace).filter((call) => {
    const ordered = at(call.resource.value, 'order', 'id') !== undefined;
    if (!ordered) open.add(resourceIdOf(call));
    return ordered && (open.delete(resourceIdOf(call)) || /^(create|complete)_/.test(call.operation));
  });
}

/** Whether a webhook tells of what came after the order: by its date, or since a read of the order did not have it. */
function tellsOfLater(webhook: Webhook, placing: Exchange, snapshots: readonly Snapshot[] = []): boolean {
  const read = snapshots.find(({ order }) => order.exchange.end < webhook.exchange.start)?.order;
  return LOGS.some((log) =>
    parts(webhook, ...log).some(
      ({ value }) =>
        Date.parse(stringAt(value, 'occurred_at') ?? '') > placing.at + placing.durationMs ||
        (read && !texts(read, ...log, 'id').includes(stringAt(value, 'id') ?? '')),
    ),
  );
}

const NONE_CAME = "No webhook came before the run ended. It may come later, or not reach the assistant's address.";
/** A webhook that has waited in a queue may show the order as it is by then. */
const ONLY_LATER =
  'The first webhook came only after the order was shipped or adjusted. One is due as soon as the order is placed.';

export const orderAnnounced: Check = {
  id: 'ucp/order-announced',
  level: 'error',
  rule: 'A business sends a webhook for each new order to a platform that has asked for them.',
  source: ucp('order > Events > Guidelines'),
  advice:
    "As soon as it is placed, post the order to config.webhook_url of the order capability in the platform's profile.",
  *judge(trace) {
    const sent = grouped(webhooks(trace), ({ orderId }) => orderId);
    const shown = grouped(orders(trace), ({ order }) => stringAt(order.value, 'id'));
    for (const call of orderings(trace)) {
      const { exchange, resource, profileUrl = '' } = call;
      const id = stringAt(resource.value, 'order', 'id');
      const agreed = negotiationOf(trace, call)?.capabilities.has(CAPABILITY.order);
      if (id === undefined || !agreed || !webhookUrlOf(documentAt(trace, profileUrl, exchange.end))) continue;
      const message = `No webhook announced order ${quoted(id)} within a day.`;
      const hooks = sent.get(id) ?? [];
      if (hooks.some((one) => !tellsOfLater(one, exchange, shown.get(id)))) yield PASS;
      else if (isOverdue(exchange, hooks[0]?.exchange ?? trace.exchanges.at(-1)))
        yield fail(inside(resource, 'order'), message, { culprit: 'checkout' });
      else yield untested(hooks.length > 0 ? ONLY_LATER : NONE_CAME);
    }
  },
  faults: [
    {
      id: 'webhook-never-sent',
      summary: "The checkout overlooks the platform's webhook_url.",
      culprit: 'checkout',
      scenario: 'signatures/signed-purchase',
      rules: [{ on: { operation: 'platform_profile' }, response: [{ remove: '$..webhook_url' }] }],
    },
  ],
};

export const webhookRetried: Check = {
  id: 'ucp/webhook-retried',
  level: 'error',
  rule: 'A webhook that gets no answer, a 429 or a 5xx is sent again. To send only a later event of its order warns.',
  source: ucp('order > Events > Guidelines'),
  advice: 'Queue each event, and repeat it with growing pauses until a 2xx comes.',
  *judge(trace) {
    const sent = webhooks(trace).filter(({ fromBusiness }) => fromBusiness !== false);
    const ofOrder = new Map(sent.map((one) => [one.orderId, one]));
    const ofBody = grouped(sent, ({ exchange }) => exchange.request.body);
    // Every sender gives up at some point, so only the first failure of an event has to be followed up.
    for (const [webhook, retry] of grouped(sent, eventOf).values()) {
      const status = webhook?.exchange.response?.status ?? 500;
      if (!webhook || (status < 500 && status !== 429)) continue;
      const { exchange, orderId } = webhook;
      // A sender may give each try an id of its own.
      if (retry || ofBody.get(exchange.request.body)?.[1]) yield PASS;
      else if (isOverdue(exchange, trace.exchanges.at(-1)))
        yield fail(webhook, `The webhook for order ${quoted(orderId)} failed, and was not sent again within a day.`, {
          level: ofOrder.get(orderId) === webhook ? 'error' : 'warning',
        });
      else
        yield untested(
          'A webhook was not acknowledged, and the run ended too soon to show whether the business sends it again.',
        );
    }
  },
  faults: [
    {
      id: 'webhook-not-retried',
      summary: 'The checkout takes a 503 for an acknowledgement.',
      culprit: 'checkout',
      scenario: 'signatures/webhook-retried',
      rules: [{ on: WEBHOOK, response: [{ status: 204 }] }],
    },
  ],
};
