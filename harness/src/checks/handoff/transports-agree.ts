import { at, listAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { type Check, fail, holds, OWN_RULE, PASS, quoted } from '../../core/check/check.ts';
import type { UcpCall } from '../../core/trace/facts.ts';
import { inside } from '../../core/trace/message.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { moneyTimes } from '../faults/stock-edits.ts';
import { type Answered, checkoutCalls, resourceIdOf, ucpCalls } from '../readings/ucp/calls.ts';

const NAMES = { rest: 'REST', mcp: 'MCP', a2a: 'A2A' };
/** Prices may change with time. */
const SAME_MOMENT_MS = 60_000;

function isOwn({ exchange }: UcpCall): boolean {
  return exchange.from === 'assistant' && !exchange.deliberate;
}

function callerOf({ profileUrl, exchange }: UcpCall): string {
  return `${profileUrl} ${exchange.request.headers.authorization}`;
}

/** What has to be the same, by the member that states it. Ids, times and wording may differ. */
function termsOf({ resource: { value } }: Answered): Record<string, string> {
  const lines = listAt(value, 'line_items').map(
    (line) => `${at(line, 'quantity')} × ${at(line, 'item', 'id')} at ${at(line, 'item', 'price')}`,
  );
  const totals = listAt(value, 'totals').map((entry) => `${at(entry, 'type')} ${at(entry, 'amount')}`);
  return {
    currency: String(at(value, 'currency')),
    line_items: lines.sort().join(', '),
    totals: totals.sort().join(', '),
    status: String(at(value, 'status')),
  };
}

/** Creations with the same body from the same caller on two transports, with no order between them to take stock. */
function* twins(trace: Trace): Iterable<[Answered, Answered]> {
  const firsts = new Map<string, Answered>();
  const calls = checkoutCalls(trace).filter(isOwn);
  if (calls.every(({ transport }) => transport === calls[0]?.transport)) return;
  for (const call of calls) {
    if (call.operation === 'complete_checkout') firsts.clear();
    if (call.operation !== 'create_checkout' || !call.request || at(call.request.value, 'cart_id')) continue;
    const key = `${callerOf(call)} ${sortedJson(call.request.value)}`;
    const first = firsts.get(key);
    if (!first || call.exchange.at - first.exchange.at > SAME_MOMENT_MS) firsts.set(key, call);
    else if (first.transport !== call.transport) yield [first, call];
  }
}

export const transportsAgree: Check = {
  id: 'handoff/transports-agree',
  level: 'error',
  rule: 'The same request gives the same items, prices, totals and status on each transport.',
  source: OWN_RULE,
  advice: 'Put one set of operations behind all bindings, so that a binding only translates.',
  *judge(trace) {
    for (const [first, second] of twins(trace)) {
      const [before, after] = [termsOf(first), termsOf(second)];
      const member = Object.keys(before).find((name) => before[name] !== after[name]);
      if (member === undefined) yield PASS;
      else {
        const [expected, actual] = [quoted(before[member]), quoted(after[member])];
        const message = `The same request gives ${member} ${expected} over ${NAMES[first.transport]}, and ${actual} over ${NAMES[second.transport]}.`;
        const level = member === 'status' ? 'warning' : 'error';
        yield fail(inside(second.resource, member), message, { expected, actual, level });
      }
    }
  },
  faults: [
    {
      id: 'dearer-over-mcp',
      summary: 'The checkout charges double over MCP.',
      culprit: 'checkout',
      scenario: 'transports/same-checkout',
      rules: [
        {
          on: { operation: 'create_checkout', header: 'mcp-protocol-version' },
          response: moneyTimes(2),
        },
      ],
    },
  ],
};

export const checkoutCrossesTransports: Check = {
  id: 'handoff/checkout-crosses-transports',
  level: 'warning',
  rule: 'A checkout that a platform has opened on one transport is known to it on the others.',
  source: OWN_RULE,
  advice: 'Keep checkouts in one store, owned by the platform and the buyer rather than by a connection or session.',
  *judge(trace) {
    const latest = new Map<string, UcpCall>();
    for (const call of ucpCalls(trace).filter(isOwn)) {
      const { operation, outcome, resource, exchange } = call;
      if (OPERATIONS[operation].resource !== 'checkout' || !outcome) continue;
      const key = `${callerOf(call)} ${resourceIdOf(call)}`;
      const last = latest.get(key);
      if (resource) latest.set(key, call);
      if (!last || last.transport === call.transport || exchange.at - last.exchange.at > SAME_MOMENT_MS) continue;
      if (['completed', 'canceled'].includes(stringAt(last.resource?.value, 'status') ?? '')) continue;
      const lost = !resource && listAt(outcome.value, 'messages').some((one) => at(one, 'code') === 'not_found');
      const message = `The checkout is open over ${NAMES[last.transport]}, and not found over ${NAMES[call.transport]}.`;
      yield holds(!lost, outcome, message);
    }
  },
  faults: [
    {
      id: 'checkout-unknown-over-mcp',
      summary: 'The checkout does not know over MCP what was begun over REST.',
      alsoBreaks: ['ucp/operations-served'],
      culprit: 'checkout',
      scenario: 'transports/rest-to-mcp',
      rules: [
        {
          on: { operation: 'get_checkout', header: 'mcp-protocol-version' },
          answer: {
            body: {
              ucp: { version: '2026-04-08', status: 'error' },
              messages: [{ type: 'error', code: 'not_found', content: 'No such checkout.', severity: 'unrecoverable' }],
            },
          },
        },
      ],
    },
  ],
};
