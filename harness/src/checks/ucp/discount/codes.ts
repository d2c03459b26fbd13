import { at } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import { extendsCall } from '../../readings/business/active.ts';
import { answersTo, type CallWithResource } from '../../readings/business/calls.ts';
import { isTurnedDown, lastWrite } from '../../readings/business/changes.ts';
import { basketOf, parts, statusOf, textAt, texts } from '../../readings/business/parts.ts';

const fold = (code: string): string => code.toLowerCase();

function appliedIn(basket: Located): string[] {
  return texts(basket, 'discounts', 'applied', 'code').map(fold);
}

/** A request that states its codes, where the extension is active. Both lists are in lower case. */
type Submission = CallWithResource & { sent: string[]; applied: string[] };

const submissions = view((trace: Trace): Submission[] =>
  answersTo(
    'create_checkout',
    'update_checkout',
    'create_cart',
    'update_cart',
  )(trace).flatMap((call) => {
    const { request, resource } = call;
    const active = extendsCall(trace, call, CAPABILITY.discount) ?? at(resource.value, 'discounts');
    const states = Array.isArray(at(request?.value, 'discounts', 'codes')) && !at(request?.value, 'cart_id');
    return active && states && !/^(complete|canceled)/.test(statusOf(resource) ?? '')
      ? { ...call, sent: texts(request, 'discounts', 'codes').map(fold), applied: appliedIn(resource) }
      : [];
  }),
);

const replaced: Check = {
  id: 'ucp/codes-replaced',
  level: 'error',
  rule: 'The codes in an update replace the earlier ones, and an empty list removes them all.',
  source: ucp('discount > Operations'),
  advice: 'Replace the stored codes with the discounts.codes of each update. [] removes them all.',
  judge: onEachSince(EVERY_RELEASE, submissions, (call) => {
    const { before, sent, applied, resource } = call;
    // A business may apply a code of its own accord.
    const given = [before?.resource, lastWrite(call)?.request].flatMap((one) =>
      texts(one, 'discounts', 'codes').map(fold),
    );
    return (
      before &&
      !isTurnedDown(call) &&
      appliedIn(before.resource)
        .filter((code) => !sent.includes(code) && given.includes(code))
        .map((code) =>
          holds(
            !applied.includes(code),
            inside(resource, 'discounts', 'applied'),
            `The update left out the code ${quoted(code)}, and it is still applied.`,
          ),
        )
    );
  }),
  faults: [
    faultIn('ucp/discount', 'empty-codes-ignored', 'The business keeps a code when the platform clears the list.', {
      on: { operation: 'update_checkout', has: '$.discounts[?length(@)==0]' },
      request: [{ set: '$.discounts.codes', to: ['WELCOME10'] }],
    }),
  ],
};

/** A code may rest on either, as one for free shipping does on the option that is chosen. */
function basketAndDelivery(resource: Located): string {
  return `${basketOf(resource)} ${JSON.stringify(unchangedUpdate(resource.value).fulfillment)}`;
}

/** The codes that an update sends again, for the same basket and delivery, after they were applied. */
function resent({ before, resource, sent }: Submission): string[] {
  return before && basketAndDelivery(before.resource) === basketAndDelivery(resource)
    ? appliedIn(before.resource).filter((code) => sent.includes(code))
    : [];
}

const anyCase: Check = {
  id: 'ucp/codes-ignore-case',
  level: 'error',
  rule: 'A code works in upper and lower case alike.',
  source: ucp('discount > Operations'),
  advice: 'Fold the case of both sides before you compare.',
  judge: onEachSince(EVERY_RELEASE, submissions, (call) => {
    const [now, then] = [call.request, lastWrite(call)?.request].map((request) =>
      texts(request, 'discounts', 'codes').join(),
    );
    const recased = now !== then && fold(now ?? '') === fold(then ?? '');
    return (
      recased &&
      resent(call).map((code) =>
        holds(
          call.applied.includes(code),
          inside(call.resource, 'discounts'),
          `${quoted(then)} was applied, and ${quoted(now)} is not.`,
        ),
      )
    );
  }),
  faults: [
    faultIn('ucp/discount', 'codes-case-sensitive', 'The business does not know its own code in lower case.', {
      on: { operation: 'update_checkout', nth: 1 },
      request: [{ set: '$.discounts.codes[0]', to: 'unknown' }],
    }),
  ],
};

