import { at, objectAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import { NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { type Check, fail, holds, PASS, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEachSince } from '../../on-each.ts';
import { isActive } from '../../readings/business/active.ts';
import { answersTo, callsOf } from '../../readings/business/calls.ts';
import { newErrors } from '../../readings/business/changes.ts';
import { money } from '../../readings/business/money.ts';
import {
  amountsAgree,
  basketOf,
  distinct,
  messagesOf,
  parts,
  statusOf,
  sumOf,
  textAt,
  texts,
  totalsOf,
} from '../../readings/business/parts.ts';
import { entriesOf } from '../../readings/business/profiles.ts';
import { acceptanceOf, submissions } from '../../readings/payment/submissions.ts';
import { defers, pointersIn, rewriting, selectedTerm, targetsOf } from '../../readings/payment/terms.ts';

const SINCE = '2026-08-25';
const PROBE = 'ucp/payment-terms';
const SELECTING = ucp('terms > Selecting a payment term');

const idIn = (checkout: Located | undefined): string | undefined =>
  stringAt(checkout?.value, 'payment', 'selected_term_id');

/** The texts of a description, in whichever formats it has. */
function wordsOf({ value }: Located): string[] {
  return Object.values(objectAt(value)).flatMap((one) => stringAt(one)?.trim().toLowerCase() || []);
}

function wording(term: Located): Verdict[] {
  const description = inside(term, 'description');
  const title = textAt(term.value, 'title');
  const repeats = wordsOf(description).includes(title.trim().toLowerCase());
  return [
    holds(!repeats, description, `The description of the term ${quoted(title)} repeats its title.`),
    ...parts(term, 'schedules', 'description').map((one) =>
      holds(wordsOf(one).length > 0, one, `A schedule of the term ${quoted(title)} has a blank description.`),
    ),
  ];
}

const consistent: Check = {
  id: 'ucp/payment-terms-consistent',
  level: 'error',
  rule: "Payment terms have distinct ids and descriptions that say something. One is selected, and its schedules add up to the checkout's total. The targets of its disclosures and policies select something.",
  source: ucp('terms > Amounts'),
  advice: 'Work the schedules out again from the total in every answer, and put the rounding into one of them.',
  judge: onEachSince(SINCE, answersTo('checkout'), ({ resource }) => {
    const terms = parts(resource, 'payment', 'terms');
    if (terms.length === 0 && idIn(resource) === undefined) return undefined;
    const selected = selectedTerm(resource);
    const [due, total = Number.NaN] = [sumOf(selected ? parts(selected, 'schedules') : []), amountIn(resource.value)];
    return [
      selected
        ? amountsAgree(
            inside(selected, 'schedules'),
            due,
            total,
            `The selected term's schedules come to ${money(resource, due)}, and the total is ${money(resource, total)}.`,
          )
        : fail(
            inside(resource, 'payment', 'selected_term_id'),
            `selected_term_id is ${quoted(idIn(resource))}, which names none of the terms.`,
          ),
      distinct(parts(resource, 'payment', 'terms', 'id'), 'terms have the id'),
      terms.map(wording),
      pointersIn(resource).map((one) =>
        holds(targetsOf(one.value, resource).length > 0, one, `${quoted(one.value)} selects nothing in this checkout.`),
      ),
    ];
  }),
  faults: [
    faultIn(PROBE, 'schedules-miss-total', 'The business leaves the shipping out of the schedules.', {
      on: { operation: 'create_checkout' },
      response: [{ raise: '$.payment.terms[*].schedules[0].amount', by: -100 }],
    }),
  ],
};

/** All that the buyer has chosen beside the term. */
function choicesIn(checkout: Located): string {
  const { buyer, context, discounts, fulfillment } = unchangedUpdate(checkout.value);
  return sortedJson([basketOf(checkout), buyer, context, discounts, fulfillment]);
}

const costShown: Check = {
  id: 'ucp/payment-term-cost-shown',
  level: 'error',
  rule: 'If choosing a payment term changes the total, a discount or a fee in the totals changes the same way, and the subtotal stays.',
  source: ucp('terms > Amounts'),
  advice: 'Keep the prices, and add an entry of type fee or discount whose display_text names the term.',
  judge: onEachSince(SINCE, answersTo('update_checkout'), ({ resource, before }) => {
    if (!before || !idIn(before.resource) || idIn(before.resource) === idIn(resource)) return undefined;
    const change = (amount: (checkout: Located) => number): number => amount(resource) - amount(before.resource);
    const total = change(({ value }) => amountIn(value) ?? Number.NaN);
    if (!total || choicesIn(resource) !== choicesIn(before.resource)) return undefined;
    const shown = change((one) =>
      sumOf(parts(one, 'totals').filter(({ value }) => /^(discount|fee)$/.test(textAt(value, 'type')))),
    );
    const hidden = change((one) => sumOf(totalsOf(one, 'subtotal')));
    const how = hidden ? `${money(resource, hidden)} of that lies in the subtotal` : 'no discount or fee says so';
    const message = `The term ${quoted(idIn(resource))} changes the total by ${money(resource, total)}, and ${how}.`;
    return holds(!hidden && !(shown * total <= 0), inside(resource, 'totals'), message);
  }),
  faults: [
    faultIn(PROBE, 'term-fee-hidden', 'The business passes the fee for paying later off as a surcharge on shipping.', {
      on: { operation: ['update_checkout', 'get_checkout', 'complete_checkout'] },
      response: [{ set: "$.totals[?@.type=='fee'].type", to: 'handling' }],
    }),
  ],
};

const selectedOnUpdate: Check = {
  id: 'ucp/payment-term-selected-on-update',
  level: 'error',
  rule: 'A platform sends selected_term_id in an update alone, never on create or complete, and takes it from the latest terms.',
  source: SELECTING,
  advice: "Select a term in an update, and show the buyer the answer's total before you complete.",
  judge: onEachSince(SINCE, callsOf('create_checkout', 'update_checkout', 'complete_checkout'), (call, trace) => {
    const { request, operation, before, exchange } = call;
    const sent = request && inside(request, 'payment', 'selected_term_id');
    if (!sent || (sent.value === undefined && !isActive(trace, call, NEW_CAPABILITY.terms))) return undefined;
    if (operation !== 'update_checkout')
      return holds(sent.value === undefined, sent, `The ${operation} request selects a payment term.`);
    if (sent.value === undefined || before?.exchange.from !== exchange.from || before.exchange.network)
      return undefined;
    const offered = texts(before.resource, 'payment', 'terms', 'id');
    const message = `The update selects the term ${quoted(sent.value)}, and the last answer offered ${quoted(offered)}.`;
    return holds(offered.includes(textAt(sent.value)), sent, message, { cause: 'unlisted' });
  }),
  faults: [
    {
      ...faultIn(PROBE, 'term-selected-on-create', 'The assistant selects a payment term before it has seen any.', {
        on: { operation: 'create_checkout' },
        request: [{ merge: '$', with: { payment: { selected_term_id: 'now' } } }],
      }),
      culprit: 'assistant',
    },
  ],
};

/** Whether an update that kept the basket, the addresses and the delivery options has lost one of those options. */
function losesOption(request: Located, now: Located, earlier: Located): boolean {
  const options = (one: Located): string[] => texts(one, 'fulfillment', 'methods', 'groups', 'selected_option_id');
  const delivery = (one: Located): string =>
    sortedJson([
      basketOf(one),
      texts(one, 'fulfillment', 'methods', 'selected_destination_id'),
      texts(one, 'fulfillment', 'methods', 'destinations', 'postal_code'),
    ]);
  const kept = options(request).filter((id) => options(earlier).includes(id));
  return delivery(now) === delivery(earlier) && kept.some((id) => !options(now).includes(id));
}

const changeWarned: Check = {
  id: 'ucp/payment-term-change-warned',
  level: 'error',
  rule: 'An answer that substitutes, drops or rewrites the selected payment term, or gives up a delivery option for it, warns with payment_term_changed. It is only a warning if instalments follow a new total, if only texts change, or if an update named no term or was refused.',
  source: SELECTING,
  advice: 'Compare the term in effect with the one that was asked for or last shown, and add the warning.',
  judge: onEachSince(SINCE, answersTo('checkout'), ({ operation, request, resource, before }) => {
    const [now, earlier] = [selectedTerm(resource), selectedTerm(before?.resource)];
    const updates = operation === 'update_checkout' && !statusOf(resource)?.startsWith('complete');
    const asked = updates ? idIn(request) : undefined;
    const expected = asked ?? idIn(before?.resource);
    if (expected === undefined) return undefined;
    const warned = messagesOf(resource, 'warning').some(({ value }) => at(value, 'code') === 'payment_term_changed');
    const [place, silence] = [inside(resource, 'messages'), 'and no warning says payment_term_changed.'];
    // Without terms the total is due at once. A closed checkout need not repeat them.
    if (!now) {
      const dropped =
        idIn(resource) === undefined && defers(earlier) && !/^(complete|canceled)/.test(statusOf(resource) ?? '');
      return dropped && holds(warned, place, `The term ${quoted(expected)} is gone, ${silence}`);
    }
    if (idIn(resource) !== expected) {
      // An update that is refused as a whole leaves the term as it was.
      const unchanged = idIn(resource) === idIn(before?.resource) && newErrors(resource, before?.resource).length > 0;
      const refused =
        (unchanged && texts(resource, 'payment', 'terms', 'id').includes(expected)) ||
        texts(resource, 'messages', 'path').some((path) => path.includes('selected_term_id'));
      const message = `The term ${quoted(idIn(resource))} has taken the place of ${quoted(expected)}, ${silence}`;
      return holds(warned, place, message, { level: refused || (updates && !asked) ? 'warning' : 'error' });
    }
    if (expected !== idIn(before?.resource)) {
      const lost = request && before && losesOption(request, resource, before.resource);
      return holds(warned || !lost, place, `The new term has displaced the selected delivery option, ${silence}`);
    }
    const changed = earlier && rewriting(now, earlier);
    // A text may be in the buyer's language, or speak of the basket.
    if (changed === 'texts' && before && choicesIn(resource) !== choicesIn(before.resource)) return PASS;
    const follows = changed === 'amounts' && amountIn(resource.value) !== amountIn(before?.resource.value);
    // To pay the total in full is the same term whatever the total.
    if (!changed || (follows && !defers(now))) return PASS;
    const message = `The ${changed} of the selected term changed, ${silence}`;
    return holds(warned, place, message, { level: follows || changed === 'texts' ? 'warning' : 'error' });
  }),
  faults: [
    faultIn(PROBE, 'term-substituted-silently', 'The business selects another payment term without a word.', {
      response: [{ remove: "$.messages[?@.code=='payment_term_changed']" }],
    }),
  ],
};

const funded: Check = {
  id: 'ucp/payment-term-funded',
  level: 'error',
  rule: 'A term with several schedules is paid with one instrument, and a term that defers a payment only with a handler and a type that the checkout offers.',
  source: ucp('terms > Payment instruments and eligibility'),
  advice:
    'Refuse such a completion with the error payment_failed, and place no order. One instrument has to be good for every later charge.',
  judge: onEachSince(SINCE, submissions, (submission) => {
    const { before, resource, instruments, answer } = submission;
    const checkout = selectedTerm(before?.resource) ? before?.resource : resource;
    const term = selectedTerm(checkout);
    if (!checkout || !term) return undefined;
    const { length } = parts(term, 'schedules');
    const offered = entriesOf(checkout, 'payment_handlers');
    const takes = (handler: Located, { value }: Located): boolean => {
      const types = texts(handler, 'available_instruments', 'type');
      return (
        at(handler.value, 'id') === at(value, 'handler_id') &&
        (types.length === 0 || types.includes(textAt(value, 'type')))
      );
    };
    const unfit = offered.length > 0 && instruments.find((one) => !offered.some((handler) => takes(handler, one)));
    const flaw =
      (length > 1 &&
        instruments.length > 1 &&
        `${instruments.length} instruments, though a term with ${length} schedules takes only one`) ||
      (defers(term) && unfit && `a ${quoted(at(unfit.value, 'type'))}, which the checkout does not offer for it`);
    return (
      !!flaw &&
      holds(!acceptanceOf(submission), inside(answer, 'status'), `complete_checkout accepted payment with ${flaw}.`)
    );
  }),
  faults: [
    faultIn(
      'ucp/split-instalments',
      'instalments-split',
      'The business lets two cards share a term with instalments.',
      {
        on: { operation: 'complete_checkout' },
        request: [{ remove: '$.payment.instruments[0]' }],
        response: [
          { raise: '$.payment.instruments[0].amount', by: -1 },
          { replace: /"instruments":\[/, with: '$&{"id":"share_1","handler_id":"mockpay","type":"card","amount":1},' },
        ],
      },
    ),
  ],
};

export const TERM_CHECKS: readonly Check[] = [consistent, costShown, selectedOnUpdate, changeWarned, funded];
