import { at, stringAt } from '@seamline/protocols/json';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import { ARGUMENTS_PATH, mcpCallIn } from '@seamline/protocols/ucp/mcp';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { bodyOf } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges } from '../../../core/trace/trace.ts';
import { profiles } from '../../readings/business/profiles.ts';
import { rpcAnswerOf } from '../../readings/ucp/mcp.ts';

const PARSE_ERROR = -32700;
const INTERNAL_ERROR = -32603;

/** What is wrong with a request to an MCP endpoint, in words that complete "A request …". */
function flawIn(exchange: HttpExchange): string | undefined {
  const { url, headers } = exchange.request;
  const { origin = '', 'mcp-protocol-version': version } = headers;
  const rpc = bodyOf(exchange, 'request');
  if (rpc === undefined) return 'that is not JSON';
  const kinds = ['method', 'result', 'error'].filter((member) => at(rpc, member) !== undefined);
  if (at(rpc, 'jsonrpc') !== '2.0' || kinds.length === 0) return 'that is no JSON-RPC 2.0 message';
  if (version && version < '2024') return `in the MCP version ${quoted(version)}, which does not exist,`;
  // A public endpoint may serve any origin. One on this machine is open to DNS rebinding.
  if (origin.endsWith('.invalid') && /^(localhost|127\.0\.0\.1|\[::1\])$/.test(new URL(url).hostname))
    return `to a local server from a page at ${origin}`;
  if (at(rpc, 'method') !== 'tools/call') return undefined;
  const tool = stringAt(rpc, 'params', 'name') ?? '';
  if (tool.startsWith('no_such_')) return 'for a tool that does not exist';
  // A signature vouches for the profile in the header [overview > Identity Binding].
  const [signer, named] = [profileUrlIn(headers['ucp-agent']), mcpCallIn(rpc)?.profileUrl];
  if (headers.signature && signer && named && signer !== named)
    return 'that is signed for one platform, and names another in meta,';
  const keyless = tool === 'cancel_checkout' && !at(rpc, ...ARGUMENTS_PATH, 'meta', 'idempotency-key');
  return keyless ? `for ${tool} without an idempotency-key` : undefined;
}

export const mcpMalformedRefused: Check = {
  id: 'ucp/mcp-malformed-refused',
  level: 'warning',
  rule: 'A request that JSON-RPC, MCP or the binding forbids is refused, and crashes nothing.',
  source: ucp('checkout-mcp > Conformance'),
  advice: 'Validate the Origin, the MCP-Protocol-Version, the JSON-RPC message and meta before you call a tool.',
  *judge(trace) {
    const endpoints = new Set(profiles(trace).map(({ value }) => endpointOf(value, 'mcp')));
    for (const exchange of httpExchanges(trace)) {
      const { deliberate, request, response } = exchange;
      const flaw = deliberate && request.method === 'POST' && endpoints.has(request.url) && flawIn(exchange);
      if (!flaw || !response || response.status > 500) continue;
      const answer = rpcAnswerOf(exchange);
      const code = at(answer.value, 'error', 'code');
      const crashed = response.status === 500 || code === INTERNAL_ERROR;
      const refused =
        response.status >= 400 ||
        code !== undefined ||
        at(answer.value, 'result', 'isError') === true ||
        isErrorEnvelope(at(answer.value, 'result', 'structuredContent'));
      const message = `A request ${flaw} ${crashed ? 'got an internal error' : 'was accepted'}. Expected a refusal.`;
      yield holds(refused && !crashed, answer, message, { cause: flaw, whole: true });
      if (bodyOf(exchange, 'request') === undefined && code !== undefined && !crashed) {
        const miscoded = `A request ${flaw} got the JSON-RPC error ${quoted(code)}. Expected ${PARSE_ERROR}.`;
        yield holds(code === PARSE_ERROR, answer, miscoded, { cause: 'parse error' });
      }
    }
  },
  faults: [
    {
      id: 'mcp-origin-unchecked',
      summary: 'The checkout serves MCP to a page of any origin.',
      culprit: 'checkout',
      scenario: 'conformance/ucp/mcp-malformed',
      rules: [{ on: { to: 'checkout', deliberate: true }, request: [{ header: 'origin' }] }],
    },
  ],
};
