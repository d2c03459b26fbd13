import { objectAt, stringAt } from '@seamline/protocols/json';
import { compile } from 'json-p3';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { answersTo, callsOf, heard } from '../../readings/business/calls.ts';
import { messagesOf, parts, statusOf, texts } from '../../readings/business/parts.ts';
import { businessCheck, EVERY_RELEASE } from '../business-check.ts';

export const STANDARD_ERRORS: readonly string[] = [
  'out_of_stock',
  'item_unavailable',
  'address_undeliverable',
  'payment_failed',
  'eligibility_invalid',
];

const readyNeedsNoBuyer = businessCheck({
  id: 'ucp/buyer-errors-escalate',
  level: 'error',
  rule: 'A checkout with an error that needs the buyer is not ready to complete.',
  source: ucp('checkout > Error Handling'),
  advice:
    'Set requires_escalation. A platform goes by the status, and would pay without the review that you asked for.',
  since: EVERY_RELEASE,
  each: answersTo('checkout'),
  judge({ resource }) {
    const severity = texts(resource, 'messages', 'severity').find((one) => one.startsWith('requires_buyer_'));
    const message = `The checkout is ready_for_complete, and has an error of severity ${severity}.`;
    return statusOf(resource) === 'ready_for_complete' && holds(!severity, inside(resource, 'status'), message);
  },
  fault: {
    id: 'review-without-escalation',
    summary: "The business asks for the buyer's review, and calls the checkout ready.",
    probe: 'lifecycle',
    on: { answerHas: "$[?@=='ready_for_complete']" },
    response: [
      {
        set: '$.messages',
        to: [{ type: 'error', code: 'high_value', content: 'Review this.', severity: 'requires_buyer_review' }],
      },
    ],
  },
});

const incompleteExplained = businessCheck({
  id: 'ucp/incomplete-explained',
  level: 'warning',
  rule: 'An incomplete checkout has an error that says what it needs.',
  source: ucp('checkout > Status Values'),
  advice: 'Add an error for each gap, with a path. A platform has no other way to learn what to send.',
  since: EVERY_RELEASE,
  each: answersTo('checkout'),
  judge: ({ resource }) =>
    statusOf(resource) === 'incomplete' &&
    holds(
      messagesOf(resource, 'error').length > 0 || Object.keys(objectAt(resource.value, 'actions')).length > 0,
      inside(resource, 'messages'),
      'The checkout is incomplete, and has no message of type "error" that says what is missing.',
    ),
  fault: {
    id: 'incomplete-without-reason',
    summary: 'The business does not say what an incomplete checkout lacks.',
    probe: 'lifecycle',
    on: { operation: 'create_checkout' },
    response: [{ remove: '$.messages' }],
  },
});

const standardRecoverable = businessCheck({
  id: 'ucp/standard-errors-recoverable',
  level: 'warning',
  rule: 'On a checkout, a standard error such as out_of_stock is recoverable.',
  source: ucp('checkout > Standard Errors'),
  advice: 'Platforms have their own screens for these codes. Any other severity sends the buyer away.',
  each: answersTo('checkout'),
  judge: ({ resource }) =>
    messagesOf(resource, 'error').map((error) => {
      const [code = '', severity] = [stringAt(error.value, 'code'), inside(error, 'severity')];
      return (
        STANDARD_ERRORS.includes(code) &&
        holds(severity.value === 'recoverable', severity, `${code} has severity ${quoted(severity.value)}.`)
      );
    }),
  fault: {
    id: 'decline-unrecoverable',
    summary: 'The business calls a declined card unrecoverable.',
    probe: 'declined-payment',
    on: { operation: 'complete_checkout' },
    response: [{ set: '$.messages[*].severity', to: 'unrecoverable' }],
  },
});

const goneUnrecoverable = businessCheck({
  id: 'ucp/not-found-unrecoverable',
  level: 'warning',
  rule: 'Where there is no checkout, cart or order to act on, the error is unrecoverable.',
  source: ucp('checkout > Error Handling'),
  advice: 'A recoverable error tells the platform to update the resource and try again, which cannot work.',
  each: callsOf('checkout', 'cart', 'order'),
  judge: ({ outcome, code }) =>
    outcome &&
    code === 'not_found' &&
    holds(
      texts(outcome, 'messages', 'severity').includes('unrecoverable'),
      inside(outcome, 'messages'),
      'not_found is not marked unrecoverable.',
    ),
  fault: {
    id: 'not-found-recoverable',
    summary: 'The business calls an unknown checkout a recoverable error.',
    probe: 'unknown-ids',
    response: [{ set: '$.messages[*].severity', to: 'recoverable' }],
  },
});

function isJsonPath(text: string): boolean {
  try {
    compile(text);
    return true;
  } catch {
    return false;
  }
}

const pathsValid = businessCheck({
  id: 'ucp/message-path-valid',
  level: 'error',
  rule: "A message's path is an RFC 9535 JSONPath.",
  source: ucp('checkout > Message Error'),
  advice: 'Write $.line_items[0].quantity, not a JSON Pointer or a bare name.',
  since: EVERY_RELEASE,
  each: heard,
  judge: ({ outcome }) =>
    outcome &&
    parts(outcome, 'messages', 'path').map(
      (path) =>
        typeof path.value === 'string' &&
        holds(isJsonPath(path.value), path, `The path ${quoted(path.value)} is no JSONPath.`),
    ),
  fault: {
    id: 'path-as-pointer',
    summary: 'The business writes the path of a message as a JSON Pointer.',
    probe: 'lifecycle',
    on: { operation: 'create_checkout' },
    response: [{ set: '$.messages[0].path', to: '/buyer/email' }],
  },
});

export const MESSAGE_CHECKS: readonly Check[] = [
  readyNeedsNoBuyer,
  incompleteExplained,
  standardRecoverable,
  goneUnrecoverable,
  pathsValid,
];
