import { CONTINUE_VISIT } from '../../checks/readings/deal/escalations.ts';
import type { Catalogue } from '../../core/check/catalogue.ts';
import type { HttpExchange, Trace } from '../../core/trace/trace.ts';
import { createHopReader } from '../../net/hops.ts';
import { senderNamer } from '../../net/senders.ts';
import type { Captured } from './har.ts';
import { pageLoads } from './page-loads.ts';

export interface Recording {
  trace: Trace;
  /** Exchanges of our protocols that cannot be judged, because a body was not saved. */
  incomplete: number;
}

/** A recording as a trace. Nobody watched the buyer, so it has no decisions. */
export function recordedTrace(captured: readonly Captured[], catalogue: Catalogue): Recording {
  const { learn, hopOf } = createHopReader(catalogue);
  for (const { request, response } of captured) learn(request, response);
  const pageLoad = pageLoads(captured);
  const exchanges: HttpExchange[] = [];
  let incomplete = 0;
  for (const { incomplete: lacksBody, ...one } of captured) {
    const known = hopOf(one.request, one.response);
    const hop = known ?? pageLoad(one.request);
    const isVisit = hop?.operation === CONTINUE_VISIT;
    const failure = one.response || isVisit ? undefined : `${one.request.url} gave no answer in the recording`;
    // Of a sign-in page only the redirect is judged, and its form may hold a password under any name.
    if (hop?.protocol === 'oauth' && hop.operation.startsWith('POST '))
      one.request = { ...one.request, body: undefined };
    // Of a visit only the URL is judged, and the page is the buyer's own.
    if (isVisit) {
      one.request = { ...one.request, headers: {} };
      one.response &&= { status: one.response.status, headers: {}, body: '' };
    }
    // Of a frame's page, only the headers are judged.
    if (known && lacksBody) incomplete += 1;
    else if (hop) exchanges.push({ id: exchanges.length, kind: 'http', ...hop, ...one, start: 0, end: 0, failure });
  }

  const moments = exchanges.flatMap((exchange) => [
    { exchange, edge: 'start' as const, time: exchange.at },
    { exchange, edge: 'end' as const, time: exchange.at + exchange.durationMs },
  ]);
  for (const [tick, { exchange, edge }] of moments.sort((a, b) => a.time - b.time).entries()) exchange[edge] = tick;

  // A recording is made at the assistant, unless a proxy has seen both hops.
  senderNamer('assistant')(exchanges);
  return {
    trace: { exchanges, readers: catalogue.readers, published: new Map() },
    incomplete,
  };
}
