import { at, listAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import { type Check, fail, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEachSince } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { money } from '../../readings/business/money.ts';
import { orders } from '../../readings/business/orders.ts';
import { amountsAgree, parts, statusOf, sumOf } from '../../readings/business/parts.ts';
import { disclosuresIn, pointersToTerms, selectedTerm, targetsOf } from '../../readings/payment/terms.ts';

const ACCEPTED = ['payment', 'accepted_term'];

/** By checkout, its views with a selected term from the last one that could still change. */
const agreements = view((trace: Trace): Map<unknown, Located[]> => {
  const views = answersTo('checkout')(trace).map(({ resource }) => resource);
  return new Map(
    [...grouped(views, ({ value }) => at(value, 'id'))].map(([id, all]) => {
      const lastOpen = all.findLastIndex((one) => !statusOf(one)?.startsWith('complete'));
      return [id, all.slice(Math.max(lastOpen, 0)).filter(selectedTerm)];
    }),
  );
});

const firstTerms = view((trace: Trace): Map<unknown, unknown> => {
  const stated = orders(trace).filter(({ order }) => at(order.value, ...ACCEPTED));
  return new Map(stated.reverse().map(({ order: { value } }) => [at(value, 'id'), at(value, ...ACCEPTED)]));
});

function dealOf(term: unknown): string {
  const schedules = listAt(term, 'schedules').map((one) => `${at(one, 'amount')} ${stringAt(one, 'type')}`);
  return `${quoted(at(term, 'id'))} (${schedules.join(', ')})`;
}

function* disclosuresCarried(order: Located, checkout: Located): Iterable<Verdict> {
  const selected = selectedTerm(checkout)?.path.at(-1);
  const pointsAtTerm = (query: unknown): boolean =>
    targetsOf(query, order).some((path) => path.join() === ACCEPTED.join());
  for (const { value } of disclosuresIn(checkout)) {
    const terms = targetsOf(at(value, 'path'), checkout).filter(([, member]) => member === 'terms');
    if (terms.length === 0) continue;
    const code = at(value, 'code');
    const carried = disclosuresIn(order).filter((one) => at(one.value, 'code') === code);
    if (!terms.some(([, , index]) => index === selected)) {
      const same = (one: Located): boolean => at(one.value, 'content') === at(value, 'content');
      // The accepted term may have had a disclosure in the same words.
      const stray = disclosuresIn(checkout).filter(same).length === 1 && carried.find(same);
      if (stray) yield fail(stray, `The order has the disclosure ${quoted(code)} of a term that was not accepted.`);
      continue;
    }
    const lacks = `The order has no disclosure ${quoted(code)} whose path is $.payment.accepted_term.`;
    yield holds(
      carried.some((one) => pointsAtTerm(at(one.value, 'path'))),
      inside(order, 'messages'),
      lacks,
    );
    const policies = parts(order, 'policies').filter((one) => at(one.value, 'type') === code);
    const paired = policies.length === 0 || policies.some((one) => listAt(one.value, 'applies_to').some(pointsAtTerm));
    yield holds(
      paired,
      inside(order, 'policies'),
      `The policy ${quoted(code)} does not apply to $.payment.accepted_term.`,
    );
  }
}

export const orderKeepsTerm: Check = {
  id: 'ucp/order-keeps-payment-term',
  level: 'error',
  rule: "An order carries the payment term that was selected, with that term's disclosures and no other's. Its schedules add up to the new order's total, and it never changes.",
  source: ucp('terms > Order Payment'),
  advice: 'Copy the selected term to payment.accepted_term once. Record later changes in adjustments.',
  judge: onEachSince('2026-08-25', orders, ({ order }, trace) => {
    const term = inside(order, ...ACCEPTED);
    const views = agreements(trace).get(at(order.value, 'checkout_id')) ?? [];
    const [agreed, first] = [selectedTerm(views.at(-1))?.value, firstTerms(trace).get(at(order.value, 'id'))];
    if (!term.value)
      return Boolean(agreed ?? first) && fail(term, `The order lacks the accepted term ${dealOf(agreed ?? first)}.`);
    const [due, total = Number.NaN] = [sumOf(parts(term, 'schedules')), amountIn(order.value)];
    const untouched = parts(order, 'adjustments').length === 0 && first === term.value;
    return [
      holds(
        sortedJson(term.value) === sortedJson(first),
        term,
        "The order's accepted term has changed since it was first shown.",
      ),
      holds(
        dealOf(agreed ?? term.value) === dealOf(term.value),
        term,
        `The buyer accepted ${dealOf(agreed)}, and the order has ${dealOf(term.value)}.`,
      ),
      untouched &&
        amountsAgree(
          term,
          due,
          total,
          `The accepted term comes to ${money(term, due)}, and the order's total is ${money(term, total)}.`,
        ),
      views.map((checkout) => [...disclosuresCarried(order, checkout)]),
      pointersToTerms(order).map((one) =>
        holds(targetsOf(one.value, order).length > 0, one, `${quoted(one.value)} selects nothing in this order.`),
      ),
    ];
  }),
  faults: [
    faultIn('ucp/payment-terms', 'accepted-term-dropped', 'The business leaves the accepted term out of the order.', {
      on: { operation: 'get_order' },
      response: [{ remove: '$.payment' }, { remove: '$.messages' }],
    }),
    faultIn(
      'ucp/payment-terms',
      'term-disclosure-dropped',
      "The business leaves a term's disclosure out of the order.",
      {
        on: { operation: 'get_order' },
        response: [{ remove: '$.messages' }],
      },
    ),
  ],
};
