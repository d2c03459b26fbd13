import { at, stringAt } from '@seamline/protocols/json';
import { type Check, fail, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { isJsonPath } from '../../../core/json-path.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { originOf } from '../../../core/trace/nesting.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEach, onEachSince } from '../../on-each.ts';
import { answersTo, type BusinessCall, callsOf, everyResponse, hasResource } from '../../readings/business/calls.ts';
import { pointsInto } from '../../readings/business/changes.ts';
import { hasActions, messagesOf, parts, statusOf, texts } from '../../readings/business/parts.ts';
import { toldWithWords } from '../../readings/business/refusal.ts';
import { paysWithApprovedCard } from '../../readings/business/sound.ts';

export const STANDARD_ERRORS: readonly string[] = [
  'out_of_stock',
  'item_unavailable',
  'address_undeliverable',
  'payment_failed',
  'eligibility_invalid',
];

const readyNeedsNoBuyer: Check = {
  id: 'ucp/buyer-errors-escalate',
  level: 'error',
  rule: 'A checkout with an error that needs the buyer is not ready to complete.',
  source: ucp('checkout > Error Handling'),
  advice:
    'Set requires_escalation. A platform goes by the status, and would pay without the review that you asked for.',
  judge: onEachSince(EVERY_RELEASE, answersTo('checkout'), ({ resource }) => {
    const severity = texts(resource, 'messages', 'severity').find((one) => one.startsWith('requires_buyer_'));
    const message = `The checkout is ready_for_complete, and has an error of severity ${severity}.`;
    return statusOf(resource) === 'ready_for_complete' && holds(!severity, inside(resource, 'status'), message);
  }),
  faults: [
    faultIn(
      'ucp/lifecycle',
      'review-without-escalation',
      "The business asks for the buyer's review, and calls the checkout ready.",
      {
        on: { answerHas: "$[?@=='ready_for_complete']" },
        response: [
          {
            set: '$.messages',
            to: [{ type: 'error', code: 'high_value', content: 'Review this.', severity: 'requires_buyer_review' }],
          },
        ],
      },
    ),
  ],
};

function asksForSomething(answer: Located): boolean {
  return messagesOf(answer, 'error').length > 0 || hasActions(answer);
}

/** A checkout that asks for nothing is not ready, and an honest try to complete it brings no order and no error either. */
function deadEnd(call: BusinessCall, trace: Trace): Verdict | undefined {
  const { operation, before, resource, answer, exchange, code = '' } = call;
  if (operation !== 'complete_checkout' || exchange.deliberate || originOf(trace, exchange).deliberate)
    return undefined;
  if (!before || statusOf(before.resource) !== 'incomplete' || asksForSomething(before.resource)) return undefined;
  // The config may be wrong about its item or its card.
  const explained = asksForSomething(answer) || STANDARD_ERRORS.includes(code) || call.httpStatus === 402;
  if (explained || (resource && statusOf(resource) !== 'incomplete') || !paysWithApprovedCard(call, trace))
    return undefined;
  const message = `The checkout was incomplete, with no error that says what is missing. Its completion with the approved card got ${toldWithWords(call)}, and no order. A platform has no way to go on.`;
  return fail(answer, message, { level: 'error', cause: 'no order' });
}

const incompleteExplained: Check = {
  id: 'ucp/incomplete-explained',
  level: 'warning',
  rule: 'An incomplete checkout has an error that says what it needs. If its completion fails without one too, nobody can buy, which is an error.',
  source: ucp('checkout > Status Values'),
  advice: 'Add an error for each gap, with a path. A platform has no other way to learn what to send.',
  judge: onEachSince(EVERY_RELEASE, callsOf('checkout'), (call, trace) => {
    if (call.firstUse) return undefined;
    const message = 'The checkout is incomplete, and has no message of type "error" that says what is missing.';
    return (
      deadEnd(call, trace) ??
      (hasResource(call) &&
        statusOf(call.resource) === 'incomplete' &&
        holds(asksForSomething(call.resource), inside(call.resource, 'messages'), message))
    );
  }),
  faults: [
    faultIn(
      'ucp/lifecycle',
      'incomplete-without-reason',
      'The business does not say what an incomplete checkout lacks.',
      { on: { operation: 'create_checkout' }, response: [{ remove: '$.messages' }] },
    ),
  ],
};

