import { at, stringAt } from '@seamline/protocols/json';
import { type Embedding, pageOf, shortName, type Terms, termsIn } from '@seamline/protocols/ucp/embedded';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { endOf, grouped, timelines } from '../../../core/trace/lookup.ts';
import { type Located, locate } from '../../../core/trace/message.ts';
import { type Exchange, type FrameMessage, type HttpExchange, type Trace, view } from '../../../core/trace/trace.ts';
import { ucpCalls } from './calls.ts';

/** One message of the embedded protocol, from a frame to its host. */
export interface Posted {
  exchange: FrameMessage;
  terms: Terms;
  rpc: Located;
  method: string;
  /** The method without the prefix of its resource, such as `ready`. */
  name: string;
  /** `params.checkout` or `params.cart`. */
  resource: Located;
  /** The `result` of the host's answer. */
  result: Located;
}

export function succeeded({ result }: Posted): boolean {
  return at(result.value, 'ucp', 'status') === 'success';
}

/** The messages of each frame, in order. Each step that opens a frame gives it a URL, which may be an earlier one's. */
export const embeddedSessions = view((trace: Trace): Posted[][] => {
  const sessions: Posted[][] = [];
  for (const exchange of trace.exchanges) {
    if (exchange.kind !== 'message') continue;
    const rpc = locate(exchange, 'request');
    const method = stringAt(rpc.value, 'method') ?? '';
    const terms = termsIn(exchange.request.url, method);
    const name = shortName(terms, method);
    if (name === undefined) continue;
    const first = sessions.at(-1)?.[0]?.exchange;
    if (first?.request.url !== exchange.request.url || (name === 'ready' && exchange.step !== first.step))
      sessions.push([]);
    const resource = locate(exchange, 'request', ['params', terms.resource]);
    sessions
      .at(-1)
      ?.push({ exchange, terms, rpc, method, name, resource, result: locate(exchange, 'response', ['result']) });
  }
  return sessions;
});

export const embeddedMessages = view((trace: Trace): Posted[] => embeddedSessions(trace).flat());

/** Each checkout and cart that the business or its agent has answered with. */
export const embeddables = view((trace: Trace): { kind: Embedding['resource']; resource: Located }[] =>
  ucpCalls(trace).flatMap(({ operation, resource }) => {
    const kind = OPERATIONS[operation].resource;
    return resource && (kind === 'checkout' || kind === 'cart') ? [{ kind, resource }] : [];
  }),
);

const idOf = ({ resource }: { resource: Located }): unknown => at(resource.value, 'id');
const answersById = view((trace: Trace) => grouped(embeddables(trace), idOf));
const messagesById = view((trace: Trace) => grouped(embeddedMessages(trace), idOf));

/** The resource of a message, as it was last answered before that. With `to`, as it was answered to that party. */
export function statedBefore(trace: Trace, posted: Posted, to?: 'assistant'): Located | undefined {
  return answersById(trace)
    .get(idOf(posted))
    ?.findLast(({ resource: { exchange } }) => exchange.end < posted.exchange.start && (!to || exchange.from === to))
    ?.resource;
}

/** A URL without what a host adds to it for a frame. */
const unframed = (url = ''): string => url.replace(/[?&]e[cp]_\w+=[^&#]*/g, '').replace('?', '&');

/** The checkouts and carts that the host was given, by the URL that continues them and by its page. */
const byUrl = view((trace: Trace) => {
  const given = embeddables(trace).flatMap(({ resource }) => (resource.exchange.from === 'assistant' ? resource : []));
  const under = (keyOf: (url?: string) => string) =>
    timelines(given, ({ value }) => keyOf(stringAt(value, 'continue_url')), endOf);
  return { whole: under(unframed), page: under(pageOf) };
});

/** The one of them whose page is loaded, or posts a message. Several may share a page, and differ in their query. */
export function continued(trace: Trace, { request, start }: HttpExchange | FrameMessage): Located | undefined {
  const { whole, page } = byUrl(trace);
  return whole.get(unframed(request.url))?.lastBefore(start) ?? page.get(pageOf(request.url))?.lastBefore(start);
}

/** What a session frames, as its host was given it. */
export function framedIn(trace: Trace, session: readonly Posted[]): Located | undefined {
  const first = session.find(({ resource }) => resource.value) ?? session[0];
  return first && (statedBefore(trace, first, 'assistant') ?? continued(trace, first.exchange));
}

/**
 * Whether a frame has told of a change to a resource between two exchanges, by calls that were out of sight. Where the
 * page's calls are recorded, the last of them is the earlier exchange.
 */
export function changedInFrame(
  trace: Trace,
  id: unknown,
  earlier: Exchange,
  later: Exchange,
  names = /\.change$/,
): boolean {
  const messages = (earlier.from !== 'page' && messagesById(trace).get(id)) || [];
  return messages.some(
    ({ exchange: { start }, name }) => names.test(name) && start > earlier.end && start < later.start,
  );
}
