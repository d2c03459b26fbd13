import { createHash } from 'node:crypto';
import { isObject, parseJson, stringAt } from '@seamline/protocols/json';
import { holdsFailure } from '@seamline/protocols/webmcp/tool';
import type { Request } from 'playwright-core';
import type { Effect, PageRequest } from '../../core/trace/page.ts';
import type { Tab } from './tab.ts';

/** All that a tab has done, in order. */
export interface Journal {
  effects: Effect[];
  /** The requests still under way, each with the time of its start. */
  pending: Map<Request, { since: number; done: Promise<unknown> }>;
  end(): Promise<void>;
}

const TELLING = ['fetch', 'xhr', 'document', 'ping'];

function withoutQuery(url: string): string {
  return url.replace(/[?#].*/s, '');
}

function effectOf(request: Request): PageRequest {
  const body = request.postData() ?? '';
  const query = stringAt(parseJson(body), 'query') ?? '';
  const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 12);
  const key = request.headers()['idempotency-key'] ?? /"?idempotency_?key"?[:=]"?([\w-]+)/i.exec(body)?.[1];
  return {
    kind: 'request',
    method: request.method(),
    url: withoutQuery(request.url()),
    digest: digest(`${request.method()} ${request.url()} ${body}`),
    empty: !request.url().includes('?') && /^(\{\})?$/.test(body),
    idempotencyKey: key && digest(key),
    graphql: /^\s*mutation\b.*\{/s.test(query) ? 'mutation' : /^\s*(query\b.*)?\{/s.test(query) ? 'query' : undefined,
  };
}

function isReceipt(text: string): boolean {
  const body = parseJson(text);
  if (!isObject(body)) return /^\W*((ok|true|done|created|success)\W*)?$/i.test(text) && !text.includes('[');
  return Object.entries(body).every(
    ([key, value]) =>
      /^(ok|success|message|id|(order|booking|payment)_?id)$/i.test(key) ||
      (key === 'status' && /^(ok|success|created|placed)$/i.test(String(value))),
  );
}

async function complete(request: Request, effect: PageRequest): Promise<void> {
  const response = await request.response();
  if (!response) return;
  effect.status = response.status();
  if (effect.method === 'GET' || request.isNavigationRequest()) {
    await response.finished();
    return;
  }
  const text = effect.status === 204 ? '' : await response.text();
  const body = parseJson(text);
  effect.acknowledged = isReceipt(text);
  effect.listing =
    Array.isArray(body) || (isObject(body) && !('id' in body) && Object.values(body).some(Array.isArray));
  effect.refused = holdsFailure(body);
}

/** Starts recording the requests, storage writes and navigations of a tab. No stored value is kept. */
export async function keepJournal({ page }: Tab): Promise<Journal> {
  // A session of its own, so that detaching it ends all that was switched on here.
  const cdp = await page.context().newCDPSession(page);
  const { effects, pending }: Omit<Journal, 'end'> = { effects: [], pending: new Map() };
  page.on('request', (request) => {
    const telling = TELLING.includes(request.resourceType());
    if (!telling && request.resourceType() !== 'script') return;
    const effect = effectOf(request);
    if (telling) effects.push(effect);
    const done = complete(request, effect).catch(() => undefined);
    pending.set(request, { since: performance.now(), done: done.then(() => pending.delete(request)) });
  });
  page.on('requestfailed', (request) => pending.delete(request));

  const stored = ({ storageId, key = '*' }: { storageId: { isLocalStorage: boolean }; key?: string }): void =>
    void effects.push({ kind: 'storage', area: storageId.isLocalStorage ? 'localStorage' : 'sessionStorage', key });
  cdp.on('DOMStorage.domStorageItemAdded', stored);
  cdp.on('DOMStorage.domStorageItemRemoved', stored);
  cdp.on('DOMStorage.domStorageItemsCleared', stored);
  cdp.on('DOMStorage.domStorageItemUpdated', (change) => change.oldValue !== change.newValue && stored(change));
  cdp.on('Storage.indexedDBContentUpdated', ({ objectStoreName }) =>
    effects.push({ kind: 'storage', area: 'IndexedDB', key: objectStoreName }),
  );

  let top = '';
  cdp.on('Page.frameNavigated', ({ frame }) => {
    if (frame.parentId) return;
    top = frame.id;
    // The requests of a document that has gone are never reported as ended.
    for (const request of pending.keys()) if (!request.isNavigationRequest()) pending.delete(request);
    effects.push({ kind: 'navigation', url: withoutQuery(frame.url), newDocument: true });
    cdp.send('Storage.trackIndexedDBForOrigin', { origin: frame.securityOrigin }).catch(() => undefined);
  });
  cdp.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
    if (frameId === top) effects.push({ kind: 'navigation', url: withoutQuery(url), newDocument: false });
  });
  await Promise.all([cdp.send('Page.enable'), cdp.send('DOMStorage.enable')]);
  return {
    effects,
    pending,
    end() {
      page.removeAllListeners('request').removeAllListeners('requestfailed');
      return cdp.detach();
    },
  };
}
