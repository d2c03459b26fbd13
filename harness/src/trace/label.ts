import { readCall } from '@seamline/protocols/a2a/calls';
import { CARD_PATH } from '@seamline/protocols/a2a/names';
import type { HttpRequest } from '@seamline/protocols/http';
import { at, parseJson, stringAt } from '@seamline/protocols/json';
import { requestIn } from '@seamline/protocols/ucp/a2a-binding';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { mcpCallIn } from '@seamline/protocols/ucp/mcp';
import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import { restOperation } from '@seamline/protocols/ucp/rest';
import { oauthLabel } from './oauth-label.ts';
import type { Label, Party } from './trace.ts';

/** Says what an HTTP request is from the request alone. `platformProfiles` are the URLs named in `UCP-Agent` so far. */
export function labelOf(request: HttpRequest, to: Party, platformProfiles: Pick<Set<string>, 'has'>): Label {
  const oauth = oauthLabel(request, to);
  if (oauth) return oauth;
  const { method, url, body } = request;
  const { pathname } = new URL(url);
  if (method === 'GET') {
    if ((pathname.endsWith(PROFILE_PATH) || pathname.includes(`${PROFILE_PATH}/`)) && to === 'checkout')
      return { protocol: 'ucp', operation: 'profile' };
    if (platformProfiles.has(url)) return { protocol: 'ucp', operation: 'platform_profile' };
    if (pathname.endsWith(CARD_PATH)) return { protocol: 'a2a', operation: 'card' };
  }
  if (to === 'assistant' && isOrderWebhook(request)) return { protocol: 'ucp', operation: 'order_webhook' };
  if (to === 'agent') {
    const call = readCall(request);
    const operation =
      requestIn(at(call?.params, 'message'))?.operation ?? call?.method ?? stringAt(parseJson(body), 'method');
    return { protocol: 'a2a', operation: operation ?? `${method} ${pathname}` };
  }
  const operation = restOperation(method, pathname)?.operation ?? mcpOperation(parseJson(body));
  return { protocol: 'ucp', operation: operation ?? `${method} ${pathname}` };
}

function isOrderWebhook({ method, headers, body }: HttpRequest): boolean {
  return method === 'POST' && ('webhook-id' in headers || at(parseJson(body), 'checkout_id') !== undefined);
}

function mcpOperation(rpc: unknown): string | undefined {
  return at(rpc, 'jsonrpc') === undefined ? undefined : (mcpCallIn(rpc)?.operation ?? stringAt(rpc, 'method'));
}

/** The platform's profile that a request names, in its header or, over MCP, in its arguments. */
export function profileNamedIn({ headers, body }: HttpRequest): string | undefined {
  return profileUrlIn(headers['ucp-agent']) ?? mcpCallIn(parseJson(body))?.profileUrl;
}
