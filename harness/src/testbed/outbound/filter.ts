import { CARD_PATH } from '@seamline/protocols/a2a/names';
import type { HttpRequest } from '@seamline/protocols/http';
import { objectAt, parseJson } from '@seamline/protocols/json';
import { signedHeaders } from '@seamline/protocols/signatures/http-sign';
import type { SigningKey } from '@seamline/protocols/signatures/keys';
import { profileUrlIn, ucpAgentHeader } from '@seamline/protocols/ucp/agent-header';
import { ARGUMENTS_PATH, mcpCallIn, metaOf } from '@seamline/protocols/ucp/mcp';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { requestSignature } from '@seamline/protocols/ucp/request-signature';
import type { Party, Sender } from '../../core/parties.ts';
import type { Exchange } from '../../core/trace/trace.ts';
import type { OutboundFilter } from '../../net/tap.ts';
import { isVariantUrl } from '../platform/profile-variant.ts';
import { isCompletion, NotPermitted, refusalOf } from '../target/permissions.ts';
import type { Target } from '../target/target.ts';
import { withCredentials } from '../target/transport.ts';

/** The assistant as another's business knows it. */
interface Identity {
  key: SigningKey;
  profileUrls: readonly string[];
}

/** Over MCP, the body names the platform too. */
function bodyNaming(profileUrl: string, body: string | undefined): string | undefined {
  const rpc = parseJson(body);
  const call = mcpCallIn(rpc);
  if (!call) return body;
  const given = { ...objectAt(rpc, ...ARGUMENTS_PATH), meta: metaOf({ ...call, profileUrl }) };
  return JSON.stringify({ ...objectAt(rpc), params: { ...objectAt(rpc, 'params'), arguments: given } });
}

/**
 * A request of our page or agent, as another's business can take it. Their API keys mean nothing there, and it may
 * not reach the page's profile, so both call in the assistant's name.
 */
function fronting(
  request: HttpRequest,
  from: Sender,
  { unsigned }: Target,
  { key, profileUrls }: Identity,
): HttpRequest {
  const { 'x-api-key': _ours, ...headers } = request.headers;
  const named = profileUrlIn(headers['ucp-agent']);
  const own = named !== undefined && (profileUrls.includes(named) || isVariantUrl(named));
  if (!named || (from !== 'page' && !own)) return { ...request, headers };
  const file = (url: string): string | undefined => URL.parse(url)?.pathname.split('/').at(-1);
  const url = own ? named : (profileUrls.find((one) => file(one) === file(named)) ?? profileUrls[0] ?? named);
  headers['ucp-agent'] = ucpAgentHeader(url);
  const renamed = { ...request, headers, body: bodyNaming(url, request.body) };
  return unsigned ? renamed : { ...renamed, headers: signedHeaders(renamed, key) };
}

/** Sees each request that leaves the testbed: it stops what the user has not permitted, and adds credentials. */
export function outboundFilter(
  target: Target,
  isOurs: (origin: string) => boolean,
  identity: Identity,
): OutboundFilter {
  const january = releaseOf(target.agreed)?.wantsRequestSignature;
  return async (opening, anonymous) => {
    const { from, to } = opening;
    const request: Exchange['request'] = opening.request;
    if (isOurs(URL.parse(request.url)?.origin ?? '')) return opening;
    const refusal = refusalOf(opening, target);
    if (refusal) throw new NotPermitted(refusal);
    if (!('headers' in request)) return opening;
    const fronted = from === 'assistant' ? request : fronting(request, from, target, identity);
    const headers = {
      // The OpenAPI file of those releases requires it of every call, also of our page's and of a raw one.
      ...(january &&
        to === 'checkout' &&
        request.headers['request-id'] && { 'request-signature': await requestSignature(fronted.body, identity.key) }),
      ...fronted.headers,
    };
    const sent = { ...fronted, headers };
    if (anonymous && from === 'assistant') return { ...opening, request: sent, anonymous };
    // Where the assistant may not sign, neither may our page and agent, and that is not held against them.
    const excused = from !== 'assistant' && target.unsigned && isCompletion(sent);
    return { ...opening, request: withCredentials(sent, target), ...(excused && { deliberate: true }) };
  };
}

/** The places of the parties that are not ours, and of the assistant as they see it. */
export function foreignUrls({ page, agent, checkout, config }: Target): Partial<Record<Party, string>> {
  const { publicUrl } = config.assistant;
  return {
    ...(page && { page: page.url }),
    ...(agent && { agent: new URL(agent.url).origin }),
    ...(checkout && { checkout: new URL(checkout.url).origin }),
    ...(publicUrl && { assistant: publicUrl.replace(/\/$/, '') }),
  };
}

/** Where the card is, if the business's profile does not lead to it. */
export function unlistedCard({ agent, checkout, mocks, config }: Target, ourAgentUrl: string): string | undefined {
  if (!agent) return checkout && mocks ? ourAgentUrl + CARD_PATH : undefined;
  const listed = checkout ? endpointOf(checkout.document, 'a2a') === agent.url : mocks && config.ports.checkout;
  return listed ? undefined : agent.url;
}

/** Who is calling our checkout from outside: the foreign party that the assistant is waiting for, if there is one. */
export function outsideCaller(target: Target | undefined, exchanges: readonly Exchange[]): Party {
  if (!target?.page && !target?.agent) return 'assistant';
  const waiting = exchanges.findLast(({ end, to }) => end === Infinity && (to === 'page' || to === 'agent'));
  return waiting?.to ?? (target.page ? 'page' : 'agent');
}