const standardRecoverable: Check = {
  id: 'ucp/standard-errors-recoverable',
  level: 'warning',
  rule: 'On a checkout, a standard error such as out_of_stock is recoverable.',
  source: ucp('checkout > Standard Errors'),
  advice:
    'Send this error with severity "recoverable". Platforms have their own screens for these codes. Any other severity sends the buyer away.',
  judge: onEach(answersTo('checkout'), ({ resource }) =>
    messagesOf(resource, 'error').map((error) => {
      const [code = '', severity] = [stringAt(error.value, 'code'), inside(error, 'severity')];
      return (
        STANDARD_ERRORS.includes(code) &&
        holds(
          severity.value === 'recoverable',
          severity,
          `The error ${code} has severity ${quoted(severity.value)}. Expected "recoverable".`,
        )
      );
    }),
  ),
  faults: [
    faultIn('ucp/declined-payment', 'decline-unrecoverable', 'The business calls a declined card unrecoverable.', {
      on: { operation: 'complete_checkout' },
      response: [{ set: '$.messages[*].severity', to: 'unrecoverable' }],
    }),
  ],
};

const goneUnrecoverable: Check = {
  id: 'ucp/not-found-unrecoverable',
  level: 'warning',
  rule: 'Where there is no checkout, cart or order to act on, the error is unrecoverable.',
  source: ucp('checkout > Error Handling'),
  advice:
    'Send not_found with severity "unrecoverable". A recoverable error tells the platform to change its request and try again, which cannot work.',
  judge: onEach(callsOf('checkout', 'cart', 'order'), ({ outcome, code }) => {
    return (
      outcome &&
      code === 'not_found' &&
      holds(
        texts(outcome, 'messages', 'severity').includes('unrecoverable'),
        inside(outcome, 'messages'),
        'The error not_found does not have the severity "unrecoverable".',
      )
    );
  }),
  faults: [
    faultIn(
      'ucp/generated/unknown-ids',
      'not-found-recoverable',
      'The business calls an unknown checkout a recoverable error.',
      {
        response: [{ set: '$.messages[*].severity', to: 'recoverable' }],
      },
    ),
  ],
};

/** What a binding puts around a request or an answer. */
const WRAPPERS = ['result', 'structuredContent', 'params', 'arguments', 'checkout', 'cart'];

const pathsValid: Check = {
  id: 'ucp/message-path-valid',
  level: 'error',
  rule: "A message's path is an RFC 9535 JSONPath from the root of the answer, and not from that of a request or of JSON-RPC.",
  source: ucp('checkout > Message Error'),
  advice: 'Write $.line_items[0].quantity, not a JSON Pointer or a bare name.',
  judge: onEachSince(EVERY_RELEASE, everyResponse, ({ outcome }) => {
    return (
      outcome &&
      parts(outcome, 'messages').flatMap((message) =>
        parts(message, 'path').map(
          (path) =>
            typeof path.value === 'string' && [
              holds(isJsonPath(path.value), path, `The path ${quoted(path.value)} is no JSONPath.`),
              holds(
                !WRAPPERS.some((name) => pointsInto(message, name) && !at(outcome.value, name)),
                path,
                `The path ${quoted(path.value)} does not start at the root of the answer.`,
              ),
            ],
        ),
      )
    );
  }),
  faults: [
    faultIn('ucp/lifecycle', 'path-as-pointer', 'The business writes the path of a message as a JSON Pointer.', {
      on: { operation: 'create_checkout' },
      response: [{ set: '$.messages[0].path', to: '/buyer/email' }],
    }),
  ],
};

export const MESSAGE_CHECKS: readonly Check[] = [
  readyNeedsNoBuyer,
  incompleteExplained,
  standardRecoverable,
  goneUnrecoverable,
  pathsValid,
];
