import type { Statement } from './facts.ts';
import { lastShown } from './sales.ts';
import { type Trace, view } from './trace.ts';
import { resourceIdOf, type UcpCall, ucpCalls } from './ucp-calls.ts';

/** Each completion that the assistant sends, with the checkout as it last saw it. */
export const completionsShown = view((trace: Trace): { call: UcpCall; shown: Statement }[] =>
  ucpCalls(trace).flatMap((call) => {
    const { exchange, operation } = call;
    if (exchange.from !== 'assistant' || operation !== 'complete_checkout') return [];
    const shown = lastShown(trace, resourceIdOf(call), exchange.start);
    return shown && shown.status !== 'completed' ? [{ call, shown }] : [];
  }),
);
