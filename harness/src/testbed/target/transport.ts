import type { HttpRequest, HttpResponse, Transport } from '@seamline/protocols/http';
import { withUserAgent } from '../../net/user-agent.ts';
import type { Target } from './target.ts';

function keyOf({ method, url, headers }: HttpRequest): string {
  return JSON.stringify([method, url, Object.entries(headers).sort()]);
}

/** Adds the headers that the config has for the request's origin. */
export function withCredentials(request: HttpRequest, { config }: Target): HttpRequest {
  return { ...request, headers: { ...config.headers[new URL(request.url).origin], ...request.headers } };
}

/** A transport that may add headers, and then names all that it sent. */
export type DiscoveryTransport = (request: HttpRequest) => Promise<HttpResponse & { sentHeaders?: string[] }>;

/** How discovery calls out. It keeps the answers in `fetched`, for the runs. */
export function directTransport(
  target: Target,
  send: Transport,
  fetched = new Map<string, HttpResponse>(),
): DiscoveryTransport {
  return async (bare) => {
    const request = withUserAgent(withCredentials(bare, target));
    const response = await send(request);
    fetched.set(keyOf(request), response);
    return { ...response, sentHeaders: Object.keys(request.headers) };
  };
}

/** A run's first request for a document gets the answer that discovery got. A later one goes out. */
export function sharingDiscovery(target: Target, send: Transport): Transport {
  const unused = new Map(target.fetched);
  return async (request, reader) => {
    const key = keyOf(request);
    const known = unused.get(key);
    unused.delete(key);
    return known ?? send(request, reader);
  };
}
