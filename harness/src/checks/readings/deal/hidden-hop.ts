import type { Place } from '../../../core/trace/message.ts';
import { beganDuring, innerExchanges, isAmbiguous } from '../../../core/trace/nesting.ts';
import type { Trace } from '../../../core/trace/trace.ts';

/** What a finding has to add where a page or an agent answers for a business that is out of sight. */
export function hiddenHop(trace: Trace, { side, exchange }: Place): string | undefined {
  if (side !== 'response' || exchange.to === 'checkout' || innerExchanges(trace, exchange).length > 0) return undefined;
  return trace.exchanges.some((call) => beganDuring(call, exchange) && isAmbiguous(trace, call))
    ? `The ${exchange.to} served several requests at once, so the cause may lie in it or in the checkout.`
    : `Seamline saw no call from the ${exchange.to} to the checkout here, so the cause may lie in either of the two.`;
}
