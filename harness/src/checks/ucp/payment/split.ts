import { at, listAt, numberAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import { NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { boundsOf, fitsCombination } from '@seamline/protocols/ucp/split-payments';
import { type Check, fail, holds, PASS, quoted, ucp } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEachSince } from '../../on-each.ts';
import { isActive } from '../../readings/business/active.ts';
import { money } from '../../readings/business/money.ts';
import { amountsAgree, messagesOf, parts, statusOf, sumOf, texts } from '../../readings/business/parts.ts';
import { profiles } from '../../readings/business/profiles.ts';
import { businessProfileAt } from '../../readings/http/documents.ts';
import { acceptanceOf, type Submission, submissions, wasReady } from '../../readings/payment/submissions.ts';
import { defers, selectedTerm, targetsOf } from '../../readings/payment/terms.ts';

const SINCE = '2026-08-25';
const PROBE = 'ucp/split-payments';
const ERRORS = ucp('split-payments > Error Handling');

const hasAmount = ({ value }: Located): boolean => numberAt(value, 'amount') !== undefined;

function splits(trace: Trace): Submission[] {
  return submissions(trace).filter((one) => one.instruments.length > 0 && isActive(trace, one, NEW_CAPABILITY.split));
}

function combinationsIn(profile: Located): Located[] {
  return parts(profile, 'ucp', 'capabilities', NEW_CAPABILITY.split, 'config', 'allowed_combinations');
}

interface Objection {
  cause: 'combination' | 'excess' | 'shortfall' | 'declined';
  /** Completes "A split …". */
  words: string;
  /** The place of the instrument that has to fail. */
  index?: number;
}

/** Why the trace shows that a split cannot be paid. */
function objectionTo(
  { instruments, before, resource, exchange, release }: Submission,
  trace: Trace,
): Objection | undefined {
  const profile = businessProfileAt(trace, exchange.end, release);
  const allowed = profile ? combinationsIn(profile) : [];
  const types = instruments.map(({ value }) => at(value, 'type'));
  const misfit: Objection | undefined =
    allowed.length > 0 && !allowed.some(({ value }) => fitsCombination(types, listAt(value)))
      ? { cause: 'combination', words: `over ${quoted(types)}, which is none of the allowed_combinations,` }
      : undefined;
  if (misfit && types.length > 1) return misfit;
  const checkout = resource ?? before?.resource;
  const [stated, total = Number.NaN] = [sumOf(instruments.filter(hasAmount)), amountIn(checkout?.value)];
  const shown = (amount: number): string => (checkout ? money(checkout, amount) : String(amount));
  const words = `whose amounts come to ${shown(stated)}, for a total of ${shown(total)},`;
  if (stated > total) return { cause: 'excess', words };
  if (stated < total && instruments.every(hasAmount) && !defers(selectedTerm(checkout)))
    return { cause: 'shortfall', words };
  const declined = at(trace.declinedCard, 'credential');
  const index = instruments.findIndex(
    ({ value }) =>
      declined && sortedJson(at(value, 'credential')) === sortedJson(declined) && numberAt(value, 'amount'),
  );
  return index < 0 ? misfit : { cause: 'declined', words: 'with a share for the declined card', index };
}

const combinationsPossible: Check = {
  id: 'ucp/split-combinations-possible',
  level: 'error',
  rule: 'No group of allowed_combinations has a max below its min.',
  source: ucp('split-payments > Instrument Group'),
  advice: 'State max wherever min is above 1, since max defaults to 1.',
  judge: onEachSince(SINCE, profiles, (profile) =>
    combinationsIn(profile).map((combination) =>
      listAt(combination.value).map((group, index) => {
        const { min, max } = boundsOf(group);
        return holds(
          max >= min,
          inside(combination, index),
          `A group of instruments has min ${min} and max ${max}, so no payment can meet it.`,
        );
      }),
    ),
  ),
  faults: [
    faultIn(PROBE, 'split-group-impossible', 'The business offers a combination that nothing can match.', {
      on: { operation: 'profile' },
      response: [{ replace: /"allowed_combinations":\[/, with: '$&[{"types":["voucher"],"min":2}],' }],
    }),
  ],
};

const impossibleRefused: Check = {
  id: 'ucp/impossible-split-refused',
  level: 'error',
  rule: 'A split gets an error if it matches no allowed combination, if its amounts miss the total, or if a card in it is declined. A single instrument without an amount that matches none only warns.',
  source: ERRORS,
  advice: 'Match the types and add up the amounts before you authorize anything. Never adjust a stated amount.',
  judge: onEachSince(SINCE, splits, (split, trace) => {
    const objection = objectionTo(split, trace);
    if (!objection) return undefined;
    const { cause, words } = objection;
    const { decided, instruments } = split;
    // A business may hold that one instrument is no split, and that its list need not mention it.
    const level = instruments.length === 1 && !instruments.some(hasAmount) ? 'warning' : 'error';
    if (!decided) return split.resource ? undefined : PASS;
    const accepted = acceptanceOf(split);
    if (accepted)
      return fail(accepted, `A split ${words} was paid. Expected an error.`, {
        cause,
        level,
        whole: level === 'error',
      });
    const explained = messagesOf(decided, 'error').length > 0;
    return holds(explained, inside(decided, 'messages'), `A split ${words} got no error.`, { cause, level });
  }),
  faults: [
    faultIn(PROBE, 'split-amount-ignored', 'The business charges the whole total to a card that was to pay a part.', {
      on: { operation: 'complete_checkout', has: '$.payment[?length(@) == 1 && @[0].amount == 1]' },
      request: [{ remove: '$.payment.instruments[0].amount' }],
    }),
  ],
};

const UNSAID = 'The split has failed, and no error says payment_failed.';

const failureUndone: Check = {
  id: 'ucp/failed-split-undone',
  level: 'error',
  rule: 'A split that fails says payment_failed, at each instrument that has failed, and shows no amount as charged.',
  source: ERRORS,
  advice: 'Void every authorization, leave amount out, and give each failed instrument an error whose path selects it.',
  judge: onEachSince(SINCE, splits, (split, trace) => {
    const { decided, instruments, request, resource, answer, code } = split;
    const found = objectionTo(split, trace);
    // A checkout that was not ready may have failed before it tried the declined card.
    const objection = wasReady(split) || found?.cause !== 'declined' ? found : undefined;
    // For too much, or the wrong types, any error will do.
    const unpaid = wasReady(split) && /shortfall|declined/.test(objection?.cause ?? '');
    const said = [code, ...texts(answer, 'messages', 'code')].includes('payment_failed');
    if (!resource) return unpaid && holds(said, answer, UNSAID);
    if (!decided || !request || statusOf(decided)?.startsWith('complete')) return undefined;
    const errors = messagesOf(decided, 'error');
    const failures = errors.filter(({ value }) => at(value, 'code') === 'payment_failed');
    // An escalation may be for a bank's challenge, during which the other instruments stay authorized.
    if (statusOf(decided) === 'requires_escalation' && failures.length === 0 && !objection) return undefined;
    const charged = parts(decided, 'payment', 'instruments').find(hasAmount);
    if (charged)
      return fail(inside(charged, 'amount'), 'The split has failed, and an instrument still shows an amount.');
    // A path may name a member or an id that only the answer has.
    const instrumentsOf = ({ value }: Located): unknown[] =>
      [request, decided]
        .map((message) => targetsOf(at(value, 'path'), message))
        .find(({ length }) => length > 0)
        ?.flatMap(([, member, index]) => (member === 'instruments' ? (index ?? []) : [])) ?? [];
    const aboutInstrument = errors.some(
      (one) =>
        instrumentsOf(one).length > 0 || /^\$\W+payment\W+instruments\W+\d/.test(stringAt(one.value, 'path') ?? ''),
    );
    // A term with several schedules rules out the split as a whole.
    const byInstrument =
      instruments.length > 1 && (!objection || objection.cause === 'declined') && !defers(selectedTerm(decided));
    const due = unpaid || (byInstrument && aboutInstrument);
    const place = inside(decided, 'messages');
    if (failures.length === 0) return holds(!due, place, UNSAID);
    const blamed = failures.map(instrumentsOf).flatMap((selected) => (selected.length === 1 ? selected : []));
    const unreported = errors.flatMap(instrumentsOf).find((index) => !blamed.includes(index));
    if (byInstrument && unreported !== undefined)
      return fail(place, `An error is about the instrument at ${unreported}, which has no payment_failed of its own.`);
    // A card with an open amount pays the rest, so a split that has one can fail only at an instrument.
    const takesRest = instruments.some((one) => at(one.value, 'type') === 'card' && !hasAmount(one));
    if (!byInstrument || !(objection || takesRest)) return PASS;
    const named = blamed.some((index) => index === (objection?.index ?? index));
    return holds(named, place, 'No payment_failed has a path that selects the instrument which failed.');
  }),
  faults: [
    faultIn(
      PROBE,
      'failed-split-keeps-charge',
      'The business leaves the first card charged when the second is declined.',
      {
        on: { operation: 'complete_checkout', answerHas: "$.messages[?@.path=='$.payment.instruments[1]']" },
        response: [{ merge: '$.payment.instruments[0]', with: { amount: 1 } }],
      },
    ),
    faultIn(PROBE, 'failed-instrument-unnamed', 'The business does not say which card of a split was declined.', {
      on: { operation: 'complete_checkout' },
      response: [{ set: "$.messages[?@.code=='payment_failed'].path", to: '$.payment' }],
    }),
  ],
};

const amountsReported: Check = {
  id: 'ucp/split-amounts-reported',
  level: 'error',
  rule: 'Under split payments a completed checkout shows what each submitted instrument paid: a stated amount as it was stated, and all of them the total. An open amount that is paid past an earlier open card is a warning.',
  source: ucp('split-payments > Response: Actual Charges'),
  advice: "Set amount on each instrument that you charged, in the minor units of the checkout's currency.",
  judge: onEachSince(SINCE, splits, ({ decided, instruments }) => {
    if (!decided || statusOf(decided) !== 'completed') return undefined;
    const shown = parts(decided, 'payment', 'instruments');
    if (instruments.length === 1 && (shown.length === 0 || defers(selectedTerm(decided)))) return undefined;
    const byId = new Map(shown.map((one) => [at(one.value, 'id'), one]));
    // A business may give the instruments ids of its own, and then only their order pairs them.
    const renamed = !instruments.some(({ value }) => byId.has(at(value, 'id')));
    const pairs = instruments.map((sent, index) => ({
      sent,
      paid: renamed ? shown[index] : byId.get(at(sent.value, 'id')),
    }));
    const place = inside(decided, 'payment', 'instruments');
    const paid = sumOf(pairs.flatMap((pair) => (pair.paid && hasAmount(pair.paid) ? pair.paid : [])));
    const total = amountIn(decided.value) ?? Number.NaN;
    const stranger = shown.find((one) => hasAmount(one) && !pairs.some((pair) => pair.paid === one));
    const open = pairs.filter(({ sent }) => !hasAmount(sent));
    const card = open.findIndex(({ sent }) => at(sent.value, 'type') === 'card');
    const early =
      card < 0 ? undefined : open.slice(card + 1).find((pair) => numberAt(pair.paid?.value, 'amount'))?.paid;
    return [
      // A prepaid card may have run out.
      early &&
        fail(early, 'This instrument paid a part that an earlier card with an open amount had first claim on.', {
          level: 'warning',
          cause: 'order',
        }),
      amountsAgree(
        place,
        paid,
        total,
        `The submitted instruments show ${money(place, paid)} as paid, and the total is ${money(place, total)}.`,
      ),
      stranger && fail(stranger, 'An instrument that this completion did not submit shows an amount.'),
      pairs.map(({ sent, paid: one }) => {
        const [stated, got = 0] = [sent, one].map((instrument) => numberAt(instrument?.value, 'amount'));
        const message = `The instrument ${quoted(at(sent.value, 'id'))} was to pay ${money(place, stated)}, and paid ${money(place, got)}.`;
        return stated !== undefined && amountsAgree(one ?? place, got, stated, message);
      }),
    ];
  }),
  faults: [
    faultIn(PROBE, 'open-amount-unreported', 'The business does not say what the card with the open amount paid.', {
      on: { operation: 'complete_checkout' },
      response: [{ remove: '$.payment.instruments[1].amount' }],
    }),
  ],
};

export const SPLIT_CHECKS: readonly Check[] = [combinationsPossible, impossibleRefused, failureUndone, amountsReported];
