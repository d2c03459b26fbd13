import type { Tool } from '@seamline/protocols/webmcp/tool';
import { callAbsentTool } from '../../assistant/page/absent-tool.ts';
import { PAGE_HOP } from '../../assistant/page/call.ts';
import type { ToolCall, ToolList } from '../../core/trace/trace.ts';
import type { Toolbox } from '../../run/bridge/toolbox.ts';
import type { Parties, Traffic } from '../../testbed/parts.ts';
import type { Case } from './case.ts';

/** Tools from a file in place of a page. Each call returns the next mock output for its tool. */
export async function listedToolbox(
  testbed: Parties & Traffic,
  tools: Tool[],
  { mockOutputs = [] }: Case,
): Promise<Toolbox> {
  const { tap, urls } = testbed;
  const unused = [...mockOutputs];
  await tap.pass<ToolList>(
    { ...PAGE_HOP, operation: 'tools', kind: 'tools', request: { url: urls.page } },
    async () => ({ tools }),
  );
  return {
    list: async () => tools,
    call(name, input) {
      const tool = tools.find((one) => one.name === name);
      if (!tool) return callAbsentTool(testbed, name, input);
      const next = unused.findIndex((mock) => mock.name === name);
      const output = next < 0 ? {} : unused.splice(next, 1)[0]?.output;
      const request = { url: urls.page, tool, input };
      return tap.pass<ToolCall>({ ...PAGE_HOP, operation: name, kind: 'tool', request }, async () => ({
        status: 'completed',
        output,
      }));
    },
  };
}
