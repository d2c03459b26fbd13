import { at, stringAt } from '@seamline/protocols/json';
import { CAPABILITY, UCP_VERSION } from '@seamline/protocols/ucp/names';
import { type Check, fail, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { COMPLETED_ANYWAY } from '../../faults/stock-edits.ts';
import { onEach } from '../../on-each.ts';
import { answersTo, type CallWithResource } from '../../readings/business/calls.ts';
import { money } from '../../readings/business/money.ts';
import {
  messagesOf,
  parts,
  sameTerms,
  statusOf,
  sumOf,
  termsOf,
  texts,
  totalsOf,
} from '../../readings/business/parts.ts';
import { told } from '../../readings/business/refusal.ts';
import { twinsApartFrom } from '../../readings/business/twins.ts';

/** Checkouts that were asked for with claims, each beside the same one without. */
const claimed = twinsApartFrom('context', 'eligibility');

function provisionalIn(checkout: Located): Located[] {
  return parts(checkout, 'discounts', 'applied').filter(({ value }) => at(value, 'provisional') === true);
}

function showsAcceptance(checkout: Located): boolean {
  return (
    texts(checkout, 'messages', 'code').includes('eligibility_accepted') ||
    texts(checkout, 'discounts', 'applied', 'eligibility').length > 0
  );
}

/** Only where the checkout's one claim was openly set aside. Any other may have been accepted, and need proof. */
function completesDespiteClaim({ resource, before }: CallWithResource): Verdict | undefined {
  const claims = [before?.resource, before?.request].map((one) => texts(one, 'context', 'eligibility').length);
  const setAside = texts(before?.resource, 'messages', 'code').includes('eligibility_not_accepted');
  if (!setAside || Math.max(...claims) !== 1) return undefined;
  const blocked = texts(resource, 'messages', 'code').includes('eligibility_invalid');
  return holds(!blocked, inside(resource, 'messages'), 'A claim that was not accepted stopped the completion.');
}

/** The answer itself says that a claim was set aside, so this needs no twin. */
function setsAsideWithoutError({ resource }: CallWithResource): Verdict[] {
  return messagesOf(resource, 'error')
    .filter(({ value }) => at(value, 'code') === 'eligibility_not_accepted')
    .map((error) => fail(error, 'A claim that was not accepted brought an error. Expected a warning at most.'));
}

const blocksNothing: Check = {
  id: 'ucp/unknown-claim-blocks-nothing',
  level: 'error',
  rule: 'An eligibility claim that the business does not accept brings no error.',
  source: ucp('checkout > Eligibility Verification at Completion'),
  advice: 'Ignore the claim, and add the warning eligibility_not_accepted.',
  judge: onEach(
    (trace) => [...claimed(trace), ...answersTo('checkout')(trace)],
    (call) => {
      if (!('twin' in call))
        return [setsAsideWithoutError(call), call.operation === 'complete_checkout' && completesDespiteClaim(call)];
      const { resource, twin, answer } = call;
      if (resource && showsAcceptance(resource)) return undefined;
      const added = resource && messagesOf(resource, 'error').length > messagesOf(twin.resource, 'error').length;
      return holds(
        resource && !added,
        answer,
        `With an eligibility claim, the same request got ${resource ? 'an error' : told(call)}.`,
      );
    },
  ),
  faults: [
    faultIn(
      'ucp/same-basket',
      'unknown-claim-refused',
      'The business refuses a checkout for a claim that it does not know.',
      {
        on: { has: '$.context.eligibility' },
        answer: { status: 400, body: { code: 'invalid_request', content: 'Unknown claim.' } },
      },
    ),
  ],
};

const refusalTold: Check = {
  id: 'ucp/unaccepted-claim-warned',
  level: 'warning',
  rule: 'A claim that has no effect gets a warning, so that the buyer expects no benefit.',
  source: ucp('checkout > Eligibility Verification at Completion'),
  advice: 'Add the warning eligibility_not_accepted.',
  judge: onEach(
    claimed,
    ({ request, resource, twin }) =>
      resource &&
      texts(request, 'context', 'eligibility').length > 0 &&
      !showsAcceptance(resource) &&
      termsOf(resource) === termsOf(twin.resource) &&
      holds(
        messagesOf(resource, 'warning').length > 0,
        inside(resource, 'messages'),
        'The request has a claim in context.eligibility. It changed nothing, and no warning says that it was not accepted.',
      ),
  ),
  faults: [
    faultIn('ucp/same-basket', 'claim-ignored-silently', 'The business ignores a claim without a warning.', {
      response: [{ remove: "$.messages[?@.type=='warning']" }],
    }),
  ],
};

const benefitListed: Check = {
  id: 'ucp/claim-benefit-listed',
  level: 'error',
  rule: 'Where discounts are negotiated, a claim that lowers the total shows as a discount that names it.',
  source: ucp('discount > Eligibility Claims'),
  advice:
    'Add to discounts.applied an entry with automatic, provisional and eligibility. The buyer must know that it is not final.',
  judge: onEach(claimed, ({ resource, twin, agreed }) => {
    if (!resource || !agreed?.capabilities.has(CAPABILITY.discount)) return undefined;
    const saved = sumOf(totalsOf(twin.resource, 'total')) - sumOf(totalsOf(resource, 'total'));
    const listed =
      provisionalIn(resource).length > 0 || texts(resource, 'discounts', 'applied', 'eligibility').length > 0;
    return (
      saved > 0 &&
      holds(
        listed,
        inside(resource, 'discounts'),
        `A claim in context.eligibility took ${money(resource, saved)} off the total, and no provisional discount shows it.`,
      )
    );
  }),
  faults: [
    faultIn(
      'ucp/unproven-claim',
      'claim-discount-looks-final',
      'The business shows the benefit of an unproven claim as an ordinary discount.',
      {
        on: { operation: 'create_checkout' },
        response: [{ remove: "$.discounts.applied[*]['provisional','eligibility']" }],
      },
    ),
  ],
};

const resolved: Check = {
  id: 'ucp/claims-resolved-at-completion',
  level: 'error',
  rule: 'A completed checkout has no provisional discount and no eligibility_invalid error.',
  source: ucp('discount > Verification at Checkout'),
  advice: 'Verify each accepted claim before you charge. Then clear provisional, or stop with eligibility_invalid.',
  judge: onEach(answersTo('checkout'), ({ resource }) => {
    const [open] = [
      ...provisionalIn(resource),
      ...messagesOf(resource, 'error').filter(({ value }) => at(value, 'code') === 'eligibility_invalid'),
    ];
    return (
      statusOf(resource) === 'completed' &&
      holds(!open, open ?? resource, 'The checkout was completed with a claim still unproven.')
    );
  }),
  faults: [
    faultIn(
      'ucp/unproven-claim',
      'unproven-claim-completed',
      'The business completes a checkout whose claim it could not verify.',
      { on: { operation: 'complete_checkout', nth: 1 }, response: COMPLETED_ANYWAY },
    ),
  ],
};

const onlyReported: Check = {
  id: 'ucp/unproven-claim-only-reported',
  level: 'error',
  rule: 'A claim that fails at completion gives a recoverable error. In 2026-04-08 it changes nothing but the messages.',
  source: ucp('checkout > Eligibility Verification at Completion'),
  advice:
    'Send eligibility_invalid as a recoverable error, and keep the prices and the discount. It is for the platform to bring proof or to withdraw the claim.',
  judge: onEach(answersTo('complete_checkout'), ({ resource, before, release }) => {
    const error = messagesOf(resource, 'error').find(({ value }) => at(value, 'code') === 'eligibility_invalid');
    const severity = stringAt(error?.value, 'severity');
    // The status follows from the messages, so it may fall back to incomplete.
    const unmoved = error &&
      before && {
        ...before.resource,
        value: { ...Object(before.resource.value), status: statusOf(resource) },
      };
    return (
      error && [
        holds(
          severity === 'recoverable',
          inside(error, 'severity'),
          `The error eligibility_invalid has severity ${quoted(severity)}. Expected "recoverable".`,
        ),
        release === UCP_VERSION &&
          unmoved &&
          sameTerms(resource, unmoved, 'A claim failed, and more than the messages changed.'),
      ]
    );
  }),
  faults: [
    faultIn(
      'ucp/unproven-claim',
      'failed-claim-unrecoverable',
      'The business gives the platform no way to withdraw a claim that failed.',
      {
        on: { operation: 'complete_checkout' },
        response: [{ set: "$.messages[?@.code=='eligibility_invalid'].severity", to: 'unrecoverable' }],
      },
    ),
  ],
};

export const ELIGIBILITY_CHECKS: readonly Check[] = [blocksNothing, refusalTold, benefitListed, resolved, onlyReported];
