import { at, objectAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { CAPABILITY, UCP_VERSION } from '@seamline/protocols/ucp/names';
import { type Check, fail, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { COMPLETED_ANYWAY } from '../../faults/stock-edits.ts';
import { AUGUST, onEach } from '../../on-each.ts';
import { extendsCall } from '../../readings/business/active.ts';
import { admittedCalls, answersTo, type BusinessCall, type CallWithResource } from '../../readings/business/calls.ts';
import { changedMembers, isRecoverable, lastWrite, pointsInto } from '../../readings/business/changes.ts';
import { money } from '../../readings/business/money.ts';
import {
  basketOf,
  messagesOf,
  parts,
  sameTerms,
  statusOf,
  sumOf,
  termsOf,
  textAt,
  texts,
  totalsOf,
} from '../../readings/business/parts.ts';
import { told } from '../../readings/business/refusal.ts';
import { isAccepted } from '../../readings/business/sound.ts';
import { type Twin, twinsApartFrom } from '../../readings/business/twins.ts';
import { flawIn } from '../../readings/ucp/flaws.ts';

/** Checkouts and carts that were asked for with claims, each beside the same one without. */
const claimed = twinsApartFrom('context', 'eligibility');

function provisionalIn(checkout: Located): Located[] {
  return parts(checkout, 'discounts', 'applied').filter(({ value }) => at(value, 'provisional') === true);
}

function isInvalidClaim({ value }: Located): boolean {
  return at(value, 'code') === 'eligibility_invalid';
}

function showsAcceptance(checkout: Located): boolean {
  return (
    texts(checkout, 'messages', 'code').includes('eligibility_accepted') ||
    texts(checkout, 'discounts', 'applied', 'eligibility').length > 0
  );
}

/** Only where the checkout's one claim was openly set aside. Any other may have been accepted, and need proof. */
function completesDespiteClaim(call: BusinessCall): Verdict | undefined {
  const views = [call.before, lastWrite(call)];
  const claims = views
    .flatMap((one) => [one?.resource, one?.request])
    .map((one) => texts(one, 'context', 'eligibility').length);
  const setAside = views.some((one) => texts(one?.resource, 'messages', 'code').includes('eligibility_not_accepted'));
  if (!setAside || Math.max(...claims) !== 1) return undefined;
  const blocked = texts(call.answer, 'messages', 'code').includes('eligibility_invalid');
  return holds(!blocked, inside(call.answer, 'messages'), 'A claim that was not accepted stopped the completion.');
}

/** The answer itself says that a claim was set aside, so this needs no twin. */
function setsAsideWithoutError({ answer }: BusinessCall): Verdict[] {
  return [answer, ...messagesOf(answer, 'error')]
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
    (trace): (Twin | (BusinessCall & { twin?: undefined }))[] => [...claimed(trace), ...admittedCalls(trace)],
    (call, trace) => {
      if (!call.twin)
        return [setsAsideWithoutError(call), call.operation === 'complete_checkout' && completesDespiteClaim(call)];
      const { resource, twin, answer } = call;
      if (resource ? showsAcceptance(resource) : flawIn(trace)(call)) return undefined;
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
    ({ operation, request, resource, twin }) =>
      operation === 'create_checkout' &&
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

/** The updates that add a claim, and change nothing else that a price may rest on. The twin is the answer before. */
function claimsAdded(trace: Trace): Twin[] {
  return answersTo(
    'update_checkout',
    'update_cart',
  )(trace).flatMap((call) => {
    const { request, resource, before } = call;
    const claims = texts(request, 'context', 'eligibility');
    const sent = claims.length > 0 && lastWrite(call)?.request;
    if (!sent || !before || claims.every((one) => texts(sent, 'context', 'eligibility').includes(one))) return [];
    const [now, then] = [request, sent].map((one) =>
      sortedJson([
        { ...objectAt(one?.value, 'context'), eligibility: 0 },
        texts(one, 'discounts', 'codes'),
        at(one?.value, 'payment'),
      ]),
    );
    const moved = changedMembers(resource, before.resource).some((member) => /buyer|fulfillment|currency/.test(member));
    const signedIn = call.exchange.request.headers.authorization !== before.exchange.request.headers.authorization;
    return now === then && !moved && !signedIn && basketOf(resource) === basketOf(before.resource)
      ? { ...call, twin: before }
      : [];
  });
}

const benefitListed: Check = {
  id: 'ucp/claim-benefit-listed',
  level: 'error',
  rule: 'Where discounts are negotiated, a claim that lowers the total shows as a discount that names it.',
  source: ucp('discount > Eligibility Claims'),
  advice:
    'Add to discounts.applied an entry with automatic, provisional and eligibility. The buyer must know that it is not final.',
  judge: onEach(
    (trace) => [...claimed(trace), ...claimsAdded(trace)],
    (call, trace) => {
      const { resource, twin } = call;
      if (!resource || !extendsCall(trace, call, CAPABILITY.discount)) return undefined;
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
    },
  ),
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
    const [open] = [...provisionalIn(resource), ...parts(resource, 'messages').filter(isInvalidClaim)];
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

/** A completion that fails with a claim still open may have failed for another reason first, such as a declined card. */
function unnamedFailure(call: CallWithResource): Verdict | undefined {
  const { resource, operation } = call;
  const accepted = parts(resource, 'messages').filter(({ value }) => at(value, 'code') === 'eligibility_accepted');
  const open = provisionalIn(resource).length + accepted.length > 0;
  if (operation !== 'complete_checkout' || !open || /^(complete|canceled)/.test(statusOf(resource) ?? ''))
    return undefined;
  const errors = messagesOf(resource, 'error');
  const aboutClaim = ({ value }: Located): boolean =>
    /eligib|claim|discounts\W+applied/.test(`${textAt(value, 'code')} ${textAt(value, 'path')}`) ||
    accepted.some((one) => pointsInto(one, 'actions') && at(one.value, 'path') === at(value, 'path'));
  const unexplained =
    errors.length === 0 ? provisionalIn(resource).length > 0 && !isAccepted(call) : errors.some(aboutClaim);
  const message = 'The completion failed with a claim still unproven, and no error has the code eligibility_invalid.';
  return unexplained ? fail(inside(resource, 'messages'), message) : undefined;
}

/** An Action is known to be a claim's by a type that names it, or by the message that accepted the claim. */
function selectsVerification(call: CallWithResource, error: Located): Verdict | false {
  const { resource, before } = call;
  const messages = [resource, before?.resource ?? []].flat().flatMap((one) => parts(one, 'messages'));
  const accepted = messages.filter(({ value }) => at(value, 'code') === 'eligibility_accepted');
  const names = [resource, before?.resource, lastWrite(call)?.request]
    .flatMap((one) => [...texts(one, 'context', 'eligibility'), ...texts(one, 'discounts', 'applied', 'eligibility')])
    .map((claim) => claim.slice(claim.lastIndexOf('.') + 1));
  const pending = Object.keys(objectAt(resource.value, 'actions')).some(
    (type) =>
      ['eligib', ...names].some((name) => type.includes(name)) ||
      accepted.some(({ value }) => textAt(value, 'path').includes(type)),
  );
  const selected = messagesOf(resource, 'error').some((one) => pointsInto(one, 'actions'));
  return (
    pending && holds(selected, inside(error, 'path'), 'An Action is to verify the claim, and no error selects it.')
  );
}

const onlyReported: Check = {
  id: 'ucp/unproven-claim-only-reported',
  level: 'error',
  rule: 'A claim that fails at completion gives the recoverable error eligibility_invalid, at the Action that is to verify it. In 2026-04-08 it changes nothing but the messages.',
  source: ucp('checkout > Eligibility Verification at Completion'),
  advice:
    'Send eligibility_invalid as a recoverable error, and keep the prices and the discount. It is for the platform to bring proof or to withdraw the claim.',
  judge: onEach(answersTo('checkout'), (call) => {
    const { operation, resource, before, release } = call;
    const errors = messagesOf(resource, 'error').filter(isInvalidClaim);
    const error = errors.find((one) => !isRecoverable(one)) ?? errors[0];
    if (!error) return unnamedFailure(call);
    const severity = stringAt(error?.value, 'severity');
    // The status follows from the messages, so it may fall back to incomplete.
    const unmoved = error &&
      before && {
        ...before.resource,
        value: { ...Object(before.resource.value), status: statusOf(resource) },
      };
    return [
      holds(
        severity === 'recoverable',
        inside(error, 'severity'),
        `The error eligibility_invalid has severity ${quoted(severity)}. Expected "recoverable".`,
      ),
      release >= AUGUST && operation === 'complete_checkout' && selectsVerification(call, error),
      release === UCP_VERSION &&
        operation === 'complete_checkout' &&
        unmoved &&
        sameTerms(resource, unmoved, 'A claim failed, and more than the messages changed.'),
    ];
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
