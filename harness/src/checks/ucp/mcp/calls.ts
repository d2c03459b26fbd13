import type { UcpCall } from '../../../core/trace/facts.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { ucpCalls } from '../../readings/ucp/calls.ts';

export const mcpCalls = view((trace: Trace): UcpCall[] =>
  ucpCalls(trace).filter(({ transport }) => transport === 'mcp'),
);
