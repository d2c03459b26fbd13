import { at } from '@seamline/protocols/json';
import { metaIn, outcomeIn, resultTextIn, toolCallOf } from '@seamline/protocols/ucp/mcp';
import { type McpClientOptions, type McpPost, mcpClient, type RpcAnswer } from '@seamline/protocols/ucp/mcp-client';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import { restHeaders } from '@seamline/protocols/ucp/rest';
import manifest from '../../../../package.json' with { type: 'json' };
import type { Credentials, Parties, Timing, Traffic } from '../../testbed/parts.ts';
import type { Discovery } from '../discovery.ts';
import type { OwnProfile } from '../own-profile.ts';
import { type Channel, type SendOptions, withHeaders } from './channel.ts';
import { sendSigned } from './signed-send.ts';

/** Sends one JSON-RPC request to the business's MCP endpoint. */
export type McpSession = (method: string, params: unknown, options?: SendOptions) => Promise<RpcAnswer>;

/** The assistant's MCP client, which signs what it sends. */
export function mcpSession(
  testbed: Parties & Traffic & Credentials & OwnProfile & Timing,
  discovery: Discovery,
  { service, memory }: { service?: string; memory?: McpClientOptions['memory'] },
): McpSession {
  const clientInfo = { name: manifest.name, version: manifest.version };
  const client = mcpClient({ clientInfo, memory });

  function posting(options: SendOptions): McpPost {
    return async (body, headers) => {
      const url = endpointOf(await discovery.profile(), 'mcp', service);
      if (!url) throw new Error("The business's profile offers no MCP endpoint.");
      const own = { ...restHeaders(testbed.profile.url, false), ...headers };
      return sendSigned(testbed, { method: 'POST', url, headers: withHeaders(own, options), body }, options);
    };
  }

  return (method, params, options = {}) => client(method, params, { post: posting(options), prepare: posting({}) });
}

/** UCP's MCP binding. `meta` says what the headers say, and the answer is what REST would have as its body. */
export function mcpChannel(testbed: OwnProfile, session: McpSession): Channel {
  return async (asked, options = {}) => {
    const { accept: _, ...own } = restHeaders(testbed.profile.url, OPERATIONS[asked.operation].writes);
    const params = toolCallOf(asked, metaIn(withHeaders(own, options)));
    const { status, body } = await session('tools/call', params, {
      ...options,
      headers: { ...own, ...options.headers },
    });
    const outcome = outcomeIn(body);
    if (outcome) return { status, body: outcome.value };
    return { status, body: at(body, 'error', 'data') ?? body, reason: resultTextIn(body) };
  };
}
