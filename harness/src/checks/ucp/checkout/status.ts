import { at, stringAt } from '@seamline/protocols/json';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { type Check, fail, holds, OWN_RULE, PASS, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { COMPLETED_ANYWAY, MADE_UP_ORDER } from '../../faults/stock-edits.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import { answersTo, type CallWithResource, callsOf } from '../../readings/business/calls.ts';
import {
  basketOf,
  hasExpired,
  isClosed,
  messagesOf,
  parts,
  sameTerms,
  statusOf,
} from '../../readings/business/parts.ts';
import { told } from '../../readings/business/refusal.ts';

/** Each answer that came after one which showed its checkout closed. A request that raced with that one counts too. */
const afterClosing = view((trace: Trace) => {
  const closed = new Map<unknown, CallWithResource>();
  const answers = answersTo('checkout')(trace).toSorted((a, b) => a.exchange.end - b.exchange.end);
  return answers.flatMap((call) => {
    const id = at(call.resource.value, 'id');
    const before = closed.get(id);
    if (!before && isClosed(call.resource)) closed.set(id, call);
    // An answer that was overtaken on its way may still show the checkout open.
    return before && (before.exchange.end < call.exchange.start || isClosed(call.resource)) ? { ...call, before } : [];
  });
});

type AfterClosing = ReturnType<typeof afterClosing>[number];

function sameAsClosed({ resource, before }: AfterClosing, message = ''): Verdict[] {
  if (statusOf(before.resource) === 'canceled') {
    const status = holds(statusOf(resource) === 'canceled', inside(resource, 'status'), message);
    // A business may clear out a canceled checkout, and forget who bought.
    if (parts(resource, 'line_items').length === 0) return [status];
    return [status, holds(basketOf(resource) === basketOf(before.resource), inside(resource, 'line_items'), message)];
  }
  const [buyer, bought] = [resource, before.resource].map(({ value }) => stringAt(value, 'buyer', 'email'));
  const [order, first] = [resource, before.resource].map(({ value }) => stringAt(value, 'order', 'id'));
  return [
    sameTerms(resource, before.resource, message),
    holds(!buyer || !bought || buyer === bought, inside(resource, 'buyer'), message),
    holds(!order || !first || order === first, inside(resource, 'order'), message, { expected: first, actual: order }),
  ];
}

function hasChanged(call: AfterClosing): boolean {
  return sameAsClosed(call).some(({ kind }) => kind === 'fail');
}

/** The write that came last before a change first showed. Each operation has its own guard, and a race gets past all of them. */
function blamedFor(call: AfterClosing, trace: Trace): string {
  const closing = call.before.exchange;
  const shown = (afterClosing(trace).find((one) => one.before === call.before && hasChanged(one)) ?? call).exchange;
  const write = callsOf('checkout')(trace).findLast(
    ({ id, operation, exchange }) =>
      id === call.id &&
      OPERATIONS[operation].writes &&
      exchange !== closing &&
      exchange.end > closing.start &&
      exchange.start <= shown.start,
  );
  if (!write) return 'although no request asked for it';
  return write.exchange.start < closing.end
    ? 'after a request that raced with its closing'
    : `after ${write.operation}`;
}

const closedUnchanged: Check = {
  id: 'ucp/closed-checkout-unchanged',
  level: 'error',
  rule: 'A completed checkout never changes, and a canceled one stays canceled.',
  source: ucp('checkout > Guidelines'),
  advice:
    'Look at the status before an update, a completion or a cancellation, and answer with an error. Lock the checkout until it is stored.',
  judge: onEachSince(EVERY_RELEASE, afterClosing, (call, trace) => {
    if (!hasChanged(call)) return PASS;
    const [was, blamed] = [statusOf(call.before.resource), blamedFor(call, trace)];
    const verdicts = sameAsClosed(
      call,
      `The checkout was ${was}, and has changed ${blamed}. A closed checkout must stay as it is.`,
    );
    return verdicts.map((verdict) => (verdict.kind === 'fail' ? { ...verdict, cause: `${was}, ${blamed}` } : verdict));
  }),
  faults: [
    faultIn(
      'ucp/generated/completed-moves',
      'completed-checkout-canceled',
      'The business cancels a checkout that is already completed.',
      { on: { operation: 'get_checkout' }, response: [{ set: '$.status', to: 'canceled' }, { remove: '$.order' }] },
    ),
  ],
};

const cancelable: Check = {
  id: 'ucp/open-checkout-cancelable',
  level: 'warning',
  rule: 'Cancelling an open checkout leaves it canceled.',
  source: ucp('checkout > Cancel Checkout'),
  advice: 'Answer with the checkout in status canceled, and release what it holds.',
  judge: onEachSince(EVERY_RELEASE, callsOf('cancel_checkout'), (call) => {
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
      holds(
        resource && statusOf(resource) === 'canceled',
        answer,
        `Cancelling an open checkout gave ${got}. Expected status "canceled".`,
      )
    );
  }),
  faults: [
    faultIn('ucp/lifecycle', 'cancel-ignored', 'The business answers a cancellation with the checkout as it was.', {
      on: { operation: 'cancel_checkout', nth: 1 },
      answer: { copyOf: { operation: 'get_checkout' } },
    }),
  ],
};