const goodCodeStays: Check = {
  id: 'ucp/rejected-code-spoils-no-other',
  level: 'warning',
  rule: 'A code that is rejected leaves the other codes applied.',
  source: ucp('discount > Rejected Codes'),
  advice: 'Judge each code by itself, and report the ones that fail in messages.',
  judge: onEachSince(EVERY_RELEASE, submissions, (call) => {
    const good = resent(call);
    return (
      good.length > 0 &&
      call.sent.length > good.length &&
      holds(
        call.applied.length > 0,
        inside(call.resource, 'discounts'),
        `With another code beside it, ${quoted(good[0])} is no longer applied.`,
      )
    );
  }),
  faults: [
    faultIn('ucp/discount', 'bad-code-voids-all', 'The business drops every code when one is unknown.', {
      on: { has: '$.discounts.codes[1]' },
      request: [{ set: '$.discounts.codes[0]', to: 'unknown' }],
    }),
  ],
};

const rejectionTold: Check = {
  id: 'ucp/rejected-code-warned',
  level: 'warning',
  rule: 'A code that is not applied gets a warning, which platforms have to show.',
  source: ucp('discount > Rejected Codes'),
  advice: 'Add a message of type warning with a code such as discount_code_invalid. The buyer expects a discount.',
  judge: onEachSince(EVERY_RELEASE, submissions, ({ sent, applied, resource }) => {
    const rejected = sent.find((code) => !applied.includes(code));
    const warned = parts(resource, 'messages').some(
      ({ value }) =>
        at(value, 'type') === 'warning' ||
        (/^discount_code/.test(textAt(value, 'code')) && at(value, 'type') === 'error'),
    );
    return (
      rejected !== undefined &&
      holds(
        warned,
        inside(resource, 'messages'),
        `The code ${quoted(rejected)} is not applied, and no warning says so.`,
      )
    );
  }),
  faults: [
    faultIn('ucp/discount', 'code-rejected-silently', 'The business drops an unknown code without a word.', {
      response: [{ remove: "$.messages[?@.type=='warning']" }],
    }),
  ],
};

const automaticStays: Check = {
  id: 'ucp/automatic-discount-stays',
  level: 'warning',
  rule: 'Clearing the codes removes no automatic discount. An offer may have ended meanwhile, so this only warns.',
  source: ucp('discount > Automatic Discounts'),
  advice: 'Work automatic discounts out from the basket on each update, whatever the codes are.',
  judge: onEachSince(EVERY_RELEASE, submissions, ({ before, request, resource, sent }) => {
    const automaticIn = (basket: Located): unknown[] =>
      parts(basket, 'discounts', 'applied').flatMap(({ value }) =>
        at(value, 'automatic') ? [at(value, 'title')] : [],
      );
    // A business need not repeat these, so it is the requests that are compared.
    const alike = ['buyer', 'context', 'fulfillment'].every(
      (member) => textAt(request?.value, member) === textAt(before?.request?.value, member),
    );
    if (!before?.request || sent.length > 0 || !alike || basketOf(before.resource) !== basketOf(resource))
      return undefined;
    return automaticIn(before.resource).map((title) =>
      holds(
        automaticIn(resource).includes(title),
        inside(resource, 'discounts'),
        `Clearing the codes removed ${quoted(title)}.`,
        { grounds: [inside(before.resource, 'discounts')] },
      ),
    );
  }),
  faults: [
    faultIn(
      'ucp/automatic-discount',
      'automatic-discount-cleared',
      'The business takes an empty list of codes to remove every discount.',
      {
        on: { operation: 'update_checkout' },
        response: [
          { remove: "$..totals[?@.type=='items_discount']" },
          { set: '$.discounts.applied', to: [] },
          { set: '$..amount', to: 500 },
          // The messages that say what is missing have to stay.
          {
            replace: /"messages":\[/,
            with: '$&{"type":"warning","code":"price_changed","content":"The total has changed."},',
          },
        ],
      },
    ),
  ],
};

export const CODE_CHECKS: readonly Check[] = [replaced, anyCase, goodCodeStays, rejectionTold, automaticStays];
