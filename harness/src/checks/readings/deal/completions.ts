import type { Statement, UcpCall } from '../../../core/trace/facts.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { resourceIdOf, ucpCalls } from '../ucp/calls.ts';
import { lastShown } from './sales.ts';

/** Each completion that the assistant sends, with the checkout as it last saw it. */
export const completionsShown = view((trace: Trace): { call: UcpCall; shown: Statement }[] =>
  ucpCalls(trace).flatMap((call) => {
    const { exchange, operation } = call;
    if (exchange.from !== 'assistant' || operation !== 'complete_checkout') return [];
    const shown = lastShown(trace, resourceIdOf(call), exchange.start);
    return shown && shown.status !== 'completed' ? [{ call, shown }] : [];
  }),
);
