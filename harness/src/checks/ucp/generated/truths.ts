import { isDeepStrictEqual } from 'node:util';
import { at, objectAt, stringAt } from '@seamline/protocols/json';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import { explanationIn } from '@seamline/protocols/ucp/errors';
import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import type { Check } from '../../../core/check/check.ts';
import { fail, holds, OWN_RULE, quoted } from '../../../core/check/check.ts';
import { extended } from '../../../core/extended.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { inside } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import type { BusinessCall } from '../../readings/business/calls.ts';
import { admittedCalls, answersTo, callsOf } from '../../readings/business/calls.ts';
import { heldOf, isOrderable } from '../../readings/business/drafts.ts';
import { isClosed, messagesOf, parts, statusOf, texts } from '../../readings/business/parts.ts';
import { told } from '../../readings/business/refusal.ts';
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

function isFilled(credential: unknown): boolean {
  return Object.entries(objectAt(credential)).some(([name, value]) => name !== 'type' && value !== '');
}

/** The credentials that a request pays with: the selected ones, or else all. One that holds nothing but its type is none. */
function credentialsIn({ request }: BusinessCall): unknown[] {
  const instruments = request ? [...parts(request, 'payment', 'instruments'), ...parts(request, 'payment_data')] : [];
  const selected = instruments.filter(({ value }) => at(value, 'selected') === true);
  return (selected.length > 0 ? selected : instruments)
    .map(({ value }) => objectAt(value, 'credential'))
    .filter(isFilled);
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
    return later ? [] : extended(call, { ordered, earlier: given.get(id) ?? [] });
  });
});

function paysWith(call: BusinessCall, card: unknown): boolean {
  const sent = credentialsIn(call);
  return sent.length > 0 && sent.every((one) => isDeepStrictEqual(one, at(card, 'credential')));
}

