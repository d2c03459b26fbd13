import { z } from 'zod';
import { json } from '../serve.ts';
import { operations } from './business.ts';
import { negotiated, platformAt } from './negotiation.ts';

const MCP_VERSIONS = ['2025-11-25', '2025-06-18'];

function argumentsOf({ input, needsKey }) {
  const key = needsKey ? z.string() : z.string().optional();
  const meta = z.looseObject({ 'ucp-agent': z.looseObject({ profile: z.string() }), 'idempotency-key': key });
  return z.looseObject({ meta, ...input });
}

const failed = (status, code, message, data) => [status, { error: { code, message, data } }];

/** UCP's MCP binding, over Streamable HTTP without sessions. */
export function mcpEndpoint(shop) {
  const tools = new Map(Object.entries(operations(shop)));
  const answered = new Map();
  const platforms = new Map();

  async function call({ name, arguments: given } = {}) {
    const tool = tools.get(name);
    if (!tool) return failed(200, -32602, `Unbekanntes Werkzeug: ${name}`);
    const profile = given?.meta?.['ucp-agent']?.profile;
    if (!platforms.has(profile)) platforms.set(profile, platformAt(profile));
    const { ucp, failure } = await platforms.get(profile);
    if (failure) {
      platforms.delete(profile);
      const content = 'Das Profil der Plattform ist nicht verwendbar.';
      return failed(failure[0], -32001, content, { code: failure[1], content });
    }
    const parsed = argumentsOf(tool).safeParse(given);
    if (!parsed.success) return failed(200, -32602, z.prettifyError(parsed.error));

    const { meta, ...input } = parsed.data;
    const key = meta['idempotency-key'] && `${profile} ${name} ${meta['idempotency-key']}`;
    const earlier = answered.get(key);
    if (earlier && earlier.input !== JSON.stringify(input)) {
      const content = 'Der Schlüssel wurde schon für eine andere Anfrage verwendet.';
      return failed(409, -32000, content, { code: 'idempotency_conflict', content });
    }
    const text = earlier?.text ?? JSON.stringify(negotiated(ucp, tool, input));
    if (key) answered.set(key, { input: JSON.stringify(input), text });
    return [200, { result: { structuredContent: JSON.parse(text), content: [{ type: 'text', text }] } }];
  }

  function respond({ method, params }) {
    if (method === 'tools/call') return call(params);
    if (method === 'ping') return [200, { result: {} }];
    if (method === 'initialize') {
      const protocolVersion = MCP_VERSIONS.find((known) => known === params?.protocolVersion) ?? MCP_VERSIONS[0];
      const serverInfo = { name: 'teehaus', version: '3.1.0' };
      return [200, { result: { protocolVersion, capabilities: { tools: {} }, serverInfo } }];
    }
    if (method !== 'tools/list') return failed(200, -32601, 'Unbekannte Methode');
    const listed = [...tools].map(([name, tool]) => ({
      name,
      description: `UCP: ${name}`,
      inputSchema: z.toJSONSchema(argumentsOf(tool)),
      outputSchema: { type: 'object', required: ['ucp'] },
    }));
    return [200, { result: { tools: listed } }];
  }

  return async ({ method, headers, text }) => {
    if (method !== 'POST') return [405, '', { allow: 'POST' }];
    if (headers.origin && headers.origin !== shop.url) return [403, ''];
    const request = json(text);
    const wrap = ([status, body]) => [status, { jsonrpc: '2.0', id: request?.id ?? null, ...body }];
    if (request === undefined) return wrap(failed(400, -32700, 'Kein JSON'));
    if (request?.jsonrpc !== '2.0' || !request.method) return wrap(failed(400, -32600, 'Keine Anfrage'));
    const version = headers['mcp-protocol-version'];
    if (version && !MCP_VERSIONS.includes(version)) return wrap(failed(400, -32000, `Unbekannte Version: ${version}`));
    return request.id === undefined ? [202, ''] : wrap(await respond(request));
  };
}
