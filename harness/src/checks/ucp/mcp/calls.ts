import type { UcpCall } from '../../../core/trace/facts.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { ucpCalls } from '../../readings/ucp/calls.ts';
import { type AnyCall, everyCall } from '../../readings/ucp/every-call.ts';

export const everyMcpCall = view((trace: Trace): AnyCall[] =>
  everyCall(trace).filter(({ transport }) => transport === 'mcp'),
);

/** Those on a checkout, a cart, an order or the catalog. */
export const mcpCalls = view((trace: Trace): UcpCall[] =>
  ucpCalls(trace).filter(({ transport }) => transport === 'mcp'),
);
