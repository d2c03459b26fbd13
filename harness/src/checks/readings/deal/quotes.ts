import { formatMoney } from '@seamline/protocols/money/currency';
import { type Statement, statementOf, statements } from '../../../core/trace/facts.ts';
import { endOf, timeline } from '../../../core/trace/lookup.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { decisionDuring } from './decisions.ts';
import { dearerGoods } from './tax.ts';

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

/** What costs more in a checkout than in a quote, as a clause. Shipping and tax may join a quote. */
export function riseOver(quote: Statement, checkout: unknown): string | undefined {
  const after = statementOf({ exchange: quote.exchange, side: quote.side, path: [], value: checkout });
  const currency = quote.currency?.value;
  if (!currency || currency !== after.currency?.value) return undefined;
  const clause = (what: string, now: number, approved: number): string =>
    `${what} ${formatMoney(now, currency)}, and the buyer approved ${formatMoney(approved, currency)}`;
  for (const [id, { price }] of after.lines ?? []) {
    const quoted = quote.lines?.get(id)?.price?.value;
    if (price && quoted !== undefined && price.value > quoted) return clause(`${id} costs`, price.value, quoted);
  }
  const goods = dearerGoods({ before: quote, after }, 'net');
  return goods && clause('the items cost', goods.charged, goods.approved);
}
