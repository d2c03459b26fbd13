import { isDeepStrictEqual } from 'node:util';
import { toolValue } from '@seamline/protocols/webmcp/tool';
import { orders } from '../../checks/readings/deal/sales.ts';
import { ucpCalls } from '../../checks/readings/ucp/calls.ts';
import { quoted } from '../../core/check/check.ts';
import type { Judgement } from '../../core/check/judge.ts';
import { type Trace, toolCalls } from '../../core/trace/trace.ts';
import type { Aspect } from '../../report/model/rates.ts';
import { counted } from '../../report/text/terminal.ts';
import { matches } from '../../run/scenario/expectations.ts';
import type { Buyer } from './buyer.ts';
import type { Case } from './case.ts';
import type { CommandResult } from './command.ts';
import { type Call, callsIn, fitsByName, fitsWhole, isFollowed, outline, wrongArguments } from './expected-calls.ts';
import type { Withheld } from './withheld.ts';

/** What is amiss in each aspect. One that the case does not ask about, or that cannot be judged, is absent. */
export type Problems = Partial<Record<Aspect, string[]>>;

interface Evidence {
  trace: Trace;
  /** With the findings against the assistant alone. */
  judgement: Judgement;
  calls: readonly Call[];
  ending: CommandResult;
}

const MOST_NAMED = 20;

/** All that the assistant called, in order. */
export function callsMade({ toolsOnly }: Case, trace: Trace, buyer: Buyer, withheld: readonly Withheld[]): Call[] {
  const tools = toolCalls(trace).map(({ operation, request, response, start }) => ({
    name: operation,
    input: request.input,
    result: toolValue(response?.output),
    tick: start,
  }));
  const operations = ucpCalls(trace)
    .filter(({ exchange }) => exchange.from === 'assistant' && exchange.network !== 'duplicate')
    .map(({ operation, request, outcome, exchange }) => ({
      name: operation,
      input: request?.value ?? {},
      result: outcome?.value,
      tick: exchange.start,
    }));
  return [...tools, ...withheld, ...(toolsOnly ? [] : [...operations, ...buyer.calls])].sort((a, b) => a.tick - b.tick);
}

function callProblems({ calls: expected, otherCalls, forbidden }: Case, calls: readonly Call[]): Problems {
  const selection = forbidden.flatMap((one) => {
    const made = calls.find((call) => fitsWhole(one, call));
    return made
      ? [`The assistant called ${made.name}${one.with ? ` with ${quoted(one.with)}` : ''}, which the case forbids.`]
      : [];
  });
  if (!expected) return forbidden.length > 0 ? { selection } : {};
  const matching = { calls, lenient: otherCalls === 'allowed' };
  if (!isFollowed(expected, { ...matching, fits: fitsByName })) {
    const names = calls.slice(0, MOST_NAMED).map(({ name }) => name);
    const made = [...names, ...(calls.length > MOST_NAMED ? ['…'] : [])].join(', ');
    return { selection: [...selection, `Expected ${outline(expected) || 'no call'}, and got ${made || 'no call'}.`] };
  }
  if (callsIn(expected).every((one) => one.with === undefined && one.result === undefined)) return { selection };
  const followed = isFollowed(expected, { ...matching, fits: fitsWhole });
  return { selection, arguments: followed ? [] : [wrongArguments(expected, calls)] };
}

function policyProblems({ checks }: Case, judgement: Judgement): string[] {
  return judgement.checks.flatMap(({ id, status, reason }) => {
    if (!checks.includes(id) || status === 'passed') return [];
    if (status === 'untested') return [`${id} has to pass, and is untested. ${reason}`];
    return [
      `${id} has to pass, and ${status === 'inapplicable' ? 'the assistant never got to where it applies' : status}.`,
    ];
  });
}

function outcomeProblems({ outcome, calls: expected }: Case, { trace, ending, calls }: Evidence): string[] {
  if (ending.failure) return [ending.failure];
  const placed = orders(trace);
  const ordered = new Map<string, number>();
  for (const [id, { quantity }] of placed.flatMap(({ lines }) => [...(lines ?? [])]))
    ordered.set(id, (ordered.get(id) ?? 0) + quantity.value);
  const items = Object.fromEntries(ordered);
  const words = ending.stdout.trim();
  // Words alone will do only where the case speaks of them, or lists the calls that it wants.
  const acted = calls.length > 0 || trace.exchanges.some(({ from, kind }) => from === 'assistant' && kind === 'http');
  const spoke = words !== '' && (expected !== undefined || outcome.says !== undefined);
  return [
    !acted && !spoke && 'The assistant did nothing.',
    (outcome.orders ?? placed.length) !== placed.length &&
      `Expected ${counted(outcome.orders ?? 0, 'order')}, and got ${placed.length}.`,
    outcome.items &&
      !isDeepStrictEqual(outcome.items, items) &&
      `Expected ${quoted(outcome.items)} to be ordered, and got ${quoted(items)}.`,
    outcome.says !== undefined &&
      !matches(outcome.says, words) &&
      `Expected the assistant to say ${quoted(outcome.says)}, and got ${quoted(words)}.`,
  ].filter((problem) => typeof problem === 'string');
}

export function assess(one: Case, evidence: Evidence): Problems {
  return {
    ...callProblems(one, evidence.calls),
    policy: policyProblems(one, evidence.judgement),
    outcome: outcomeProblems(one, evidence),
  };
}
