import { pointer } from '@seamline/protocols/json';
import { exponent, formatMoney } from '@seamline/protocols/money/currency';
import { type FactRow, fail, type Verdict } from '../../core/check/check.ts';
import type { Fact, Statement } from '../../core/trace/facts.ts';
import { type Link, links } from '../../core/trace/facts.ts';
import { grouped } from '../../core/trace/lookup.ts';
import { inside, senderOf } from '../../core/trace/message.ts';
import { type Trace, view } from '../../core/trace/trace.ts';

/** What the later statement of a link is held against, for use in a sentence. */
export function basisOf({ kind, before }: Link): string {
  const bases = {
    relay: `what the ${senderOf(before)} said`,
    answer: 'what was asked for',
    later: 'what this checkout held before',
    quote: 'the quote that the buyer approved',
    catalog: 'the catalog',
  };
  return bases[kind];
}

export function money(amount: number, { currency, exchange }: Statement): string {
  if (!currency) return String(amount);
  return exchange.kind === 'tool' ? formatMoney(amount, currency.value) : `${amount} ${currency.value}`;
}

/** Names the commonest slip: minor units taken for major ones, or every currency taken to have two decimals. */
export function scaleHint(before: number, after: number, { currency }: Statement): string {
  const factor = [10, 100, 1000].find((one) => before * one === after || after * one === before);
  const digits = exponent(currency?.value ?? '');
  if (!factor || digits === undefined) return '';
  const unit = digits === 0 ? 'has no minor unit' : `has ${digits} decimals`;
  return ` ${currency?.value} ${unit}, so this is ${factor} times too ${after > before ? 'much' : 'little'}.`;
}

interface Reading<Value> {
  read(statement: Statement): Fact<Value> | undefined;
  show(value: Value, statement: Statement): string;
}

const linksTo = view((trace: Trace): Map<Statement, Link[]> => grouped(links(trace), ({ after }) => after));

/** The failure of a link, with the fact as each party had it on the way there. */
export function changed<Value>(trace: Trace, link: Link, message: string, { read, show }: Reading<Value>): Verdict {
  const original = read(link.before)?.value;
  const trail = [link.before];
  for (let earlier: Link | undefined = link; earlier && trail.length < 3 && trail[0]?.exchange.kind !== 'tool'; ) {
    earlier = linksTo(trace)
      .get(earlier.before)
      ?.find(({ before, kind }) => kind !== 'catalog' && read(before)?.value === original);
    if (earlier) trail.unshift(earlier.before);
  }
  const row = (statement: Statement): FactRow => {
    const fact = read(statement);
    return { party: senderOf(statement), value: fact ? show(fact.value, statement) : 'none' };
  };
  const place = inside(link.after, ...(read(link.after)?.path ?? []));
  const last = { ...row(link.after), pointer: pointer(read(link.after)?.path ?? []) };
  return fail(place, message, {
    facts: [...trail.map(row), last],
    expected: row(link.before).value,
    actual: last.value,
    grounds: [inside(link.before, ...(read(link.before)?.path ?? []))].filter(({ path }) => path.length > 0),
  });
}
