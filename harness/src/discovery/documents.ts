import { A2A_VERSION, CARD_PATH, OLD_CARD_PATH } from '@seamline/protocols/a2a/names';
import { getJson, type HttpHeaders, type HttpResponse, isSuccess } from '@seamline/protocols/http';
import { at, parseJson } from '@seamline/protocols/json';
import { enveloped } from '@seamline/protocols/ucp/bare-profile';
import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import { credentialAdvice } from '../core/check/credentials.ts';
import { whyNotJson } from '../core/check/not-json.ts';
import { messageOf } from '../core/errors.ts';
import type { Miss, Published } from '../testbed/target/target.ts';
import type { DiscoveryTransport } from '../testbed/target/transport.ts';

const MOST_REDIRECTS = 5;

interface Fetched extends HttpResponse {
  url: string;
  /** The URLs that redirected here. */
  via: string[];
}

export function shownBy(status: number): Miss['shows'] {
  if (status === 404 || status === 410) return 'absent';
  return (status >= 500 && status !== 501) || status === 408 || status === 429 ? 'down' : undefined;
}

/** Begins a miss. After a redirect, it is another URL that answered. */
function answeredAt(url: string, via: readonly string[]): string {
  const { origin, pathname } = new URL(url);
  return via.length > 0 ? `redirects to ${origin}${pathname}, which answered` : 'answered';
}

/** Gets a URL through its redirects, each of which passes the address guard. A failure is a `Miss`. */
export async function follow(
  start: string,
  send: DiscoveryTransport,
  headers: HttpHeaders = {},
): Promise<Fetched | Miss> {
  const via: string[] = [];
  try {
    for (let url = start; via.length <= MOST_REDIRECTS; ) {
      const response = await send(getJson(url, headers));
      const {
        status,
        headers: { location },
        sentHeaders = [],
      } = response;
      const why = `${answeredAt(url, via)} ${status}`;
      // A miss is part of a sentence, and has no full stop.
      if (status === 401 || status === 403)
        return { url: start, why: `${why}. ${credentialAdvice(url, sentHeaders).slice(0, -1)}` };
      if (isSuccess(status)) return { ...response, url, via };
      if (!location || status >= 400) return { url: start, why, shows: shownBy(status) };
      via.push(url);
      url = new URL(location, url).href;
    }
    return { url: start, why: `redirects in a loop, or more than ${MOST_REDIRECTS} times` };
  } catch (error) {
    return { url: start, why: messageOf(error).replace(`GET ${start} `, ''), shows: 'down' };
  }
}

export function isHtml({ headers, body }: HttpResponse): boolean {
  return /^\s*</.test(body) || (/html/i.test(headers['content-type'] ?? '') && parseJson(body) === undefined);
}

interface Kind {
  name: string;
  /** Any one of these members marks a document of the kind, however broken the rest is. */
  marks: readonly string[];
  headers?: HttpHeaders;
}

/** Many sites answer every path with their home page or an error in JSON, and that is no broken document. */
async function lookAt(
  url: string,
  { name, marks, headers }: Kind,
  send: DiscoveryTransport,
): Promise<Published | Miss> {
  const arrival = await follow(url, send, headers);
  if ('why' in arrival) return arrival;
  const answered = answeredAt(arrival.url, arrival.via);
  if (isHtml(arrival)) return { url, why: `${answered} HTML, not ${name}`, shows: 'absent' };
  const document = parseJson(arrival.body);
  const marked = (mark: string): boolean =>
    document === undefined ? arrival.body.includes(`"${mark}"`) : at(document, mark) !== undefined;
  if (marks.some(marked)) return { url: arrival.url, document: enveloped(document), via: arrival.via };
  const flaw = whyNotJson(arrival.body);
  return { url, why: flaw ? `${answered} a body that ${flaw}` : `${answered} JSON that is not ${name}` };
}

/** The document at the first place that has one, or else what the `expected` place answered. */
async function firstOf(
  urls: readonly string[],
  kind: Kind,
  send: DiscoveryTransport,
  expected = urls[0],
): Promise<Published | Miss[]> {
  const results = await Promise.all([...new Set(urls)].map((url) => lookAt(url, kind, send)));
  const misses = results.filter((result) => 'why' in result);
  const usual = misses.filter(({ url }) => url === expected);
  // The document may be at another of its places, if that one is down.
  const down = [...usual, ...misses].find(({ shows }) => shows === 'down') ?? [];
  return results.find((result) => 'document' in result) ?? [...new Set(usual.concat(down))];
}

/** A well-known path below the URL as typed, and at its origin. */
function placesOf(url: string, path: string): string[] {
  const { origin, pathname } = new URL(url);
  return [origin + pathname.replace(/\/\.well-known\/.*|\/[^/]*\.(json|html?)$|\/+$/, '') + path, origin + path];
}

/** The URL itself, if it names a JSON file. */
function asTyped(url: string): string[] {
  return new URL(url).pathname.endsWith('.json') ? [url] : [];
}

export function findProfile(url: string, send: DiscoveryTransport): Promise<Published | Miss[]> {
  const kind = { name: 'a UCP profile', marks: ['ucp', 'signing_keys', 'payment_handlers', 'services'] };
  return firstOf([...asTyped(url), ...placesOf(url, PROFILE_PATH)], kind, send);
}

/** Where a card may be, if a URL is its own or its agent's. What is nearest comes first, since a host may have many. */
function cardPlaces(url: string): string[] {
  const { origin, pathname } = new URL(url);
  const path = pathname.replace(/\/+$/, '');
  const [current, old] = [placesOf(url, CARD_PATH), placesOf(url, OLD_CARD_PATH)];
  if (!path || path.endsWith('.json')) return [...asTyped(url), ...current, ...old];
  if (/\/\.well-known\/|card$/.test(path)) {
    return [url, `${origin}${path}.json`, `${origin}${path}/agent-card.json`, ...current, ...old];
  }
  // A server of several agents, as Mastra's is, has the card of /api/a2a/NAME below /api/.well-known/NAME.
  const [, prefix, name] = /^(.*)\/a2a\/([^/]+)$/.exec(path) ?? [];
  const named = name ? [`${origin}${prefix}/.well-known/${name}/agent-card.json`] : [];
  return [url, ...current.slice(0, 1), ...old.slice(0, 1), ...named, ...current, ...old];
}

/** `exact`: the URL is the card's own, as a profile gives it. */
export function findCard(url: string, send: DiscoveryTransport, exact = false): Promise<Published | Miss[]> {
  const marks = ['supportedInterfaces', 'supported_interfaces', 'skills', 'protocolVersion', 'defaultInputModes'];
  const kind = { name: 'an Agent Card', marks, headers: { 'a2a-version': A2A_VERSION } };
  if (exact) return firstOf([url], kind, send);
  return firstOf(cardPlaces(url), kind, send, [...asTyped(url), ...placesOf(url, CARD_PATH)][0]);
}
