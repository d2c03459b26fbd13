import type { HttpRequest } from '@seamline/protocols/http';
import { isSuccess } from '@seamline/protocols/http';
import { objectAt, parseJson, stringAt } from '@seamline/protocols/json';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { enveloped } from '@seamline/protocols/ucp/bare-profile';
import { ARGUMENTS_PATH } from '@seamline/protocols/ucp/mcp';
import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import { endOf, grouped, type Timeline, timeline } from '../../../core/trace/lookup.ts';
import { type Located, locate } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';

export interface Fetched extends Located {
  exchange: HttpExchange;
}

/** A business's profile that lacks its `ucp` wrapper is read as if it had one. */
const documentIn = view((exchange: HttpExchange): Fetched => {
  const body = locate(exchange, 'response');
  return { ...body, value: exchange.operation === 'profile' ? enveloped(body.value) : body.value, exchange };
});

function fetched(trace: Trace, operation?: string): Fetched[] {
  return httpExchanges(trace)
    .filter((one) => one.request.method === 'GET' && isSuccess(one.response?.status))
    .filter((one) => operation === undefined || one.operation === operation)
    .map(documentIn);
}

const profiles = view((trace: Trace): Record<'all' | 'roots', Fetched[]> => {
  const older = new Set(
    fetched(trace, 'profile').flatMap(({ value }) => Object.values(objectAt(value, 'ucp', 'supported_versions'))),
  );
  const all = fetched(trace).filter(
    ({ exchange }) => exchange.operation === 'profile' || older.has(exchange.request.url),
  );
  const isRoot = ({ exchange: { request } }: Fetched): boolean =>
    request.url.endsWith(PROFILE_PATH) || !older.has(request.url);
  return { all, roots: all.filter(isRoot) };
});

/** The profile at the well-known path, and those that its `supported_versions` leads to. */
export const businessProfiles = (trace: Trace): Fetched[] => profiles(trace).all;

/** The business's profile for a version at a tick. That is the one at the well-known path, unless it names another. */
export function businessProfileAt(trace: Trace, tick: number, version?: string): Fetched | undefined {
  const root = currentAt(profiles(trace).roots, tick);
  const url =
    version !== stringAt(root?.value, 'ucp', 'version') &&
    stringAt(root?.value, 'ucp', 'supported_versions', version ?? '');
  return url ? currentAt(copiesOf(trace, url), tick) : root;
}

/** Without the variants that a probe presents, which may be wrong on purpose. */
export const platformProfiles = view((trace: Trace): Fetched[] => {
  const all = fetched(trace, 'platform_profile');
  const variants = new Set(
    all.filter(({ exchange }) => exchange.deliberate).map(({ exchange }) => exchange.request.url),
  );
  return all.filter(({ exchange }) => !variants.has(exchange.request.url));
});
export const agentCards = view((trace: Trace): Fetched[] => fetched(trace, 'card'));

const byUrl = view(
  (trace: Trace): Map<string, Fetched[]> => grouped(fetched(trace), ({ exchange }) => exchange.request.url),
);

/** Every fetch of a URL that was answered, in order. */
export function copiesOf(trace: Trace, url: string): readonly Fetched[] {
  return byUrl(trace).get(url) ?? [];
}

/** Copies of a document, by when each arrived. */
export const arrivalsOf = view((copies: readonly Fetched[]): Timeline<Fetched> => timeline(copies, endOf));

/** Of several copies of a document, the last one fetched before a tick, or else the first one after it. */
export function currentAt(copies: readonly Fetched[], tick: number): Fetched | undefined {
  return copies.length > 1 ? (arrivalsOf(copies).lastBefore(tick) ?? copies[0]) : copies[0];
}

/** What a URL held at a tick, as far as the trace knows. */
export function documentAt(trace: Trace, url: string, tick: number): unknown {
  return currentAt(copiesOf(trace, url), tick)?.value ?? trace.published.get(url);
}

/** The platform's profile that a request names, in its header or, over MCP, in its arguments. */
export function profileNamedIn({ headers, body }: HttpRequest): string | undefined {
  return (
    profileUrlIn(headers['ucp-agent']) ?? stringAt(parseJson(body), ...ARGUMENTS_PATH, 'meta', 'ucp-agent', 'profile')
  );
}
