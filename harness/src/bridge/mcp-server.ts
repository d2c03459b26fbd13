import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  CallToolResultSchema,
  ListToolsRequestSchema,
  type Tool as McpTool,
  type ServerNotification,
  ToolSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { at, isObject, objectAt } from '@seamline/protocols/json';
import { reportsFailure, type Tool } from '@seamline/protocols/webmcp/tool';
import manifest from '../../../package.json' with { type: 'json' };
import { messageOf } from '../errors.ts';
import { redactText } from '../report/redact.ts';
import type { ToolResult } from '../trace/trace.ts';
import type { Toolbox } from './toolbox.ts';

type Notify = (notification: ServerNotification) => Promise<void>;

function mcpTool({ name, description, inputSchema, hints }: Tool): McpTool {
  // The browser takes any schema, and an MCP client drops the whole list over one that is not an object's.
  const schema = ToolSchema.shape.inputSchema.safeParse({ ...objectAt(inputSchema), type: 'object' });
  const annotations = { readOnlyHint: hints.readOnly === true, ...(hints.consequential && { destructiveHint: true }) };
  return { name, description, inputSchema: schema.data ?? { type: 'object' }, annotations };
}

function failure(text: string): CallToolResult {
  return { content: [{ type: 'text', text }], isError: true };
}

function mcpResult({ status, output, error }: ToolResult): CallToolResult {
  if (status !== 'completed') return failure(error || `The call ended with the status ${status}.`);
  const isError = reportsFailure(output);
  const wrapped = Array.isArray(at(output, 'content')) ? CallToolResultSchema.safeParse(output).data : undefined;
  if (wrapped) return { ...wrapped, isError };
  const text = typeof output === 'string' ? output : JSON.stringify(output ?? null);
  return { content: [{ type: 'text', text }], ...(isObject(output) && { structuredContent: output }), isError };
}

/** An MCP server for one client. Several may share a toolbox. */
export function mcpServer(toolbox: Toolbox): Server {
  const capabilities = { tools: { listChanged: toolbox.watch !== undefined } };
  const server = new Server({ name: manifest.name, version: manifest.version }, { capabilities });
  const calling = new Set<Notify>();

  server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: (await toolbox.list()).map(mcpTool) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { sendNotification }) => {
    calling.add(sendNotification);
    try {
      return mcpResult(await toolbox.call(params.name, params.arguments ?? {}));
    } catch (error) {
      return failure(redactText(messageOf(error)));
    } finally {
      calling.delete(sendNotification);
    }
  });
  server.oninitialized = () => {
    server.onclose ??= toolbox.watch?.(() => {
      // On the stream of the call that caused it, the news comes before the result.
      const [notify = (notification: ServerNotification): Promise<void> => server.notification(notification)] = calling;
      // A client that has left needs no news.
      notify({ method: 'notifications/tools/list_changed' }).catch(() => undefined);
    });
  };
  return server;
}
