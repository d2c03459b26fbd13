import { trustedKeyUrls } from '@seamline/protocols/a2a/card-signature';
import { A2A_VERSION, CARD_PATH } from '@seamline/protocols/a2a/names';
import { getJson, type HttpRequest, type HttpResponse, isSuccess, type Transport } from '@seamline/protocols/http';
import { at, objectAt, parseJson, stringAt } from '@seamline/protocols/json';
import { keep, records } from '@seamline/protocols/records';
import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import pLimit from 'p-limit';
import { profileNamedIn } from '../../checks/readings/http/documents.ts';
import type { Config } from '../../core/config/format.ts';
import type { HttpExchange } from '../../core/trace/trace.ts';
import type { Tap } from '../../net/tap.ts';
import { withUserAgent } from '../../net/user-agent.ts';

/** A document is asked for once in this time. A signature is verified only with a copy that is no older. */
const AGAIN_AFTER_MS = 60_000;
const AT_ONCE = 4;
const MOST_WAITING = 100;

/** Many servers answer any path with something, so a document has to have one of its `marks`. */
const DOCUMENTS = {
  profile: { to: 'checkout', protocol: 'ucp', marks: ['ucp'] },
  platform_profile: { to: 'assistant', protocol: 'ucp', marks: ['ucp'] },
  card: { to: 'agent', protocol: 'a2a', marks: ['skills', 'supportedInterfaces'] },
  keys: { to: 'agent', protocol: 'a2a', marks: ['keys'] },
} as const;
type Kind = keyof typeof DOCUMENTS;

export interface DocumentFetcher {
  /** Begins to fetch what a verdict on an exchange needs, where that has not passed the tap. */
  complete(exchange: HttpExchange, upstream: string): void;
  /** Waits for the fetches that have begun. */
  settled(): Promise<void>;
}

/** The id of the key that has signed a message, or nothing. */
function keyIdOf(message: Pick<HttpResponse, 'headers'> | undefined): string | undefined {
  return /keyid=("[^"]*")/.exec(message?.headers['signature-input'] ?? '')?.[1];
}

/**
 * A document that cannot be had stays out of the trace, so that its checks are untested: it may lie behind a gateway, or
 * where only the business can reach it. `send` applies the address guard.
 */
export function createDocumentFetcher(tap: Tap, send: Transport, headers: Config['headers']): DocumentFetcher {
  const copies = records<{ at: number; text: string }>();
  const tried = records<number>();
  /** The upstream behind each origin under which a tap has been called. */
  const upstreams = records<string>();
  const limit = pLimit(AT_ONCE);
  const fetching = new Set<Promise<unknown>>();

  /** A server may write its URLs by the Host header, so it is asked under the name that its callers use. */
  function atUpstream(request: HttpRequest): HttpRequest {
    const { origin, host, pathname, search } = new URL(request.url);
    const upstream = upstreams.get(origin);
    if (!upstream) return request;
    const named = upstream.startsWith('http:') ? { host } : undefined;
    const fields = { ...named, ...headers[origin], ...headers[upstream], ...request.headers };
    return { ...request, url: upstream + pathname + search, headers: fields };
  }

  async function fetchDocument(url: string, operation: Kind): Promise<void> {
    const request = withUserAgent(getJson(url, operation === 'card' ? { 'a2a-version': A2A_VERSION } : {}));
    const response = await send(atUpstream(request));
    const document = isSuccess(response.status) ? parseJson(response.body) : undefined;
    const { marks, ...label } = DOCUMENTS[operation];
    if (!marks.some((mark) => at(document, mark))) return;
    const hop = { ...label, from: 'assistant', operation, looking: true } as const;
    await tap.relay<HttpExchange>({ ...hop, kind: 'http', request }, async () => response);
    noteCopy(url, operation, response);
  }

  function need(url: string | undefined, kind: Kind, keyId?: string): void {
    if (!url || !/^https?:\/\//.test(url) || !URL.canParse(url)) return;
    const isFresh = (time = 0): boolean => Date.now() - time < AGAIN_AFTER_MS;
    const copy = copies.get(url);
    if (copy && (keyId === undefined || (isFresh(copy.at) && copy.text.includes(keyId)))) return;
    if (isFresh(tried.get(`${url} ${keyId}`)) || limit.pendingCount >= MOST_WAITING) return;
    tried.set(`${url} ${keyId}`, Date.now());
    const fetch: Promise<unknown> = limit(fetchDocument, url, kind)
      .catch(() => undefined)
      .then(() => fetching.delete(fetch));
    fetching.add(fetch);
  }

  function noteCopy(url: string, operation: string, { body }: HttpResponse): void {
    keep(copies, url, { at: Date.now(), text: body }, body);
    const document = parseJson(body);
    if (operation === 'card') for (const jku of trustedKeyUrls(document, url)) need(jku, 'keys');
    if (operation !== 'profile') return;
    for (const older of Object.values(objectAt(document, 'ucp', 'supported_versions')))
      need(stringAt(older), 'profile');
  }

  return {
    complete({ to, operation, request, response }, upstream) {
      const { origin } = new URL(request.url);
      upstreams.set(origin, upstream);
      if (!response) return;
      if (Object.hasOwn(DOCUMENTS, operation)) {
        if (!isSuccess(response.status)) return;
        noteCopy(request.url, operation, response);
        if (operation === 'card') copies.set(origin + CARD_PATH, { at: Date.now(), text: '' });
      } else if (to === 'agent') need(origin + CARD_PATH, 'card');
      else if (to === 'checkout') {
        need(origin + PROFILE_PATH, 'profile', keyIdOf(response));
        need(profileNamedIn(request), 'platform_profile', keyIdOf(request));
      }
    },
    async settled() {
      while (fetching.size > 0) await Promise.all(fetching);
    },
  };
}
