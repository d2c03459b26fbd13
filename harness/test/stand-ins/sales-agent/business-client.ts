import { randomUUID } from 'node:crypto';

/** Calls the UCP business at an origin over MCP, in the name of a platform. Refusals are thrown. */
export function businessClient(origin, profile, headers) {
  let endpoint = '';

  async function discover() {
    const { ucp } = await (await fetch(`${origin}/.well-known/ucp`)).json();
    return ucp.services['dev.ucp.shopping'].find(({ transport }) => transport === 'mcp').endpoint;
  }

  async function call(name, input) {
    endpoint ||= await discover();
    const key = randomUUID();
    const meta = { 'ucp-agent': { profile }, 'idempotency-key': key };
    const response = await fetch(endpoint, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        'mcp-protocol-version': '2025-11-25',
        'ucp-agent': `profile="${profile}"`,
        'idempotency-key': key,
        ...headers,
      },
      body: JSON.stringify({
        jsonrpc: '2.0',
        id: key,
        method: 'tools/call',
        params: { name, arguments: { meta, ...input } },
      }),
    });
    const { result, error } = await response.json();
    if (error) throw new Error(error.message);
    const answer = result.structuredContent;
    if (answer.ucp.status === 'error') throw new Error(answer.messages[0].content);
    return answer;
  }

  async function goods(cursor) {
    const catalog = { filters: { price: { min: 0 } }, pagination: { limit: 50, cursor } };
    const { products, pagination } = await call('search_catalog', { catalog });
    const found = products.flatMap(({ variants }) => variants);
    return pagination?.has_next_page ? [...found, ...(await goods(pagination.cursor))] : found;
  }

  return { call, goods };
}
