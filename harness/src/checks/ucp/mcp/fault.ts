import type { Edit } from '../../../core/faults/edits.ts';
import type { Fault } from '../../../core/faults/fault.ts';
import type { Selector } from '../../../core/faults/selector.ts';

export const MCP_PROBE = 'conformance/ucp/mcp';

/** A business that edits its JSON-RPC answers. */
export function mcpFault(id: string, summary: string, on: Selector, response: readonly Edit[]): Fault {
  const rule = { on: { to: 'checkout', has: '$.jsonrpc', ...on } as const, envelope: true, response };
  return { id, summary, culprit: 'checkout', scenario: MCP_PROBE, rules: [rule] };
}
