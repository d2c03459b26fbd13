import type { HttpRequest } from '@seamline/protocols/http';
import { isFrameUrl, pageOf } from '@seamline/protocols/ucp/embedded';
import type { Hop } from '../../core/trace/trace.ts';
import type { Captured } from './har.ts';

const LOAD: Hop = { protocol: 'ucp', from: 'assistant', to: 'page', operation: 'embedded_page' };

/** Knows the requests with which a host loads an embedded checkout or cart. Nothing else of a frame is recorded. */
export function frameLoads(captured: readonly Captured[]): (request: HttpRequest) => Hop | undefined {
  const continued = new Set(
    captured.flatMap(({ response }) =>
      Array.from(response?.body.matchAll(/"continue_url"\s*:\s*"([^"]+)/g) ?? [], ([, url]) =>
        pageOf(url?.replaceAll('\\/', '/')),
      ),
    ),
  );
  return ({ method, url, headers }) => {
    // Only a browser says what a request is for. A frame's own calls may repeat its parameters.
    const destination = headers['sec-fetch-dest'];
    const loads = isFrameUrl(url)
      ? /^(iframe|document)$/.test(destination ?? 'document')
      : destination === 'iframe' && continued.has(pageOf(url));
    return method === 'GET' && loads ? LOAD : undefined;
  };
}
