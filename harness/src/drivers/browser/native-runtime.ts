import { EventEmitter, once } from 'node:events';
import { parseJson } from '@seamline/protocols/json';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { CDPSession } from 'playwright-core';
import type { ToolResult } from '../../trace/trace.ts';
import type { Runtime } from './runtime.ts';

const STATUS = { Completed: 'completed', Canceled: 'canceled', Error: 'error' } as const;

/** The browser's own WebMCP, through the DevTools domain. It must be attached before the tab navigates. */
export async function nativeRuntime(cdp: CDPSession): Promise<Runtime> {
  let entries: { frameId: string; tool: Tool }[] = [];
  const results = new Map<string, ToolResult>();
  const changes = new EventEmitter().setMaxListeners(0);

  cdp.on('WebMCP.toolsAdded', ({ tools }) => {
    for (const { name, description, inputSchema, annotations, frameId, backendNodeId, stackTrace } of tools) {
      const frame = stackTrace?.callFrames[0];
      const source = frame && `${frame.url}:${frame.lineNumber + 1}`;
      const kind = backendNodeId === undefined ? 'script' : 'form';
      entries.push({ frameId, tool: { name, description, inputSchema, hints: annotations ?? {}, kind, source } });
    }
    changes.emit('change');
  });
  cdp.on('WebMCP.toolsRemoved', ({ tools }) => {
    entries = entries.filter(
      ({ frameId, tool }) => !tools.some((gone) => gone.frameId === frameId && gone.name === tool.name),
    );
  });
  // A navigation sends no `toolsRemoved`.
  cdp.on('Page.frameNavigated', ({ frame }) => {
    entries = frame.parentId ? entries.filter(({ frameId }) => frameId !== frame.id) : [];
    if (!frame.parentId) changes.emit('change');
  });
  // A response can overtake the id of its call, and a call that navigates gets a second one.
  cdp.on('WebMCP.toolResponded', ({ invocationId, status, output, errorText, exception }) => {
    if (results.has(invocationId)) return;
    // Chromium 156 leaves some results unparsed: one with a "¥" in it arrives as JSON text.
    const value = typeof output === 'string' ? (parseJson(output) ?? output) : output;
    results.set(invocationId, { status: STATUS[status], output: value, error: errorText || exception?.description });
    changes.emit('change');
  });
  // An older browser has no such domain, and will turn out to have no `document.modelContext` either.
  await cdp.send('WebMCP.enable').catch(() => undefined);

  async function until<Value>(read: () => Value | undefined): Promise<Value> {
    for (let value = read(); ; value = read()) {
      if (value !== undefined) return value;
      await once(changes, 'change');
    }
  }
  const entryOf = (name: string): (typeof entries)[number] | undefined =>
    entries.find(({ tool }) => tool.name === name);

  return {
    name: 'native',
    tools: async () => entries.map(({ tool }) => tool),
    offered: async (name) => void (await until(() => entryOf(name))),
    async invoke(toolName, input) {
      const frameId = entryOf(toolName)?.frameId ?? '';
      const { invocationId } = await cdp.send('WebMCP.invokeTool', { frameId, toolName, input: Object(input) });
      const result = await until(() => results.get(invocationId));
      results.delete(invocationId);
      return result;
    },
  };
}
