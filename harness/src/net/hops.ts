import { interfacesOf, isLegacyCard } from '@seamline/protocols/a2a/interfaces';
import { asRequested, type HttpRequest, type HttpResponse, redirectTarget } from '@seamline/protocols/http';
import { at, listAt, objectAt, parseJson, stringAt } from '@seamline/protocols/json';
import { endpointOf } from '@seamline/protocols/oauth/wire';
import { records } from '@seamline/protocols/records';
import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import { isOperation } from '@seamline/protocols/ucp/operations';
import { methodsAt } from '@seamline/protocols/ucp/rest';
import { webhookUrlOf } from '@seamline/protocols/ucp/webhook';
import { profileNamedIn } from '../checks/readings/http/documents.ts';
import type { Catalogue } from '../core/check/catalogue.ts';
import type { Party, Sender } from '../core/parties.ts';
import type { Hop } from '../core/trace/trace.ts';
import { optionalTraffic } from './optional-traffic.ts';

const SERVICES = ['dev.ucp.shopping', 'dev.ucp.common'];
const A2A_METHOD =
  /^(Send(Streaming)?Message|\w+Task\w*|GetExtendedAgentCard|message\/\w+|tasks\/(get|cancel|resubscribe|push.+))$/;
const A2A_ROUTE = /^(\/[^/]+)?\/(message:|tasks\b|extendedAgentCard)/;

/** Tells the traffic of our protocols from the rest, in a recording or at a tap, and says who receives it. */
export interface HopReader {
  /** Notes the URLs that an exchange gives a role: those of profiles, cards and endpoints. */
  learn(request: HttpRequest, response?: HttpResponse): void;
  /**
   * Nothing for traffic of another kind, such as images and scripts. `from` is `caller` unless the protocol fixes it.
   * While the answer is `pending`, a request that it may yet show to be UCP is taken for that.
   */
  hopOf(request: HttpRequest, response?: HttpResponse | 'pending'): Hop | undefined;
}

