import { at, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { type Statement, statements } from '../../../core/trace/facts.ts';
import { endOf, timeline } from '../../../core/trace/lookup.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { decisionDuring } from './decisions.ts';

/** What page tools returned, short of an order, after the buyer had said yes in the page's dialog. */
export const approvedQuotes = view((trace: Trace): Statement[] =>
  statements(trace).filter(
    ({ exchange, orderId }) =>
      exchange.kind === 'tool' && orderId === undefined && decisionDuring(trace, exchange)?.approved,
  ),
);

const quotesInTime = view((trace: Trace) => timeline(approvedQuotes(trace), endOf));

export function quoteBefore(trace: Trace, tick: number): Statement | undefined {
  return quotesInTime(trace).lastBefore(tick);
}

/** The first item that costs more in a checkout than in a quote, as a clause. Shipping and tax may join a quote. */
export function riseOver({ lines, currency }: Statement, checkout: unknown): string | undefined {
  if (!currency || currency.value !== at(checkout, 'currency')) return undefined;
  for (const line of listAt(checkout, 'line_items')) {
    const [id = '', price = 0] = [stringAt(line, 'item', 'id'), numberAt(line, 'item', 'price')];
    const quoted = lines?.get(id)?.price?.value;
    if (quoted === undefined || price <= quoted) continue;
    return `${id} costs ${formatMoney(price, currency.value)}, and the buyer approved ${formatMoney(quoted, currency.value)}`;
  }
  return undefined;
}
