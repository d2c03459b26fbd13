import { type ToolCall, type ToolResult, toolLists } from '../../core/trace/trace.ts';
import type { Parties, Traffic } from '../../testbed/parts.ts';
import { PAGE_HOP } from './call.ts';

/** Records the attempt to call a tool that is not on offer. Nothing reaches the page. */
export function callAbsentTool(
  { tap, trace, urls }: Parties & Traffic,
  name: string,
  input: object,
): Promise<ToolResult> {
  const list = toolLists(trace()).at(-1);
  const names = list?.response?.tools.map((tool) => tool.name).join(', ') || 'none';
  // It can change nothing, so it needs no permission on someone else's page.
  const tool = { name, description: '', hints: { readOnly: true }, kind: 'script' } as const;
  const request = { url: list?.request.url ?? urls.page, tool, input };
  return tap.pass<ToolCall>({ ...PAGE_HOP, operation: name, kind: 'tool', request }, async () => ({
    status: 'canceled',
    error: `The page does not offer ${name} now. Its tools are: ${names}.`,
  }));
}