export function createHopReader(catalogue: Catalogue): HopReader {
  const labelOf = catalogue.labeller();
  /** What profiles give as the URLs of cards and of REST endpoints, and cards as those of their interfaces. */
  const [cards, endpoints, interfaces] = [records<true>(), records<true>(), records<true>()];

  /** The profiles that callers have named as their own, each with the origin that was called. */
  const named = records<string>();

  /** A platform may keep its profile at the well-known path too. The business's own lies at, or leads to, the origin called. */
  function isPlatformProfile({ method, url }: HttpRequest, response: HttpResponse | undefined): boolean {
    const called = method === 'GET' && named.get(url);
    if (!called) return false;
    const services = Object.values(objectAt(parseJson(response?.body), 'ucp', 'services')).flat();
    const places = [url, ...services.map((entry) => stringAt(entry, 'endpoint') ?? '')];
    return !places.some((place) => URL.parse(place)?.origin === called);
  }

  const [mcpEndpoints, webhookUrls] = [records<true>(), records<true>()];
  const optional = optionalTraffic();
  /** The schemas and older profiles that a business's profile leads to, directly or by a redirect. */
  const artifacts = records<'schema' | 'profile'>();
  /** The URL of a profile by where it redirects. What lies there may be a home page or a login. */
  const moved = records<string>();

  function learnArtifacts(request: HttpRequest, response: HttpResponse | undefined, document: unknown): void {
    if (moved.has(request.url) && at(document, 'ucp')) artifacts.set(request.url, 'profile');
    const kind = artifacts.get(request.url);
    const location = redirectTarget(request.url, response);
    if (location && kind === 'schema') artifacts.set(location, kind);
    if (kind !== 'profile' && !request.url.includes(PROFILE_PATH)) return;
    if (location) moved.set(location, request.url);
    for (const url of Object.values(objectAt(document, 'ucp', 'supported_versions')))
      artifacts.set(asRequested(String(url)), 'profile');
    const registries = ['services', 'capabilities', 'payment_handlers'].map((name) => objectAt(document, 'ucp', name));
    for (const entry of registries.flatMap((registry) => Object.values(registry).flat())) {
      const url = asRequested(stringAt(entry, 'schema') ?? '');
      if (url) artifacts.set(url, 'schema');
    }
  }

  /** The redirect URIs of authorization requests. The sign-in page that redirects there may lie anywhere. */
  const callbacks = records<true>();

  function isAuthorizationResponse(response: HttpResponse | undefined): boolean {
    const target = URL.parse(response?.headers.location ?? '');
    return ['code', 'error'].some((name) => target?.searchParams.has(name)) && callbacks.has(endpointOf(target?.href));
  }

  function isA2a({ url, headers, body = '' }: HttpRequest): boolean {
    if (headers['a2a-version']) return true;
    if (body.includes('"method"') && A2A_METHOD.test(stringAt(parseJson(body), 'method') ?? '')) return true;
    return [...interfaces.keys()].some((base) => url.startsWith(base) && A2A_ROUTE.test(url.slice(base.length)));
  }

  /** Many APIs have an /orders/1, so the path alone does not make a request UCP. */
  function isMarkedUcp(request: HttpRequest): boolean {
    const { method, url, headers } = request;
    if (headers['ucp-agent'] ?? profileNamedIn(request)) return true;
    return method !== 'GET' && [...endpoints.keys()].some((base) => url.startsWith(base));
  }

  return {
    learn(request, response) {
      // A recording may hold the fetch of a platform's profile before the request that names it.
      const profile = profileNamedIn(request);
      if (profile && labelOf(request, 'assistant').operation !== 'order_webhook')
        named.set(profile, new URL(request.url).origin);
      optional.learn(response);
      const callback = request.url.includes('response_type=') && new URL(request.url).searchParams.get('redirect_uri');
      if (callback) callbacks.set(endpointOf(callback), true);
      const document = request.method === 'GET' ? parseJson(response?.body) : undefined;
      learnArtifacts(request, response, document);
      const webhookUrl = webhookUrlOf(document);
      if (webhookUrl) webhookUrls.set(asRequested(webhookUrl), true);
      for (const entry of SERVICES.flatMap((name) => listAt(document, 'ucp', 'services', name))) {
        const [transport, endpoint] = [at(entry, 'transport'), stringAt(entry, 'endpoint')];
        if (endpoint && transport === 'a2a') cards.set(endpoint, true);
        if (endpoint && transport === 'mcp') mcpEndpoints.set(asRequested(endpoint), true);
        if (endpoint && transport === 'rest') endpoints.set(endpoint.replace(/\/?$/, '/'), true);
      }
      // Any document may have a url, and only a card has skills beside it.
      if (document && (at(document, 'skills') ?? !isLegacyCard(document)))
        for (const { url } of interfacesOf(document)) if (url) interfaces.set(url, true);
    },

    hopOf(request, response) {
      const { method, url, headers } = request;
      if (method === 'OPTIONS') return undefined;
      const hop = (from: Sender, to: Party): Hop => ({ from, ...labelOf(request, to) });
      const answer = (): unknown => (response === 'pending' ? undefined : parseJson(response?.body));
      const toCheckout = hop('caller', 'checkout');
      const { protocol, operation } = toCheckout;

      if (protocol === 'oauth' || (response !== 'pending' && isAuthorizationResponse(response)))
        return hop('caller', 'identity');
      if (response !== 'pending' && isPlatformProfile(request, response)) return hop('checkout', 'assistant');
      if (operation === 'profile') return toCheckout;
      const artifact = method === 'GET' && !named.has(moved.get(url) ?? '') && artifacts.get(asRequested(url));
      if (artifact) return { ...toCheckout, protocol: 'ucp', operation: artifact };
      const webhook = headers['webhook-id'] || (webhookUrls.has(url) && at(parseJson(request.body), 'checkout_id'));
      if (operation === 'platform_profile' || webhook) return hop('checkout', 'assistant');
      if (operation === 'card' || (method === 'GET' && cards.has(url)))
        return { ...hop('assistant', 'agent'), operation: 'card' };
      if (method === 'GET' && listAt(answer(), 'keys').some((key) => at(key, 'kty')))
        return { ...hop('assistant', 'agent'), operation: 'keys' };
      if (isA2a(request)) return hop('assistant', 'agent');
      if ((operation === 'tools/list' || isOperation(operation)) && mcpEndpoints.has(asRequested(url)))
        return toCheckout;
      const marked = (): boolean => response === 'pending' || isMarkedUcp(request) || Boolean(at(answer(), 'ucp'));
      const underOtherMethod = headers['ucp-agent'] && methodsAt(new URL(url).pathname).length > 0;
      return (isOperation(operation) && marked()) || underOtherMethod || optional.has(request, marked)
        ? toCheckout
        : undefined;
    },
  };
}
