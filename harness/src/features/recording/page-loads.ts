import type { HttpRequest } from '@seamline/protocols/http';
import { isFrameUrl, pageOf } from '@seamline/protocols/ucp/embedded';
import { CONTINUE_VISIT } from '../../checks/readings/deal/escalations.ts';
import type { Hop } from '../../core/trace/trace.ts';
import type { Captured } from './har.ts';

const LOAD: Hop = { protocol: 'ucp', from: 'assistant', to: 'page', operation: 'embedded_page' };

const VISIT: Hop = { ...LOAD, operation: CONTINUE_VISIT };

/**
 * Knows the requests with which a host loads an embedded checkout or cart, and a browser opens a `continue_url`. Nothing
 * else of those pages is recorded.
 */
export function pageLoads(captured: readonly Captured[]): (request: HttpRequest) => Hop | undefined {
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
    if (method !== 'GET' || !/^(iframe|document)$/.test(destination ?? 'document')) return undefined;
    if (isFrameUrl(url)) return LOAD;
    if (!continued.has(pageOf(url))) return undefined;
    return destination === 'iframe' ? LOAD : VISIT;
  };
}
