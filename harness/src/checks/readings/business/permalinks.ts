import { unescape as decodePercent } from 'node:querystring';
import { stringAt, walk } from '@seamline/protocols/json';
import { bearerIn } from '@seamline/protocols/oauth/wire';
import { NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { fieldsIn, type LinkedItem, linkedItems, namesSecret, pathBelow } from '@seamline/protocols/ucp/permalink';
import { timelines } from '../../../core/trace/lookup.ts';
import { type Located, locate } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { answeredCalls, ucpCalls } from '../ucp/calls.ts';
import { texts } from './parts.ts';
import { profiles } from './profiles.ts';

/** One load of a permalink. */
export interface Visit {
  exchange: HttpExchange;
  answer: Located;
  url: URL;
  items: LinkedItem[];
  /** Percent-decoded once, which leaves a plus sign as it is. */
  fields: Map<string, string[]>;
  /** Where it was sent. */
  location?: URL;
  /** The checkout or cart that this place names, as it was first read afterwards. */
  state?: Located;
}

/** The parts of a URL that may be an id. A page that routes in the browser has them in its fragment. */
function namesIn({ pathname, searchParams, hash }: URL): string[] {
  const segments = [...pathname.split('/'), ...hash.split(/[#/?&=]/)];
  return [...new Set([...segments, ...segments.map((one) => decodePercent(one)), ...searchParams.values()])];
}

export const permalinkVisits = view((trace: Trace): Visit[] => {
  const endpoints = [
    ...new Set(
      profiles(trace).flatMap((one) =>
        texts(one, 'ucp', 'capabilities', NEW_CAPABILITY.permalink, 'config', 'endpoint'),
      ),
    ),
  ];
  if (endpoints.length === 0) return [];
  const resources = answeredCalls(trace).filter(({ operation }) => !operation.startsWith('create_'));
  const byId = timelines(
    resources,
    ({ resource }) => stringAt(resource.value, 'id'),
    ({ exchange }) => exchange.start,
  );
  return httpExchanges(trace).flatMap((exchange) => {
    const { request, response } = exchange;
    const [path] = endpoints.flatMap((endpoint) => pathBelow(endpoint, request.url) ?? []);
    if (path === undefined || request.method !== 'GET' || !response) return [];
    const url = new URL(request.url);
    const location = (response.headers.location && URL.parse(response.headers.location, url.href)) || undefined;
    const [next] = (location ? namesIn(location) : []).flatMap(
      (name) => byId.get(name)?.firstAfter(exchange.end) ?? [],
    );
    const state = next?.operation.startsWith('get_') ? next.resource : undefined;
    return {
      exchange,
      answer: locate(exchange, 'response'),
      url,
      items: linkedItems(path),
      fields: fieldsIn(new URLSearchParams(url.search.replaceAll('+', '%2B'))),
      location,
      state,
    };
  });
});

/** The tokens, keys, session cookies, credentials and mandates that the requests of a trace carry. */
const secretsSent = view((trace: Trace): Set<unknown> => {
  const sent = httpExchanges(trace).flatMap(({ request: { headers } }) => [
    bearerIn(headers.authorization),
    headers['x-api-key'],
    ...Array.from(
      (headers.cookie ?? '').matchAll(/(?:sess(?:ion)?(?:[_-]?(?:id|key|token))?|\bsid)=([^;]+)/gi),
      ([, value]) => value,
    ),
  ]);
  for (const { request } of ucpCalls(trace))
    walk(request?.value, (value, path) => {
      if (/^(payment|ap2)/.test(String(path[0])) && namesSecret(String(path.at(-1)))) sent.push(stringAt(value));
    });
  return new Set(sent.filter((one) => one && one.length > 7));
});

/** Whether a parameter of a link is a secret, by its name or by what the trace shows of its value. */
export function isSecret(trace: Trace, field: string, values: readonly string[]): boolean {
  return namesSecret(field) || values.some((value) => secretsSent(trace).has(bearerIn(value) ?? value));
}
