import { isDeepStrictEqual } from 'node:util';
import { pointer } from '@seamline/protocols/json';
import { type FactRow, fail, PASS, type Verdict } from '../../core/check/check.ts';
import { type Link, links, type Statement } from '../../core/trace/facts.ts';
import { grouped } from '../../core/trace/lookup.ts';
import { inside, senderOf } from '../../core/trace/message.ts';
import { type Trace, view } from '../../core/trace/trace.ts';
import { type Change, type DealFact, isCarried } from '../readings/deal/fact.ts';
import { hiddenHop } from '../readings/deal/hidden-hop.ts';
import { noticesIn } from '../readings/deal/notices.ts';
import { approvedQuotes } from '../readings/deal/quotes.ts';

/** What the later statement of a link is held against, for use in a sentence. */
function basisOf({ trace, link: { kind, before } }: Change): string {
  const bases = {
    relay: `what the ${senderOf(before)} said`,
    answer: 'what was asked for',
    later: `what this ${before.checkoutId === undefined ? 'cart' : 'checkout'} held before`,
    update: 'what it was before an update that gave no cause to change it',
    unasked: 'what the agent last showed, and nobody asked the agent to change it',
    quote: approvedQuotes(trace).includes(before) ? 'the quote that the buyer approved' : "the page's cart",
    catalog: 'the catalog',
  };
  return bases[kind];
}

/** Each value of a fact that both ends of a link state. */
function pairsOf(fact: Pick<DealFact, 'read' | 'absent' | 'crosses'>, trace: Trace, link: Link): Change[] {
  const pairs: Change[] = [];
  const before = fact.read(link.before);
  const after = before && (before.size > 0 || fact.absent !== undefined) && fact.read(link.after);
  if (!before || !after) return pairs;
  for (const key of fact.absent === undefined ? before.keys() : new Set([...before.keys(), ...after.keys()])) {
    const was = before.get(key)?.value ?? fact.absent;
    const is = after.get(key)?.value ?? fact.absent;
    if (was !== undefined && is !== undefined && (fact.crosses?.(link, key, trace) ?? true))
      pairs.push({ trace, link, key, was, is });
  }
  return pairs;
}

function isSame(fact: DealFact, change: Change): boolean {
  return change.was === change.is || isDeepStrictEqual(change.was, change.is) || Boolean(fact.same?.(change));
}

/** A message accounts for the fact that it is about, and for what is computed from that. */
function isAnnounced(fact: DealFact, { trace, link, key, is }: Change): boolean {
  if (isCarried(link)) return false;
  const notices = [...(link.between ?? []), link.after].flatMap(noticesIn);
  if (notices.length === 0) return false;
  if (notices.some((notice) => fact.isAbout?.(notice, key))) return true;
  // An error of any kind may mean that the whole update was refused.
  const kept = link.unchanged && (fact.read(link.unchanged)?.get(key)?.value ?? fact.absent);
  if (notices.some(({ isError }) => isError) && isDeepStrictEqual(kept, is)) return true;
  return (fact.follows ?? []).some((source) =>
    pairsOf(source, trace, link).some((change) => !isSame(source, change) && isAnnounced(source, change)),
  );
}

function unseenHop({ trace, link }: Change): string | undefined {
  if (isCarried(link) || senderOf(link.after) === 'assistant') return undefined;
  return hiddenHop(trace, link.after) ?? hiddenHop(trace, link.before);
}

const linksTo = view((trace: Trace): Map<Statement, Link[]> => grouped(links(trace), ({ after }) => after));

/** The statements through which a value came to a link unchanged, the earliest first. */
function trailOf(fact: DealFact, { trace, link, key, was }: Change): Statement[] {
  const trail = [link.before];
  for (let earlier: Link | undefined = link; earlier && trail.length < 3 && trail[0]?.exchange.kind !== 'tool'; ) {
    earlier = linksTo(trace)
      .get(earlier.before)
      ?.find(({ before, kind }) => kind !== 'catalog' && isDeepStrictEqual(fact.read(before)?.get(key)?.value, was));
    if (earlier) trail.unshift(earlier.before);
  }
  return trail;
}

/** The failure of a link, with the fact as each party had it on the way there. */
function failureOf(fact: DealFact, change: Change): Verdict {
  const { link, key } = change;
  const row = (statement: Statement): FactRow => {
    const stated = fact.read(statement)?.get(key);
    return { party: senderOf(statement), value: stated ? fact.show(stated.value, statement, key) : 'none' };
  };
  const [earlier, later] = [link.before, link.after].map((statement) => fact.read(statement)?.get(key)?.path);
  // What is gone is missed in the member that held it.
  const path = later ?? earlier?.slice(0, 1) ?? [];
  const { note, ...details } = fact.details?.(change) ?? {};
  const sentences = [`The ${fact.title(key)} differs from ${basisOf(change)}.`, note, unseenHop(change)];
  return fail(inside(link.after, ...path), sentences.filter(Boolean).join(' '), {
    facts: [...trailOf(fact, change).map(row), { ...row(link.after), pointer: pointer(path) }],
    expected: row(link.before).value,
    actual: row(link.after).value,
    grounds: earlier && [inside(link.before, ...earlier)],
    ...details,
  });
}

/** Holds one fact across every link. A change that was announced gives no verdict: the buyer has to approve it. */
export function preserved(fact: DealFact): (trace: Trace) => Iterable<Verdict> {
  return function* judge(trace) {
    // Not a `view`: what is kept for as long as the trace slows the garbage collector.
    const known = new Map<Statement, ReturnType<DealFact['read']>>();
    const read: DealFact['read'] = (one) => (known.has(one) ? known : known.set(one, fact.read(one))).get(one);
    const readOnce = { read, absent: fact.absent, crosses: fact.crosses };
    for (const link of links(trace)) {
      for (const change of pairsOf(readOnce, trace, link)) {
        const harms = !isSame(fact, change) && (fact.harms?.(change) ?? true);
        if (harms === false) yield PASS;
        else if (!isAnnounced(fact, change)) yield harms === true ? failureOf(fact, change) : harms;
      }
    }
  };
}
