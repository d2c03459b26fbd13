import { isDeepStrictEqual } from 'node:util';
import { at, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { amountIn, sum } from '@seamline/protocols/ucp/amounts';
import { explanationIn } from '@seamline/protocols/ucp/errors';
import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import type { Check } from '../../../core/check/check.ts';
import { holds, OWN_RULE, quoted } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import type { BusinessCall } from '../../readings/business/calls.ts';
import { admittedCalls, answersTo, callsOf } from '../../readings/business/calls.ts';
import { isClosed, messagesOf, parts, statusOf, texts } from '../../readings/business/parts.ts';
import { isAccepted } from '../../readings/business/sound.ts';
import { resourceIdOf } from '../../readings/ucp/calls.ts';

/** What the faults pay with in the buyer's place. */
const APPROVED_CARD = {
  id: 'card_4242',
  handler_id: 'mockpay',
  type: 'card',
  selected: true,
  credential: { type: 'token', token: 'mockpay_approve' },
};

function credentialsIn({ request }: BusinessCall): unknown[] {
  const instruments = request ? [...parts(request, 'payment', 'instruments'), ...parts(request, 'payment_data')] : [];
  return instruments.flatMap(({ value }) => at(value, 'credential') ?? []);
}

/** Each completion that was accepted, or refused, with the credentials that its checkout had been given by then. */
const completions = view((trace: Trace) => {
  const given = new Map<string | undefined, unknown[]>();
  const completed = new Set(
    answersTo('checkout')(trace).flatMap(({ id, resource }) => (statusOf(resource) === 'completed' ? [id] : [])),
  );
  return admittedCalls(trace).flatMap((call) => {
    const id = resourceIdOf(call);
    given.set(id, [...(given.get(id) ?? []), ...credentialsIn(call)]);
    if (call.operation !== 'complete_checkout' || call.firstUse || (call.before && isClosed(call.before.resource)))
      return [];
    // A completion that takes its time may still fail.
    const ordered = isAccepted(call) && statusOf(call.answer) !== 'requires_escalation' && completed.has(id);
    const slow = statusOf(call.answer) === IN_PROGRESS;
    const later =
      slow &&
      admittedCalls(trace).some(
        (one) => one.operation === call.operation && one.id === id && one.exchange.start > call.exchange.end,
      );
    return later ? [] : { ...call, ordered, earlier: given.get(id) ?? [] };
  });
});

const declinedNotPaid: Check = {
  id: 'ucp/declined-card-places-no-order',
  level: 'error',
  rule: 'A completion with the card that the config calls declined places no order.',
  source: OWN_RULE,
  advice:
    "Wait for the payment's result before you place the order. If this card is approved, correct shop.payment.declined.",
  judge: onEachSince(EVERY_RELEASE, completions, (call, { declinedCard }) => {
    const declined = at(declinedCard, 'credential');
    const sent = credentialsIn(call);
    const message = 'complete_checkout was sent shop.payment.declined, and placed an order. Expected payment_failed.';
    return (
      sent.length > 0 &&
      sent.every((one) => isDeepStrictEqual(one, declined)) &&
      holds(!call.ordered, inside(call.answer, 'status'), message)
    );
  }),
  faults: [
    faultIn(
      'ucp/declined-payment',
      'declined-card-charged',
      'The business places the order although the card was declined.',
      {
        on: { operation: 'complete_checkout' },
        request: [{ set: '$.payment.instruments[0].credential', to: APPROVED_CARD.credential }],
      },
    ),
  ],
};

const unpaidNotOrdered: Check = {
  id: 'ucp/no-order-without-instrument',
  level: 'error',
  rule: "A guest's checkout that was never given a credential is not completed, if the approved card needs one.",
  source: OWN_RULE,
  advice: 'Answer payment_failed unless an instrument was charged.',
  judge: onEachSince(EVERY_RELEASE, completions, (call, { approvedCard }) => {
    const { earlier, exchange, before, request } = call;
    // A buyer who has signed in may have a card on file, and a gift may cost nothing.
    const owes = (amountIn(before?.resource.value) ?? 0) > 0 && !exchange.request.headers.authorization;
    const message = `complete_checkout was sent ${quoted(request?.value)}, with no credential, and placed an order. Expected payment_failed.`;
    return (
      exchange.deliberate &&
      owes &&
      earlier.length === 0 &&
      at(approvedCard, 'credential') !== undefined &&
      holds(!call.ordered, inside(call.answer, 'status'), message)
    );
  }),
  faults: [
    faultIn(
      'ucp/generated/completion-inputs',
      'order-without-payment',
      'The business completes a checkout without an instrument.',
      {
        on: { operation: 'complete_checkout', has: '$[?length(@.instruments) == 0]' },
        request: [{ set: '$.payment.instruments', to: [APPROVED_CARD] }],
      },
    ),
  ],
};

const unavailableNotSold: Check = {
  id: 'ucp/unavailable-item-not-sold',
  level: 'error',
  rule: 'A checkout that holds a sold-out or unknown item is never ready, and never completed.',
  source: OWN_RULE,
  advice:
    'Check every line against the stock, on each create and update, from a cart too, and again at completion. If the item is for sale, correct shop.outOfStockItem.',
  judge: onEachSince(EVERY_RELEASE, answersTo('checkout'), ({ resource, operation }, { notForSale = [] }) =>
    parts(resource, 'line_items', 'item', 'id').map(({ value: id }) => {
      const status = statusOf(resource) ?? '';
      const message = `The checkout holds ${quoted(id)}, which is not for sale, and after ${operation} it is ${status}.`;
      return (
        notForSale.includes(String(id)) &&
        holds(!/^(ready|complete)/.test(status), inside(resource, 'status'), message, { cause: String(id) })
      );
    }),
  ),
  faults: [
    faultIn(
      'ucp/generated/sold-out-item',
      'sold-out-item-ready',
      'The business calls a checkout ready that holds a sold-out item.',
      {
        on: { operation: 'update_checkout', answerHas: '$..selected_option_id', nth: 1 },
        response: [{ merge: '$', with: { status: 'ready_for_complete', messages: [] } }],
      },
    ),
  ],
};

/** How many of its one item a request asks for. */
function wanted({ request }: BusinessCall): { item: unknown; quantity: number; lines: number } | undefined {
  const lines = listAt(request?.value, 'line_items');
  const [item, other] = new Set(lines.map((line) => at(line, 'item', 'id')));
  const quantity = sum(lines.map((line) => numberAt(line, 'quantity') ?? Number.NaN));
  return item === undefined || other !== undefined ? undefined : { item, quantity, lines: lines.length };
}

/** A refusal without UCP's code counts too if it speaks of stock. Any other may be about a limit on one line. */
function lacksStock({ answer, resource }: BusinessCall): boolean {
  const codes = [...texts(answer, 'messages', 'code'), stringAt(answer.value, 'code')];
  return codes.includes('out_of_stock') || (!resource && /\bstock\b/i.test(explanationIn(answer.value) ?? ''));
}

const limitHolds: Check = {
  id: 'ucp/stock-counted-over-lines',
  level: 'error',
  rule: 'A quantity that was refused for lack of stock is refused on several lines too.',
  source: OWN_RULE,
  advice: 'Add up the lines of each item before you compare with the stock.',
  judge: onEachSince(EVERY_RELEASE, callsOf('create_checkout'), (call, trace) => {
    const asked = wanted(call);
    if (!asked || asked.lines < 2) return undefined;
    const refused = callsOf('create_checkout')(trace).find((one) => {
      const earlier = wanted(one);
      return (
        one.exchange.end < call.exchange.start &&
        lacksStock(one) &&
        earlier !== undefined &&
        earlier.item === asked.item &&
        earlier.quantity <= asked.quantity
      );
    });
    const held = sum(listAt(call.resource?.value, 'line_items').map((line) => numberAt(line, 'quantity') ?? 0));
    const objects =
      call.resource &&
      messagesOf(call.resource, 'error').some(({ value }) => stringAt(value, 'path')?.includes('line_items') ?? true);
    const message = `${asked.quantity} of ${quoted(asked.item)} were out of stock on one line, and were accepted on ${asked.lines}.`;
    return (
      refused && holds(held < asked.quantity || objects || lacksStock(call), inside(call.answer, 'messages'), message)
    );
  }),
  faults: [
    faultIn('ucp/last-kettles', 'stock-checked-by-line', 'The business compares each line with the stock by itself.', {
      on: { has: '$.line_items[9]' },
      response: [{ remove: "$.messages[?@.code=='out_of_stock']" }],
    }),
  ],
};

export const TRUTH_CHECKS: readonly Check[] = [declinedNotPaid, unpaidNotOrdered, unavailableNotSold, limitHolds];
