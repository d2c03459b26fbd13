import { isDeepStrictEqual } from 'node:util';
import { parseJson } from '@seamline/protocols/json';
import { ucpCallOf } from '../../checks/readings/ucp/calls.ts';
import { applyEdit, type Editable } from '../../core/faults/edits.ts';
import type { Armed, Fault, Injection, Injector, Rule } from '../../core/faults/fault.ts';
import { isAmong, matches, needsAnswer } from '../../core/faults/selector.ts';
import { substituteFor } from '../../core/faults/substitute.ts';
import { bodyOf, type Side, senderOf } from '../../core/trace/message.ts';
import type { Exchange, HttpExchange } from '../../core/trace/trace.ts';
import { formOf } from './rest-form.ts';

/** Signs an edited HTTP message again, if its sender is one of ours. */
export type Resign = <Message extends Editable>(
  exchange: HttpExchange,
  side: Side,
  message: Message,
) => Promise<Message>;

interface Due {
  fault: Fault;
  rule: Rule;
}

function canHappen({ network }: Rule, { kind }: Exchange): boolean {
  return network === undefined || kind === 'http' || (kind === 'tool' && !network.startsWith('http-'));
}

/** A half of any exchange as an `Editable`, and the way back. */
function editable(exchange: Exchange, side: Side): { message: Editable; restore(edited: Editable): unknown } {
  if (exchange.kind === 'http' || exchange.kind === 'message')
    return { message: exchange[side] ?? {}, restore: (edited) => edited };
  const message = { body: JSON.stringify(bodyOf(exchange, side)) };
  if (exchange.kind === 'tools') return { message, restore: ({ body }) => parseJson(body) };
  const member = side === 'request' ? 'input' : 'output';
  return { message, restore: ({ body }) => ({ ...exchange[side], [member]: parseJson(body) }) };
}

async function edited(
  message: Editable,
  rule: Rule,
  exchange: Exchange,
  side: Side,
  resign: Resign,
): Promise<Editable> {
  const call = exchange.kind === 'http' && !rule.envelope ? ucpCallOf(exchange) : undefined;
  const form = formOf(exchange.kind === 'http' ? { ...exchange, [side]: message } : exchange, rule.envelope);
  const root = call?.transport === 'mcp' ? [] : ((side === 'request' ? call?.request : call?.outcome)?.path ?? []);
  const plain = (form.exchange.kind === 'http' && form.exchange[side]) || message;
  const changed = (rule[side] ?? []).reduce<Editable>(
    (last, edit) => applyEdit(last, edit, root, bodyOf(form.exchange, 'request')),
    plain,
  );
  if (isDeepStrictEqual(changed, plain)) return message;
  const result = form.back(side, changed);
  return exchange.kind === 'http' && rule.resign !== false ? resign(exchange, side, result) : result;
}

/** `faults` is read for each exchange, so a fault can be switched while the testbed runs. */
export function createInjector(faults: readonly Fault[], resign: Resign): Injector {
  const injections: Injection[] = [];
  const counts = new Map<Rule, number>();

  function isDue(rule: Rule, exchange: Exchange): boolean {
    const inTurn = needsAnswer(rule.on) === (exchange.response !== undefined);
    if (!inTurn || !canHappen(rule, exchange) || !matches(rule.on, formOf(exchange, rule.envelope).exchange))
      return false;
    const count = (counts.get(rule) ?? 0) + 1;
    counts.set(rule, count);
    return isAmong(count, rule.on.nth);
  }

  function dueFor(exchange: Exchange): Due[] {
    return faults.flatMap((fault) =>
      (fault.rules ?? []).filter((rule) => isDue(rule, exchange)).map((rule) => ({ fault, rule })),
    );
  }

  async function substitute(
    due: readonly Due[],
    exchange: Exchange,
    history: readonly Exchange[],
  ): Promise<Exchange['response']> {
    for (const { fault, rule } of due) {
      const earlier = (): Exchange[] => history.map((one) => formOf(one, rule.envelope).exchange);
      const given = rule.answer && substituteFor(rule.answer, exchange, earlier);
      if (!given) continue;
      const answer = 'headers' in given ? formOf(exchange, rule.envelope).back('response', given) : given;
      injections.push({ fault: fault.id, exchange: exchange.id });
      const signs = exchange.kind === 'http' && 'headers' in answer && rule.resign !== false;
      return signs ? resign(exchange, 'response', answer) : answer;
    }
    return undefined;
  }

  async function edit(due: readonly Due[], exchange: Exchange, side: Side): ReturnType<Armed['edit']> {
    if (!due.some(({ rule }) => rule[side])) return undefined;
    const { message, restore } = editable(exchange, side);
    let [recorded, delivered] = [message, message];
    for (const { fault, rule } of due) {
      const next = await edited(delivered, rule, exchange, side, resign);
      if (next === delivered) continue;
      injections.push({ fault: fault.id, exchange: exchange.id });
      if (fault.culprit === senderOf({ exchange, side })) {
        recorded = recorded === delivered ? next : await edited(recorded, rule, exchange, side, resign);
      }
      delivered = next;
    }
    return { recorded: restore(recorded), delivered: restore(delivered) };
  }

  return {
    injections,
    arm(exchange, history) {
      const due = dueFor(exchange);
      const disturbing = due.find(({ rule }) => rule.network);
      if (disturbing) injections.push({ fault: disturbing.fault.id, exchange: exchange.id });
      return {
        network: disturbing?.rule.network,
        delayMs: disturbing?.rule.delayMs,
        editsAnswer: due.some(({ rule }) => rule.response),
        substitute() {
          if (!exchange.response) return substitute(due, exchange, history);
          const late = dueFor(exchange);
          due.push(...late);
          return substitute(late, exchange, history);
        },
        edit: (side) => edit(due, exchange, side),
      };
    },
  };
}
