import { at, listAt, objectAt, sortedJson, stringAt } from '@seamline/protocols/json';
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
import { amountsAgree, parts, statusOf, sumOf, texts } from '../../readings/business/parts.ts';
import { disclosuresIn, pointersIn, rewriting, selectedTerm, targetsOf } from '../../readings/payment/terms.ts';

const ACCEPTED = ['payment', 'accepted_term'];

/** By checkout, its views with a selected term from the last one that could still change. */
const agreements = view((trace: Trace): Map<unknown, Located[]> => {
  return new Map(
    [...grouped(answersTo('checkout')(trace), ({ resource }) => at(resource.value, 'id'))].map(([id, all]) => {
      const lastOpen = all.findLastIndex(({ resource }) => !statusOf(resource)?.startsWith('complete'));
      // The buyer may have gone on at continue_url, and chosen another term there.
      const handedOver =
        at(all[lastOpen]?.resource.value, 'continue_url') && all[lastOpen + 1]?.operation !== 'complete_checkout';
      const views = all.slice(handedOver ? lastOpen + 1 : Math.max(lastOpen, 0)).map(({ resource }) => resource);
      return [id, views.filter(selectedTerm)];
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
  const termsOf = (disclosure: unknown): unknown[] =>
    targetsOf(at(disclosure, 'path'), checkout).flatMap(([, member, index]) => (member === 'terms' ? [index] : []));
  // A path to the whole list has no index, and governs every term.
  const isOfOtherTerm = (disclosure: unknown): boolean =>
    termsOf(disclosure).length > 0 && !termsOf(disclosure).some((index) => (index ?? selected) === selected);
  for (const { value } of disclosuresIn(checkout)) {
    if (termsOf(value).length === 0) continue;
    const code = at(value, 'code');
    const carried = disclosuresIn(order).filter((one) => at(one.value, 'code') === code);
    if (isOfOtherTerm(value)) {
      // The accepted term or an item may have had a disclosure with the same code, or in the same words.
      const owed = disclosuresIn(checkout).filter((one) => !isOfOtherTerm(one.value));
      const stray = disclosuresIn(order).find((one) =>
        ['code', 'content'].some(
          (name) =>
            at(one.value, name) === at(value, name) && !owed.some((other) => at(other.value, name) === at(value, name)),
        ),
      );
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

/** The items that each policy and disclosure of an answer is about, by what it says. */
function itemsTargeted(answer: Located): Map<string, { place: Located; items: unknown[] }[]> {
  const notices = [...parts(answer, 'policies'), ...disclosuresIn(answer)].map((place) => {
    const { applies_to, path, type, code, description, content } = objectAt(place.value);
    const items = [...listAt(applies_to), path]
      .flatMap((query) => targetsOf(query, answer))
      .flatMap(([member, index]) =>
        member === 'line_items' ? (stringAt(answer.value, member, index ?? -1, 'item', 'id') ?? []) : [],
      );
    return { place, items, words: sortedJson([type, code, description, content]) };
  });
  return grouped(notices, ({ words }) => words);
}

/** An order may list its lines in another order than its checkout, and may have gained some. */
function* targetsFollowed(order: Located, checkout: Located): Iterable<Verdict> {
  const [earlier, bought] = [itemsTargeted(checkout), texts(checkout, 'line_items', 'item', 'id')];
  for (const [words, notices] of itemsTargeted(order)) {
    const meant = earlier.get(words)?.flatMap(({ items }) => items) ?? [];
    for (const { place, items } of meant.length > 0 ? notices : []) {
      const stray = items.find((item) => bought.includes(String(item)) && !meant.includes(item));
      yield holds(!stray, place, `This was about ${quoted(meant)} in the checkout, and now selects ${quoted(stray)}.`);
    }
  }
}

/** The texts may be in another language, as a webhook's are. */
function scheduleKept(term: Located, agreed: Located): Verdict {
  const changed = rewriting(term, agreed) ?? (at(term.value, 'title') !== at(agreed.value, 'title') && 'texts');
  const message = `The order's term has other ${changed === 'texts' ? 'texts' : 'due dates'} than the one that the buyer accepted.`;
  return holds(!changed, term, message, { level: changed === 'texts' ? 'warning' : 'error' });
}

export const orderKeepsTerm: Check = {
  id: 'ucp/order-keeps-payment-term',
  level: 'error',
  rule: "An order carries the payment term that was selected, with that term's disclosures and no other's. Its schedules add up to the new order's total, and it never changes. Other texts only warn. Its disclosures and policies select the items that they selected in the checkout.",
  source: ucp('terms > Order Payment'),
  advice:
    'Copy the selected term to payment.accepted_term once, and point its disclosures there. Record later changes in adjustments.',
  judge: onEachSince('2026-08-25', orders, ({ order }, trace) => {
    const term = inside(order, ...ACCEPTED);
    const views = agreements(trace).get(at(order.value, 'checkout_id')) ?? [];
    const selected = selectedTerm(views.at(-1));
    const [agreed, first] = [selected?.value, firstTerms(trace).get(at(order.value, 'id'))];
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
      selected &&
        (dealOf(agreed) === dealOf(term.value)
          ? scheduleKept(term, selected)
          : fail(term, `The buyer accepted ${dealOf(agreed)}, and the order has ${dealOf(term.value)}.`)),
      untouched &&
        amountsAgree(
          term,
          due,
          total,
          `The accepted term comes to ${money(term, due)}, and the order's total is ${money(term, total)}.`,
        ),
      views.map((checkout) => [...disclosuresCarried(order, checkout), ...targetsFollowed(order, checkout)]),
      pointersIn(order).map((one) =>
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
