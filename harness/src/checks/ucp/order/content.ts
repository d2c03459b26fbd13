import { at, numberAt, stringAt } from '@seamline/protocols/json';
import { type Check, holds, OWN_RULE, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { orders, placings } from '../../readings/business/orders.ts';
import { parts, sumOf, textAt, texts, totalsOf } from '../../readings/business/parts.ts';

function statusFor(total: number, fulfilled: number): string {
  if (total === 0) return 'removed';
  if (fulfilled === total) return 'fulfilled';
  return fulfilled > 0 ? 'partial' : 'processing';
}

const lineStatus: Check = {
  id: 'ucp/line-status-follows-quantity',
  level: 'error',
  rule: "The status of an order's line follows from its total and fulfilled quantities.",
  source: ucp('order > Order Line Item'),
  advice:
    'Derive it: removed at a total of 0, fulfilled when all are, partial when some are, and otherwise processing.',
  judge: onEach(orders, ({ order }) =>
    parts(order, 'line_items').map((line) => {
      const [total, fulfilled] = ['total', 'fulfilled'].map((count) => numberAt(line.value, 'quantity', count));
      if (total === undefined || fulfilled === undefined) return undefined;
      const [status, expected] = [inside(line, 'status'), statusFor(total, fulfilled)];
      return holds(
        status.value === expected,
        status,
        `A line with ${fulfilled} of ${total} fulfilled has the status ${quoted(status.value)}. Expected "${expected}".`,
      );
    }),
  ),
  faults: [
    faultIn('ucp/order', 'line-fulfilled-early', 'The business calls a line fulfilled before anything has shipped.', {
      on: { operation: 'get_order' },
      response: [{ set: '$.line_items[*].status', to: 'fulfilled' }],
    }),
  ],
};

const namesCheckout: Check = {
  id: 'ucp/order-names-its-checkout',
  level: 'error',
  rule: "An order's checkout_id is the checkout that placed it.",
  source: OWN_RULE,
  advice: 'Platforms match orders to purchases by this id. Store the one that you gave them, not an internal one.',
  judge: onEach(orders, ({ order }, trace) => {
    const [named, placing] = [
      inside(order, 'checkout_id'),
      at(placings(trace).get(textAt(order.value, 'id'))?.resource.value, 'id'),
    ];
    return (
      !!placing &&
      holds(
        named.value === placing,
        named,
        `The order was placed by the checkout ${quoted(placing)}, and its checkout_id is ${quoted(named.value)}.`,
      )
    );
  }),
  faults: [
    faultIn('ucp/order', 'order-of-other-checkout', "The business puts an internal id into an order's checkout_id.", {
      on: { operation: 'get_order' },
      response: [{ set: '$.checkout_id', to: 'session-17' }],
    }),
  ],
};

const referencesResolve: Check = {
  id: 'ucp/order-ids-resolve',
  level: 'warning',
  rule: 'Expectations, events and adjustments refer to lines of their order.',
  source: OWN_RULE,
  advice: 'Use the id of the line, not that of the item.',
  judge: onEach(orders, ({ order }) => {
    const lines = new Set(texts(order, 'line_items', 'id'));
    const holders = [
      ...parts(order, 'fulfillment', 'expectations'),
      ...parts(order, 'fulfillment', 'events'),
      ...parts(order, 'adjustments'),
    ];
    return holders
      .flatMap((holder) => parts(holder, 'line_items', 'id'))
      .map((id) =>
        holds(lines.has(textAt(id.value)), id, `The order has no line ${quoted(id.value)}.`, {
          grounds: [inside(order, 'line_items')],
        }),
      );
  }),
  faults: [
    faultIn(
      'ucp/order',
      'parcel-names-items',
      'The business lists the ids of items in a parcel, where those of lines belong.',
      {
        on: { operation: 'get_order' },
        response: [{ set: '$.fulfillment.expectations[*].line_items[*].id', to: 'matcha-whisk' }],
      },
    ),
  ],
};

const refundsNegative: Check = {
  id: 'ucp/refunds-negative',
  level: 'error',
  rule: 'A refund or credit has a total below zero, and a return negative quantities.',
  source: ucp('order > Adjustments'),
  advice: 'Give a refund or a return negative amounts and quantities. A positive one reads as a further charge.',
  judge: onEach(orders, ({ order }) => {
    const adjustments = parts(order, 'adjustments');
    const wrong = adjustments.find((one) => {
      const type = stringAt(one.value, 'type') ?? '';
      if (type === 'return')
        return parts(one, 'line_items', 'quantity').some(({ value }) => (numberAt(value) ?? 0) > 0);
      return ['refund', 'credit'].includes(type) && totalsOf(one, 'total').some((total) => sumOf([total]) > 0);
    });
    return holds(
      !wrong,
      wrong ?? order,
      `An adjustment of type ${quoted(at(wrong?.value, 'type'))} has a positive amount or quantity. Expected a negative one.`,
    );
  }),
  faults: [
    faultIn('ucp/order', 'refund-positive', 'The business states a refund as a positive amount.', {
      on: { operation: 'get_order' },
      response: [
        {
          merge: '$',
          with: {
            adjustments: [
              {
                id: 'adj_1',
                type: 'refund',
                occurred_at: '2026-05-01T12:00:00Z',
                status: 'completed',
                totals: [{ type: 'total', amount: 500 }],
              },
            ],
          },
        },
      ],
    }),
  ],
};

const keepsLines: Check = {
  id: 'ucp/order-keeps-its-lines',
  level: 'error',
  rule: 'An order keeps every line that it ever had, from those of its checkout on.',
  source: ucp('order > Key Concepts'),
  advice: 'Set the total quantity of a line to 0 and its status to removed, rather than delete it.',
  judge: onEach(orders, ({ order, earlier }, trace) => {
    const checkout = placings(trace).get(textAt(order.value, 'id'))?.resource;
    const kept = (from: Located | undefined, what: string, ...members: string[]): Verdict[] => {
      const now = new Set(texts(order, 'line_items', ...members));
      return texts(from, 'line_items', ...members).map((id) =>
        holds(now.has(id), inside(order, 'line_items'), `The ${what} ${quoted(id)} is gone from the order.`),
      );
    };
    // An order may give its lines ids of its own.
    return [kept(earlier, 'line', 'id'), kept(checkout, "checkout's item", 'item', 'id')];
  }),
  faults: [
    faultIn('ucp/order', 'order-line-replaced', 'The business replaces a line of an order with a new one.', {
      on: { operation: 'get_order', nth: 2 },
      response: [{ set: '$..line_items[*].id', to: 'li_new' }],
    }),
  ],
};

const eventsAppended: Check = {
  id: 'ucp/order-events-only-added',
  level: 'warning',
  rule: 'A fulfillment event stays on its order, with its type and time. The spec says so without a MUST, so this only warns.',
  source: ucp('order > Fulfillment Events'),
  advice: 'Add an event for each step, and send them all each time.',
  judge: onEach(orders, ({ order, earlierAlike: earlier }) => {
    const gist = ({ value }: { value: unknown }): string =>
      ['id', 'type', 'occurred_at'].map((member) => textAt(value, member)).join();
    const now = new Set(parts(order, 'fulfillment', 'events').map(gist));
    const lost = earlier && parts(earlier, 'fulfillment', 'events').find((event) => !now.has(gist(event)));
    return (
      earlier &&
      holds(
        !lost,
        inside(order, 'fulfillment', 'events'),
        `The event ${quoted(at(lost?.value, 'id'))} was changed or removed.`,
      )
    );
  }),
  faults: [
    faultIn('ucp/order', 'order-event-removed', 'The business removes an event that it had reported.', {
      on: { operation: 'get_order', nth: 1 },
      response: [
        {
          set: '$.fulfillment.events',
          to: [{ id: 'evt_1', type: 'processing', occurred_at: '2026-05-01T12:00:00Z', line_items: [] }],
        },
      ],
    }),
  ],
};

export const CONTENT_CHECKS: readonly Check[] = [
  lineStatus,
  namesCheckout,
  referencesResolve,
  refundsNegative,
  keepsLines,
  eventsAppended,
];
