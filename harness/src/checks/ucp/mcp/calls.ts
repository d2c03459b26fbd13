import { type Trace, view } from '../../../trace/trace.ts';
import { type UcpCall, ucpCalls } from '../../../trace/ucp-calls.ts';

export const mcpCalls = view((trace: Trace): UcpCall[] =>
  ucpCalls(trace).filter(({ transport }) => transport === 'mcp'),
);
