import {
  type CallToolResult,
  type Tool as McpTool,
  Server,
  type ServerNotification,
  specTypeSchemas,
} from '@modelcontextprotocol/server';
import { at, isObject, objectAt } from '@seamline/protocols/json';
import { reportsFailure, type Tool } from '@seamline/protocols/webmcp/tool';
import manifest from '../../../../package.json' with { type: 'json' };
import { messageOf } from '../../core/errors.ts';
import type { ToolResult } from '../../core/trace/trace.ts';
import { redactText } from '../../report/secrets/redact.ts';
import type { Toolbox } from './toolbox.ts';

type Notify = (notification: ServerNotification) => Promise<void>;

function mcpTool({ name, description, inputSchema, hints }: Tool): McpTool {
  // The browser takes any schema, and an MCP client drops the whole list over one that is not an object's.
  const parsed = specTypeSchemas.Tool['~standard'].validate({
    name,
    inputSchema: { ...objectAt(inputSchema), type: 'object' },
  });
  const annotations = { readOnlyHint: hints.readOnly === true, ...(hints.consequential && { destructiveHint: true }) };
  return { name, description, inputSchema: parsed.issues ? { type: 'object' } : parsed.value.inputSchema, annotations };
}

function failure(text: string): CallToolResult {
  return { content: [{ type: 'text', text }], isError: true };
}

function mcpResult({ status, output, error }: ToolResult): CallToolResult {
  if (status !== 'completed') return failure(error || `The call ended with the status ${status}.`);
  const isError = reportsFailure(output);
  const wrapped = Array.isArray(at(output, 'content'))
    ? specTypeSchemas.CallToolResult['~standard'].validate(output)
    : undefined;
  if (wrapped && !wrapped.issues) return { ...wrapped.value, isError };
  const text = typeof output === 'string' ? output : JSON.stringify(output ?? null);
  return { content: [{ type: 'text', text }], ...(isObject(output) && { structuredContent: output }), isError };
}

/** An MCP server for one legacy session, or for a modern client's requests. Several may share a toolbox. */
export function mcpServer(toolbox: Toolbox): Server {
  const capabilities = { tools: { listChanged: toolbox.watch !== undefined } };
  const server = new Server({ name: manifest.name, version: manifest.version }, { capabilities });
  const calling = new Set<Notify>();

  server.setRequestHandler('tools/list', async () => ({ tools: (await toolbox.list()).map(mcpTool) }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq: { notify } }) => {
    calling.add(notify);
    try {
      return mcpResult(await toolbox.call(params.name, params.arguments ?? {}));
    } catch (error) {
      return failure(redactText(messageOf(error)));
    } finally {
      calling.delete(notify);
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
