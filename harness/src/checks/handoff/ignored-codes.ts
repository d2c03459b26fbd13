import { objectAt } from '@seamline/protocols/json';
import { ucpExtensionsIn } from '@seamline/protocols/ucp/a2a-binding';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { fail, quoted, type Verdict } from '../../core/check/check.ts';
import { statementOf, statements } from '../../core/trace/facts.ts';
import { inside } from '../../core/trace/message.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { CODES, codesIn } from '../readings/deal/basket.ts';
import { noticesIn } from '../readings/deal/notices.ts';
import { amountOf, DISCOUNTS } from '../readings/deal/tax.ts';
import { agentCards, currentAt } from '../readings/http/documents.ts';
import { platformOf } from '../readings/ucp/negotiation.ts';

function declaresDiscounts(card: unknown): boolean {
  return ucpExtensionsIn(card).some(({ value }) => CAPABILITY.discount in objectAt(value, 'params', 'capabilities'));
}

/** An agent's card invites a code, and its checkout lacks the extension. Such an answer states no codes to compare. */
export function* ignoredCodes(trace: Trace): Iterable<Verdict> {
  for (const answer of statements(trace)) {
    const { call, side, exchange } = answer;
    if (side !== 'response' || exchange.to !== 'agent' || exchange.deliberate || !call?.request) continue;
    if (codesIn(answer) || amountOf(answer, ...DISCOUNTS) !== 0) continue;
    const card = currentAt(agentCards(trace), exchange.start)?.value;
    if (!declaresDiscounts(card) || !(CAPABILITY.discount in capabilitiesIn(platformOf(trace, call)))) continue;
    for (const code of codesIn(statementOf(call.request, { call }))?.keys() ?? []) {
      if (noticesIn(answer).some((notice) => notice.isError || CODES.isAbout?.(notice, code))) continue;
      const message = `The agent's card declares discounts, and its checkout has neither the code ${quoted(code)} nor a message about it.`;
      yield fail(inside(answer, 'discounts'), message, {
        advice: `Have the checkout behind the agent take discounts.codes, or leave ${CAPABILITY.discount} out of the card.`,
      });
    }
  }
}
