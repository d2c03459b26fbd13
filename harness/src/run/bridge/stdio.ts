import { type StdioServerHandle, serveStdio } from '@modelcontextprotocol/server/stdio';
import { mcpServer } from './mcp-server.ts';
import type { Toolbox } from './toolbox.ts';

/** Serves a toolbox on standard input and output, in the era of MCP that the client opens with. */
export function serveOverStdio(toolbox: Toolbox): StdioServerHandle {
  return serveStdio(({ era }) => {
    const server = mcpServer(toolbox);
    // A modern client sends no `initialized`. The SDK passes the news on only if the client has subscribed.
    if (era === 'modern')
      server.onclose = toolbox.watch?.(() => void server.sendToolListChanged().catch(() => undefined));
    return server;
  });
}