const cancelRefused: Check = {
  id: 'ucp/closed-checkout-refuses-cancel',
  level: 'warning',
  rule: 'Cancelling a checkout that is completed or canceled gives an error.',
  source: ucp('checkout > Cancel Checkout'),
  advice:
    'Answer with an error which says that the checkout is closed. Otherwise a platform may tell the buyer that a placed order was called off.',
  judge: onEachSince(EVERY_RELEASE, callsOf('cancel_checkout'), ({ before, resource, answer }) => {
    return (
      before &&
      isClosed(before.resource) &&
      holds(
        !resource || messagesOf(resource, 'error').length > 0,
        answer,
        `The checkout was ${statusOf(before.resource)} already, and cancelling it gave no error.`,
      )
    );
  }),
  faults: [
    faultIn('ucp/lifecycle', 'second-cancel-accepted', 'The business lets a canceled checkout be canceled again.', {
      on: { operation: 'cancel_checkout', nth: 2 },
      answer: { copyOf: { operation: 'cancel_checkout' } },
    }),
  ],
};

/** The two clocks need not agree. */
const SKEW_MS = 10 * 60_000;

const expires: Check = {
  id: 'ucp/expired-checkout-closed',
  level: 'warning',
  rule: 'A checkout or cart whose expires_at has passed is no longer open. To complete it is an error.',
  source: ucp('checkout > Status Values'),
  advice: 'Report a checkout as canceled, and a cart as not found. If it is new, look at the time zone of expires_at.',
  judge: onEachSince(EVERY_RELEASE, answersTo('checkout', 'cart'), ({ resource, before, exchange, operation }) => {
    const then = exchange.at - SKEW_MS;
    if (operation === 'complete_checkout' && before && hasExpired(before.resource, then)) {
      const message = `The checkout expired at ${quoted(at(before.resource.value, 'expires_at'))}, and was completed later.`;
      if (statusOf(resource) === 'completed' && statusOf(before.resource) !== 'completed')
        return fail(inside(resource, 'status'), message, { level: 'error', cause: 'completed' });
    }
    const expiry = inside(resource, 'expires_at');
    const message = `${operation} shows as ${statusOf(resource) ?? 'open'} what expired at ${quoted(expiry.value)}.`;
    const open = !isClosed(resource) && statusOf(resource) !== 'complete_in_progress' && operation !== 'cancel_cart';
    return open && !!expiry.value && holds(!hasExpired(resource, then), expiry, message);
  }),
  faults: [
    faultIn('ucp/lifecycle', 'expired-checkout-open', 'The business keeps a checkout open after its expiry.', {
      on: { operation: 'get_checkout' },
      response: [{ set: '$.expires_at', to: '2020-01-01T00:00:00Z' }],
    }),
  ],
};

const orderMeansCompleted: Check = {
  id: 'ucp/order-only-when-completed',
  level: 'warning',
  rule: 'A checkout names an order only once it is being completed.',
  source: OWN_RULE,
  advice:
    'Leave order out unless the status is completed. A platform that sees an order tells the buyer that it was placed.',
  judge: onEachSince(EVERY_RELEASE, answersTo('checkout'), ({ resource }) => {
    return (
      !statusOf(resource)?.startsWith('complete') &&
      holds(
        !at(resource.value, 'order', 'id'),
        inside(resource, 'order'),
        `The checkout is ${quoted(statusOf(resource))}, and has an order. Only a completed checkout may have one.`,
      )
    );
  }),
  faults: [
    faultIn(
      'ucp/declined-payment',
      'order-after-decline',
      'The business names an order although the card was declined.',
      { on: { operation: 'complete_checkout' }, response: [{ merge: '$', with: { order: MADE_UP_ORDER } }] },
    ),
  ],
};

const unreadyNotCompleted: Check = {
  id: 'ucp/unready-checkout-not-completed',
  level: 'warning',
  rule: 'A checkout is not completed while it has an error on its items, buyer or fulfillment, which a completion cannot mend.',
  source: ucp('checkout > Checkout Status Lifecycle'),
  advice: 'Validate again at completion. Otherwise you take orders that you cannot deliver.',
  judge: onEachSince(EVERY_RELEASE, answersTo('complete_checkout'), ({ before, resource, exchange }) => {
    if (!before || !/^(incomplete|requires_escalation)$/.test(statusOf(before.resource) ?? '')) return undefined;
    // After an escalation, the buyer may have mended it on the business's own pages.
    if (statusOf(before.resource) !== 'incomplete' && !exchange.deliberate) return undefined;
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
  }),
  faults: [
    faultIn(
      'ucp/generated/new-checkout',
      'completed-without-address',
      'The business completes a checkout that has no address.',
      { on: { operation: 'complete_checkout' }, response: COMPLETED_ANYWAY },
      { on: { operation: 'get_checkout', nth: 2 }, response: COMPLETED_ANYWAY },
    ),
  ],
};

export const STATUS_CHECKS: readonly Check[] = [
  closedUnchanged,
  cancelable,
  cancelRefused,
  expires,
  orderMeansCompleted,
  unreadyNotCompleted,
];
