import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OldTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';

const INFO = { name: 'test', version: '1' };

export const pinnedClient = (options?) =>
  new Client(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } }, ...options });

/** The official client of an era, connected over HTTP until the test ends. */
export async function officialClient(version, url, options?) {
  const modern = version === '2026-07-28';
  const client = modern ? pinnedClient(options) : new OldClient(INFO, options);
  await client.connect(new (modern ? StreamableHTTPClientTransport : OldTransport)(new URL(url)));
  onTestFinished(() => client.close());
  return client;
}

export const MCP_VERSIONS = ['2025-11-25', '2026-07-28'];