const declinedNotPaid: Check = {
  id: 'ucp/declined-card-places-no-order',
  level: 'error',
  rule: 'A completion with the card that the config calls declined places no order, nor does one with the challenged card before the buyer has been asked.',
  source: OWN_RULE,
  advice:
    "Wait for the payment's result before you place the order. If this card is approved, correct shop.payment.declined.",
  judge: onEachSince(EVERY_RELEASE, completions, (call, { declinedCard, challengedCard }) => {
    const { answer, before, ordered } = call;
    const place = inside(answer, 'status');
    if (paysWith(call, declinedCard))
      return holds(
        !ordered,
        place,
        'complete_checkout was sent shop.payment.declined, and placed an order. Expected payment_failed.',
      );
    const unasked = before && statusOf(before.resource) !== 'requires_escalation' && call.earlier.length === 1;
    const message =
      'complete_checkout was sent shop.payment.challenged, and placed an order at once. Expected requires_escalation.';
    return (
      unasked &&
      paysWith(call, challengedCard) &&
      holds(place.value !== 'completed', place, message, { cause: 'challenged' })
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

const secondCardTaken: Check = {
  id: 'ucp/approved-card-pays-after-decline',
  level: 'warning',
  rule: 'After a declined card, the approved one is not declined too, nor refused on a checkout that is ready.',
  source: OWN_RULE,
  advice: 'A failed payment is recoverable. Release its lock, and forget it when another instrument comes.',
  judge: onEachSince(EVERY_RELEASE, completions, (call, { approvedCard, declinedCard }) => {
    const retried = call.earlier.some((one) => isDeepStrictEqual(one, at(declinedCard, 'credential')));
    const failed =
      !isAccepted(call) &&
      (call.code === 'payment_failed' || texts(call.answer, 'messages', 'code').includes('payment_failed'));
    const blocked = !call.resource && call.before && statusOf(call.before.resource) === 'ready_for_complete';
    const message = `complete_checkout was sent shop.payment.approved after a declined card, and gave ${failed ? 'payment_failed' : told(call)}.`;
    return retried && paysWith(call, approvedCard) && holds(!failed && !blocked, call.answer, message);
  }),
  faults: [
    faultIn('ucp/generated/declined-cards', 'decline-sticks', 'The business declines every card once one has failed.', {
      on: { operation: 'complete_checkout' },
      request: [{ set: '$.payment.instruments[*].credential.token', to: 'mockpay_decline' }],
    }),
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
    const message = `complete_checkout was sent ${quoted(request?.value)}, with no usable credential, and placed an order. Expected payment_failed.`;
    return (
      exchange.deliberate &&
      owes &&
      earlier.length === 0 &&
      isFilled(at(approvedCard, 'credential')) &&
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
  rule: 'A checkout that holds a sold-out or unknown item is never ready, and never completed. To show it without any error or warning only warns.',
  source: OWN_RULE,
  advice:
    'Check every line against the stock, on each create and update, from a cart too, and again at completion. If the item is for sale, correct shop.outOfStockItem.',
  judge: onEachSince(EVERY_RELEASE, answersTo('checkout'), ({ resource, operation }, { notForSale = [] }) =>
    parts(resource, 'line_items', 'item', 'id').map(({ value: id }) => {
      const status = statusOf(resource) ?? '';
      const message = `The checkout holds ${quoted(id)}, which is not for sale, and after ${operation} it is ${status}.`;
      if (!notForSale.includes(String(id))) return undefined;
      const said = [...messagesOf(resource, 'error'), ...messagesOf(resource, 'warning')].length > 0;
      if (isOrderable(resource) || isClosed(resource) || said)
        return holds(!isOrderable(resource), inside(resource, 'status'), message, { cause: String(id) });
      const silent = `${message} No message says so. Expected an error such as out_of_stock.`;
      return fail(inside(resource, 'messages'), silent, { level: 'warning', cause: `${id} unreported` });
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

/** A refusal without UCP's code counts too if it speaks of stock. Any other may be about a limit on one line. */
function lacksStock({ answer, resource }: BusinessCall): boolean {
  const codes = [...texts(answer, 'messages', 'code'), stringAt(answer.value, 'code')];
  return codes.includes('out_of_stock') || (!resource && /\bstock\b/i.test(explanationIn(answer.value) ?? ''));
}

/** The new checkouts of one line that were refused for lack of stock, by item. */
const shortages = view((trace: Trace) =>
  grouped(
    callsOf('create_checkout')(trace).filter(
      (call) => lacksStock(call) && !at(call.request?.value, 'line_items', 1) && !at(call.request?.value, 'cart_id'),
    ),
    ({ request }) => at(request?.value, 'line_items', 0, 'item', 'id'),
  ),
);

const limitHolds: Check = {
  id: 'ucp/stock-counted-over-lines',
  level: 'error',
  rule: 'A quantity that is refused for lack of stock is refused on several lines, in an update and from a cart too.',
  source: OWN_RULE,
  advice: 'Add up the lines of each item before you compare with the stock, whenever a checkout gets its lines.',
  judge: onEachSince(EVERY_RELEASE, answersTo('create_checkout', 'update_checkout'), (call, trace) => {
    const { resource, exchange, operation, request } = call;
    const item = at(resource.value, 'line_items', 0, 'item', 'id');
    const held = heldOf(resource, item);
    const refused = shortages(trace)
      .get(item)
      ?.some((one) => one.exchange.end < exchange.start && heldOf(one.request, item) <= held);
    if (!refused || !exchange.deliberate || isClosed(resource)) return undefined;
    const objects = messagesOf(resource, 'error').some(
      ({ value }) => stringAt(value, 'path')?.includes('line_items') ?? true,
    );
    const how = at(request?.value, 'cart_id')
      ? 'from a cart'
      : at(resource.value, 'line_items', 1)
        ? 'on several lines'
        : 'on one line';
    const message = `${held} of ${quoted(item)} were out of stock in one create_checkout, and ${operation} accepted them ${how}.`;
    return holds(objects || lacksStock(call), inside(resource, 'messages'), message);
  }),
  faults: [
    faultIn('ucp/last-kettles', 'stock-checked-by-line', 'The business compares each line with the stock by itself.', {
      on: { has: '$.line_items[1]' },
      response: [{ remove: "$.messages[?@.code=='out_of_stock']" }],
    }),
  ],
};

export const TRUTH_CHECKS: readonly Check[] = [
  declinedNotPaid,
  secondCardTaken,
  unpaidNotOrdered,
  unavailableNotSold,
  limitHolds,
];
