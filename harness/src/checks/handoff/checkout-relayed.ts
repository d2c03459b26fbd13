import { isRunning } from '@seamline/protocols/a2a/messages';
import { requestedExtensions } from '@seamline/protocols/a2a/names';
import { at, type JsonPath, parseJson, walk } from '@seamline/protocols/json';
import { CHECKOUT_KEY, checkoutPathIn, isUcpExtension } from '@seamline/protocols/ucp/a2a-binding';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { type Check, fail, holds, OWN_RULE, orPass, ucp } from '../../core/check/check.ts';
import { links } from '../../core/trace/facts.ts';
import { inside, locate } from '../../core/trace/message.ts';
import { innerExchanges } from '../../core/trace/nesting.ts';
import type { HttpExchange } from '../../core/trace/trace.ts';
import { a2aCallOf, a2aCalls } from '../readings/a2a/calls.ts';
import { replyOf } from '../readings/deal/words.ts';
import { checkoutCalls, ucpCallOf, ucpCalls } from '../readings/ucp/calls.ts';
import { dotted } from '../schemas/conforms.ts';

const MISSING = `The agent got a checkout, and its reply has none under "${CHECKOUT_KEY}".`;

/** Whether an agent's results hold a checkout anywhere but in the history, which repeats earlier turns. */
function showsCheckout(exchange: HttpExchange): boolean {
  let shows = false;
  function visit(value: unknown, path: JsonPath): void {
    if (shows || path.includes('history')) return;
    if (path.at(-1) === 'text' && typeof value === 'string') walk(parseJson(value), visit);
    else shows = ['ucp', 'status', 'line_items', 'totals'].every((name) => at(value, name));
  }
  for (const { read } of a2aCallOf(exchange)?.results ?? []) walk(read, visit);
  return shows;
}

/** Whether a platform has activated UCP. Any other caller may be answered in any form. */
function speaksUcp({ request: { headers } }: HttpExchange): boolean {
  return headers['ucp-agent'] !== undefined || requestedExtensions(headers).some(isUcpExtension);
}

export const checkoutReturned: Check = {
  id: 'handoff/checkout-returned',
  level: 'error',
  rule: `An agent returns the checkout in a data part, under the one key "${CHECKOUT_KEY}".`,
  source: ucp('checkout-a2a > Checkout Functionality'),
  advice:
    'Put the checkout in a data part under the key "a2a.ucp.checkout". The key is one flat string with dots in it, not three nested objects.',
  *judge(trace) {
    const answered = new Set<unknown>(checkoutCalls(trace).map(({ exchange }) => exchange));
    for (const { exchange, transport, outcome } of ucpCalls(trace)) {
      if (transport !== 'a2a' || !exchange.response) continue;
      const hadOne = innerExchanges(trace, exchange).some((inner) => answered.has(inner));
      if (!outcome && !hadOne && !showsCheckout(exchange)) continue;
      yield holds(outcome, locate(exchange, 'response'), MISSING);
    }
    // A request in words, or a read of a task, shows what it was about only by what the agent does and says.
    const written = new Set<unknown>(
      checkoutCalls(trace).flatMap(({ exchange, operation }) => (OPERATIONS[operation].writes ? exchange : [])),
    );
    for (const call of a2aCalls(trace)) {
      const { exchange, results } = call;
      if (exchange.meant || !speaksUcp(exchange) || results.length === 0 || call.method === 'ListTasks') continue;
      if (ucpCallOf(exchange) || results.some(({ value }) => checkoutPathIn(value))) continue;
      const wrote =
        innerExchanges(trace, exchange).some((inner) => written.has(inner)) && !isRunning(replyOf(call).state);
      if (wrote || showsCheckout(exchange)) yield fail(locate(exchange, 'response'), MISSING);
    }
  },
  faults: [
    {
      id: 'checkout-under-other-key',
      summary: 'The agent returns the checkout under a key of its own.',
      culprit: 'agent',
      rules: [
        { on: { to: 'agent' }, envelope: true, response: [{ rename: `$..['${CHECKOUT_KEY}']`, to: 'checkout' }] },
      ],
    },
  ],
};

export const membersRelayed: Check = {
  id: 'handoff/members-relayed',
  level: 'warning',
  rule: "An agent passes on every member of the business's checkout.",
  source: OWN_RULE,
  advice: 'Pass the JSON on as it came. A typed model drops what it does not know, such as a new extension.',
  *judge(trace) {
    for (const { kind, before, after } of links(trace)) {
      if (kind !== 'relay' || after.side !== 'response' || !after.call) continue;
      const dropped: JsonPath[] = [];
      walk(before.value, (value, path) => {
        const empty = value === null || (typeof value === 'object' && Object.keys(value).length === 0);
        const gone = at(after.value, ...path) === undefined && at(after.value, ...path.slice(0, -1)) !== undefined;
        if (gone && !empty && path.at(-1) !== 'credential') dropped.push(path);
      });
      yield* orPass(
        dropped.map((path) => fail(inside(after, ...path), `The agent dropped ${dotted(path)} from the checkout.`)),
      );
    }
  },
  faults: [
    {
      id: 'member-dropped-by-agent',
      summary: 'The agent drops expires_at from the checkout.',
      culprit: 'agent',
      rules: [{ on: { to: 'agent' }, response: [{ remove: '$.expires_at' }] }],
    },
  ],
};
