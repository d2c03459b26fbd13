import { at, stringAt } from '@seamline/protocols/json';
import { type Check, holds, OWN_RULE, quoted, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { COMPLETED_ANYWAY, MADE_UP_ORDER } from '../../faults/stock-edits.ts';
import { answersTo, callsOf } from '../../readings/business/calls.ts';
import { hasExpired, isClosed, messagesOf, sameTerms, statusOf } from '../../readings/business/parts.ts';
import { told } from '../../readings/business/refusal.ts';
import { businessCheck, EVERY_RELEASE } from '../business-check.ts';

const closedUnchanged = businessCheck({
  id: 'ucp/closed-checkout-unchanged',
  level: 'error',
  rule: 'A completed checkout never changes, and a canceled one stays canceled.',
  source: ucp('checkout > Guidelines'),
  advice: 'Look at the status before an update, a completion or a cancellation, and answer with an error.',
  since: EVERY_RELEASE,
  each: answersTo('checkout'),
  judge({ resource, before, operation }) {
    if (!before || !isClosed(before.resource)) return undefined;
    const was = statusOf(before.resource);
    const message = `The checkout was ${was}, and ${operation} shows it changed.`;
    if (was === 'canceled') return holds(statusOf(resource) === was, inside(resource, 'status'), message);
    const [order, first] = [resource, before.resource].map(({ value }) => stringAt(value, 'order', 'id'));
    return [
      sameTerms(resource, before.resource, message),
      !!order &&
        !!first &&
        holds(order === first, inside(resource, 'order'), message, { expected: first, actual: order }),
    ];
  },
  fault: {
    id: 'completed-checkout-canceled',
    summary: 'The business cancels a checkout that is already completed.',
    probe: 'completion',
    on: { operation: 'get_checkout' },
    response: [{ set: '$.status', to: 'canceled' }, { remove: '$.order' }],
  },
});

const cancelable = businessCheck({
  id: 'ucp/open-checkout-cancelable',
  level: 'warning',
  rule: 'Cancelling an open checkout leaves it canceled.',
  source: ucp('checkout > Cancel Checkout'),
  advice: 'Answer with the checkout in status canceled, and release what it holds.',
  since: EVERY_RELEASE,
  each: callsOf('cancel_checkout'),
  judge(call) {
    const { before, resource, answer, exchange } = call;
    // A completion that is under way, or the buyer on the business's pages, may have closed it since.
    const open = before && ['incomplete', 'ready_for_complete'].includes(statusOf(before.resource) ?? '');
    const got = resource ? `status ${quoted(statusOf(resource))}` : told(call);
    const owner =
      before?.profileUrl === call.profileUrl &&
      before?.exchange.request.headers.authorization === exchange.request.headers.authorization;
    return (
      open &&
      owner &&
      !exchange.deliberate &&
      !hasExpired(before.resource, exchange.at) &&
      holds(resource && statusOf(resource) === 'canceled', answer, `Cancelling an open checkout gave ${got}.`)
    );
  },
  fault: {
    id: 'cancel-ignored',
    summary: 'The business answers a cancellation with the checkout as it was.',
    probe: 'lifecycle',
    on: { operation: 'cancel_checkout', nth: 1 },
    answer: { copyOf: { operation: 'get_checkout' } },
  },
});

const cancelRefused = businessCheck({
  id: 'ucp/closed-checkout-refuses-cancel',
  level: 'warning',
  rule: 'Cancelling a checkout that is completed or canceled gives an error.',
  source: ucp('checkout > Cancel Checkout'),
  advice: 'Say that it is too late. Otherwise a platform may tell the buyer that a placed order was called off.',
  since: EVERY_RELEASE,
  each: callsOf('cancel_checkout'),
  judge: ({ before, resource, answer }) =>
    before &&
    isClosed(before.resource) &&
    holds(
      !resource || messagesOf(resource, 'error').length > 0,
      answer,
      `The checkout was ${statusOf(before.resource)} already, and cancelling it gave no error.`,
    ),
  fault: {
    id: 'second-cancel-accepted',
    summary: 'The business lets a canceled checkout be canceled again.',
    probe: 'lifecycle',
    on: { operation: 'cancel_checkout', nth: 2 },
    answer: { copyOf: { operation: 'cancel_checkout' } },
  },
});

/** The two clocks need not agree. */
const SKEW_MS = 10 * 60_000;

const expires = businessCheck({
  id: 'ucp/expired-checkout-closed',
  level: 'warning',
  rule: 'A checkout whose expires_at has passed is no longer open.',
  source: ucp('checkout > Status Values'),
  advice: 'Report it as canceled. If it is new, look at the time zone of expires_at.',
  since: EVERY_RELEASE,
  each: answersTo('checkout'),
  judge({ resource, exchange }) {
    const expiry = inside(resource, 'expires_at');
    const message = `The checkout expired at ${quoted(expiry.value)}, and is ${quoted(statusOf(resource))}.`;
    const open = !isClosed(resource) && statusOf(resource) !== 'complete_in_progress';
    return open && !!expiry.value && holds(!hasExpired(resource, exchange.at - SKEW_MS), expiry, message);
  },
  fault: {
    id: 'expired-checkout-open',
    summary: 'The business keeps a checkout open after its expiry.',
    probe: 'lifecycle',
    on: { operation: 'get_checkout' },
    response: [{ set: '$.expires_at', to: '2020-01-01T00:00:00Z' }],
  },
});

const orderMeansCompleted = businessCheck({
  id: 'ucp/order-only-when-completed',
  level: 'warning',
  rule: 'A checkout names an order only once it is being completed.',
  source: OWN_RULE,
  advice: 'A platform that sees an order tells the buyer that it was placed.',
  since: EVERY_RELEASE,
  each: answersTo('checkout'),
  judge: ({ resource }) =>
    !statusOf(resource)?.startsWith('complete') &&
    holds(
      !at(resource.value, 'order', 'id'),
      inside(resource, 'order'),
      `The checkout is ${quoted(statusOf(resource))}, and names an order.`,
    ),
  fault: {
    id: 'order-after-decline',
    summary: 'The business names an order although the card was declined.',
    probe: 'declined-payment',
    on: { operation: 'complete_checkout' },
    response: [{ merge: '$', with: { order: MADE_UP_ORDER } }],
  },
});

const unreadyNotCompleted = businessCheck({
  id: 'ucp/unready-checkout-not-completed',
  level: 'warning',
  rule: 'A checkout is not completed while it has an error on its items, buyer or fulfillment, which a completion cannot mend.',
  source: ucp('checkout > Checkout Status Lifecycle'),
  advice: 'Validate again at completion. Otherwise you take orders that you cannot deliver.',
  since: EVERY_RELEASE,
  each: answersTo('complete_checkout'),
  judge({ before, resource }) {
    if (!before || statusOf(before.resource) !== 'incomplete') return undefined;
    const paths = messagesOf(before.resource, 'error').map(({ value }) => stringAt(value, 'path') ?? '');
    const gap = paths.find((path) => /^\$\.(line_items|buyer|fulfillment)/.test(path));
    return (
      !!gap &&
      holds(
        statusOf(resource) !== 'completed',
        inside(resource, 'status'),
        `The checkout was completed despite its error at ${quoted(gap)}.`,
      )
    );
  },
  fault: {
    id: 'completed-without-address',
    summary: 'The business completes a checkout that has no address.',
    probe: 'early-completion',
    on: { operation: 'complete_checkout' },
    response: COMPLETED_ANYWAY,
  },
});

export const STATUS_CHECKS: readonly Check[] = [
  closedUnchanged,
  cancelable,
  cancelRefused,
  expires,
  orderMeansCompleted,
  unreadyNotCompleted,
];
