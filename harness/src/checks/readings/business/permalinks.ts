import { stringAt } from '@seamline/protocols/json';
import { NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { fieldsIn, type LinkedItem, linkedItems, pathBelow } from '@seamline/protocols/ucp/permalink';
import { timelines } from '../../../core/trace/lookup.ts';
import { type Located, locate } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { answeredCalls } from '../ucp/calls.ts';
import { texts } from './parts.ts';
import { profiles } from './profiles.ts';

/** One load of a permalink. */
export interface Visit {
  exchange: HttpExchange;
  answer: Located;
  url: URL;
  items: LinkedItem[];
  fields: Map<string, string[]>;
  /** Where it was sent. */
  location?: URL;
  /** The checkout or cart that this place names, as it was first read afterwards. */
  state?: Located;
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
    const names = location ? [...location.pathname.split('/'), ...location.searchParams.values()] : [];
    const [next] = names.flatMap((name) => byId.get(name)?.firstAfter(exchange.end) ?? []);
    const state = next?.operation.startsWith('get_') ? next.resource : undefined;
    return {
      exchange,
      answer: locate(exchange, 'response'),
      url,
      items: linkedItems(path),
      fields: fieldsIn(url.searchParams),
      location,
      state,
    };
  });
});
