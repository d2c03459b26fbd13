import { interfacesOf, isLegacyCard } from '@seamline/protocols/a2a/interfaces';
import { at, listAt, parseJson, stringAt } from '@seamline/protocols/json';
import { isOperation } from '@seamline/protocols/ucp/operations';
import { profileNamedIn } from '../../checks/readings/http/documents.ts';
import type { Catalogue } from '../../core/check/catalogue.ts';
import type { Hop, HttpExchange, Trace } from '../../core/trace/trace.ts';
import type { Captured } from './har.ts';

const A2A_METHOD =
  /^(Send(Streaming)?Message|\w+Task\w*|GetExtendedAgentCard|message\/\w+|tasks\/(get|cancel|resubscribe|push.+))$/;

/** What a recording as a whole says about its URLs. */
interface UrlRoles {
  labelOf: ReturnType<Catalogue['labeller']>;
  /** The URLs of cards, as profiles give them. */
  cards: Set<string>;
  /** What cards give as the URLs of their interfaces. */
  interfaces: string[];
}

function urlRolesOf(captured: readonly Captured[], catalogue: Catalogue): UrlRoles {
  const documents = captured
    .filter(({ request }) => request.method === 'GET')
    .map(({ response }) => parseJson(response?.body));
  const labelOf = catalogue.labeller();
  // A recording may hold the fetch of a platform's profile before the request that names it.
  for (const { request } of captured) labelOf(request, 'checkout');
  const services = documents.flatMap((one) => listAt(one, 'ucp', 'services', 'dev.ucp.shopping'));
  return {
    labelOf,
    cards: new Set(
      services.flatMap((entry) => (at(entry, 'transport') === 'a2a' && stringAt(entry, 'endpoint')) || []),
    ),
    // Any document may have a url, and only a card has skills beside it.
    interfaces: documents
      .filter((one) => at(one, 'skills') ?? !isLegacyCard(one))
      .flatMap(interfacesOf)
      .flatMap(({ url }) => url || []),
  };
}

/** Who called whom about what, or nothing for traffic of another kind: a recording is mostly images and scripts. */
function hopOf({ request, response }: Captured, { labelOf, cards, interfaces }: UrlRoles): Hop | undefined {
  const { method, url, headers } = request;
  if (method === 'OPTIONS') return undefined;
  const answer = parseJson(response?.body);
  const hop = (from: Hop['from'], to: Hop['to']): Hop => ({ from, ...labelOf(request, to) });
  const [toAgent, toCheckout] = [hop('assistant', 'agent'), hop('assistant', 'checkout')];

  if (toCheckout.protocol === 'oauth') return hop('assistant', 'identity');
  if (toCheckout.operation === 'profile') return toCheckout;
  if (toCheckout.operation === 'platform_profile' || headers['webhook-id']) return hop('checkout', 'assistant');
  if (toAgent.operation === 'card' || cards.has(url)) return { ...toAgent, operation: 'card' };
  if (method === 'GET' && listAt(answer, 'keys').some((key) => at(key, 'kty')))
    return { ...toAgent, operation: 'keys' };
  const below = (base: string): boolean =>
    url.startsWith(base) && /^(\/[^/]+)?\/(message:|tasks\b|extendedAgentCard)/.test(url.slice(base.length));
  const rpc = stringAt(parseJson(request.body), 'method') ?? '';
  if (headers['a2a-version'] || A2A_METHOD.test(rpc) || interfaces.some(below)) return toAgent;
  // Many APIs have an /orders/1, so the path alone does not make a request UCP.
  const marked = profileNamedIn(request) ?? headers['ucp-agent'] ?? at(answer, 'ucp');
  return isOperation(toCheckout.operation) && marked ? toCheckout : undefined;
}

export interface Recording {
  trace: Trace;
  /** Exchanges of our protocols that cannot be judged, because a body was not saved. */
  incomplete: number;
}

/** A recording as a trace. Nobody watched the buyer, so it has no decisions. */
export function recordedTrace(captured: readonly Captured[], catalogue: Catalogue): Recording {
  const urlRoles = urlRolesOf(captured, catalogue);
  const relevant = captured.flatMap((one) => {
    const hop = hopOf(one, urlRoles);
    return hop ? [{ ...one, ...hop }] : [];
  });
  const exchanges = relevant
    .filter(({ incomplete }) => !incomplete)
    .map(({ incomplete: _, ...one }, id): HttpExchange => {
      const failure = one.response ? undefined : 'The recording holds no answer.';
      return { ...one, id, kind: 'http', start: 0, end: 0, failure };
    });

  const moments = exchanges.flatMap((exchange) => [
    { exchange, edge: 'start' as const, time: exchange.at },
    { exchange, edge: 'end' as const, time: exchange.at + exchange.durationMs },
  ]);
  for (const [tick, { exchange, edge }] of moments.sort((a, b) => a.time - b.time).entries()) exchange[edge] = tick;

  // A proxy may see both hops. An operation that reaches the business while the agent works on the same one is the agent's.
  let open: HttpExchange[] = [];
  for (const exchange of exchanges) {
    open = open.filter(({ end }) => end > exchange.start);
    if (exchange.to === 'agent') open.push(exchange);
    else if (open.some(({ operation, end }) => operation === exchange.operation && end > exchange.end))
      exchange.from = 'agent';
  }
  return {
    trace: { exchanges, readers: catalogue.readers, published: new Map() },
    incomplete: relevant.length - exchanges.length,
  };
}
