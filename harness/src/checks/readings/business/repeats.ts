import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { type Exchange, type Trace, view } from '../../../core/trace/trace.ts';
import { ucpCalls } from '../ucp/calls.ts';

/** For each write whose sender has used its idempotency key before, the last such call, answered or not. */
export const earlierUses = view((trace: Trace): Map<Exchange, UcpCall> => {
  const [latest, uses] = [new Map<string, UcpCall>(), new Map<Exchange, UcpCall>()];
  for (const call of ucpCalls(trace)) {
    const { exchange, profileUrl, transport, operation, idempotencyKey } = call;
    if (!idempotencyKey || !OPERATIONS[operation].writes) continue;
    const scope = [exchange.from, profileUrl, transport, operation, idempotencyKey].join(' ');
    const earlier = latest.get(scope);
    if (earlier) uses.set(exchange, earlier);
    if (!exchange.deliberate) latest.set(scope, call);
  }
  return uses;
});
