import { at, stringAt } from '@seamline/protocols/json';
import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import { type Check, fail, holds, PASS, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { inside, type Located, locate } from '../../../core/trace/message.ts';
import { type Exchange, type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { MADE_UP_ORDER } from '../../faults/stock-edits.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { answersTo, type BusinessCall, callsOf } from '../../readings/business/calls.ts';
import {
  changedMember,
  changedMembers,
  isRecoverable,
  newErrors,
  pointsInto,
  takenMembers,
} from '../../readings/business/changes.ts';
import { basketOf, hasExpired, isClosed, messagesOf, statusOf } from '../../readings/business/parts.ts';
import { told } from '../../readings/business/refusal.ts';
import { earlierUses } from '../../readings/business/repeats.ts';
import { isUnscripted } from '../../readings/deal/turns.ts';
import { resourceIdOf, ucpCalls } from '../../readings/ucp/calls.ts';
import { flawIn } from '../../readings/ucp/flaws.ts';
import { releaseOfCall } from '../../readings/ucp/negotiation.ts';

const SOURCE = ucp('checkout > Accepted completion');

/** For an exchange that showed a checkout, what the read directly after it showed. */
const readsAfter = view(
  (trace: Trace) =>
    new Map(answersTo('get_checkout')(trace).map(({ before, resource }) => [before?.exchange, resource])),
);

/** A business may refuse an update and still store it. Only what the update asked for counts, as the completion goes on. */
function showsInNextRead({ exchange, request, resource }: BusinessCall, trace: Trace): Verdict | undefined {
  const read = readsAfter(trace).get(exchange);
  if (!read || !request || !resource || !statusOf(read)?.startsWith('complete')) return undefined;
  const reordered = basketOf(read) !== basketOf(resource) && basketOf(read) === basketOf(request);
  // An order may take its buyer or address from the payment, whatever the update said.
  const taken = statusOf(read) === IN_PROGRESS ? takenMembers(read, resource, request) : [];
  const member = reordered ? 'line_items' : changedMembers(read, resource).find((one) => taken.includes(one));
  const message = 'An update was refused while the checkout was being completed, and the next read shows its change.';
  return holds(!member, member ? inside(read, member) : read, message);
}

const frozen: Check = {
  id: 'ucp/checkout-in-progress-refuses-update',
  level: 'error',
  rule: 'From 2026-08-25, an update to a checkout that is complete_in_progress changes nothing, and gets the checkout with a recoverable error.',
  source: SOURCE,
  advice: 'Answer with the checkout as it is and a recoverable error. The buyer has paid for what it held.',
  judge: onEachSince(AUGUST, callsOf('update_checkout'), (call, trace) => {
    const { before, request, resource, answer, profileUrl } = call;
    if (!before || statusOf(before.resource) !== IN_PROGRESS || before.profileUrl !== profileUrl) return undefined;
    // The completion may have ended since, either way. Only an answer that is still in progress shows that it has not.
    const level = resource && statusOf(resource) === IN_PROGRESS ? 'error' : 'warning';
    if (!resource) {
      const closed = /closed|completed|cancel|expired/.test(call.code ?? '');
      const message = `An update to a checkout that was being completed got ${told(call)}, and not the checkout.`;
      return (
        !closed &&
        !flawIn(trace)(call) &&
        fail(answer, message, { level: /progress/.test(call.code ?? '') ? 'error' : level })
      );
    }
    const errors = messagesOf(resource, 'error');
    if (level === 'warning' && errors.length > 0) return undefined;
    const changed = changedMember(resource, before.resource, request);
    if (changed)
      return fail(inside(resource, changed), 'An update changed a checkout that was being completed.', { level });
    const message = 'An update to a checkout that was being completed got no recoverable error.';
    if (level === 'warning') return undefined;
    return [holds(errors.some(isRecoverable), inside(resource, 'messages'), message), showsInNextRead(call, trace)];
  }),
  faults: [
    {
      ...faultIn('ucp/update-in-progress', 'late-update-dropped', 'The business drops a late update without a word.', {
        on: { operation: 'update_checkout', deliberate: true },
        response: [{ remove: '$.messages' }],
      }),
      alsoBreaks: ['handoff/items-preserved'],
    },
  ],
};

const noOrderYet: Check = {
  id: 'ucp/no-order-in-progress',
  level: 'error',
  rule: 'From 2026-08-25, a checkout that is complete_in_progress names no order.',
  source: ucp('checkout > Status Values'),
  advice:
    'Leave order out until the status is completed. A platform that sees an order tells the buyer that it was placed.',
  judge: onEachSince(AUGUST, answersTo('checkout'), ({ resource }) => {
    const order = inside(resource, 'order');
    return (
      statusOf(resource) === IN_PROGRESS && holds(!order.value, order, `The checkout is ${IN_PROGRESS}, and has order.`)
    );
  }),
  faults: [
    faultIn('ucp/update-in-progress', 'order-named-early', 'The business names an order that it has not placed yet.', {
      on: { operation: 'complete_checkout' },
      response: [{ merge: '$', with: { order: MADE_UP_ORDER } }],
    }),
  ],
};

const needsNoUpdate: Check = {
  id: 'ucp/accepted-completion-needs-no-update',
  level: 'error',
  rule: 'From 2026-08-25, an Action of an accepted completion comes with no recoverable error that only an update could mend.',
  source: SOURCE,
  advice: 'Ask for items, buyer and fulfillment while the checkout is incomplete. Afterwards it takes no update.',
  judge: onEachSince(AUGUST, answersTo('complete_checkout', 'get_checkout'), ({ resource, before }) => {
    if (statusOf(resource) !== IN_PROGRESS || !at(resource.value, 'actions')) return undefined;
    // The refusal of a late update may stay on the checkout.
    const error = newErrors(resource, before?.resource).find(
      (one) => isRecoverable(one) && ['line_items', 'buyer', 'fulfillment'].some((member) => pointsInto(one, member)),
    );
    const message = `The completion was accepted, and ${quoted(at(error?.value, 'path'))} still needs an update.`;
    return holds(!error, error ?? resource, message);
  }),
  faults: [
    faultIn(
      'ucp/payment-authentication',
      'input-asked-late',
      'The business asks for a phone number after it has accepted the completion.',
      {
        on: { operation: 'complete_checkout' },
        response: [
          {
            merge: '$',
            with: {
              messages: [
                {
                  type: 'error',
                  code: 'missing',
                  path: '$.buyer.phone_number',
                  severity: 'recoverable',
                  content: 'Give a number.',
                },
              ],
            },
          },
        ],
      },
    ),
  ],
};

/** A read that left just before the expiry may be recorded just after it. */
const GRACE_MS = 5000;

/** What a platform knows of a checkout: the last answer that it got, and whether it has lost one to a completion and read since. */
type Knowledge = { shown: Located; release: string; lost?: boolean; polled?: boolean };

/** The calls of a platform that knows its checkout to be in progress, or has lost the answer to its completion. */
function callsWhileWaiting(trace: Trace): (UcpCall & Knowledge)[] {
  const states = new Map<string | undefined, Knowledge>();
  return ucpCalls(trace).flatMap((call) => {
    const { exchange, operation, resource } = call;
    // An agent holds no state, and passes on what it is sent.
    if (exchange.from !== 'assistant' || !operation.endsWith('_checkout') || exchange.network === 'duplicate')
      return [];
    const [id, reads] = [resourceIdOf(call), operation === 'get_checkout'];
    const state = states.get(id);
    const unheard = Boolean(exchange.network || exchange.hungUp) && exchange.network !== 'delay';
    const got = resource && !unheard ? { shown: resource, release: releaseOfCall(trace, call).version } : undefined;
    const known = got ?? state;
    const lost = reads
      ? state?.lost
      : operation === 'complete_checkout' && (unheard || (exchange.response?.status ?? 500) >= 500);
    if (known) states.set(id, { ...known, lost: lost && !isClosed(known.shown), polled: reads });
    const waits = state && (state.lost || statusOf(state.shown) === IN_PROGRESS);
    return waits && state.shown.exchange.end < exchange.start ? { ...call, ...state } : [];
  });
}

function pollsInTime(exchange: Exchange, shown: Located): Verdict {
  const message = `The platform still polls a checkout that expired at ${quoted(stringAt(shown.value, 'expires_at'))}.`;
  return holds(!hasExpired(shown, exchange.at - GRACE_MS), locate(exchange, 'request'), message, {
    cause: 'get_checkout',
  });
}

const awaited: Check = {
  id: 'ucp/completion-awaited',
  level: 'error',
  rule: 'From 2026-08-25, a platform only reads a checkout that is complete_in_progress, and stops at expires_at. To cancel it while it has a continue_url warns.',
  source: SOURCE,
  advice: 'Poll with get_checkout at growing intervals. If that leads nowhere, hand the buyer to continue_url.',
  judge: onEachSince(AUGUST, callsWhileWaiting, (call, trace) => {
    const { operation, exchange, shown, polled } = call;
    if (operation === 'get_checkout') return polled ? pollsInTime(exchange, shown) : PASS;
    // A message to an agent in words may only ask how things stand.
    if (statusOf(shown) !== IN_PROGRESS || (operation === 'update_checkout' && !call.request)) return undefined;
    const request = locate(exchange, 'request');
    if (operation === 'cancel_checkout') {
      const hasty = at(shown.value, 'continue_url') && isUnscripted(trace, exchange);
      const handedOver = trace.turns?.some(({ kind, tick }) => kind === 'hand-over' && tick < exchange.start);
      const message = 'The platform cancels an accepted completion, although it could hand the buyer to continue_url.';
      return holds(!hasty || handedOver, request, message, { level: 'warning', cause: operation });
    }
    const repeats = earlierUses(trace).has(exchange);
    if (repeats && (operation === 'update_checkout' || !isUnscripted(trace, exchange))) return PASS;
    const message = `The platform was told that the checkout is ${IN_PROGRESS}, and sent ${repeats ? `${operation} again` : `a new ${operation}`}.`;
    return fail(request, message, { cause: operation, whole: true });
  }),
  faults: [
    {
      id: 'assistant-completes-again',
      summary: 'The assistant takes a checkout that is being completed for a ready one, and completes it again.',
      culprit: 'assistant',
      scenario: 'releases/august-in-progress',
      rules: [{ on: { operation: 'get_checkout', nth: 1 }, response: [{ set: '$.status', to: 'ready_for_complete' }] }],
    },
  ],
};

export const IN_PROGRESS_CHECKS: readonly Check[] = [frozen, noOrderYet, needsNoUpdate, awaited];
