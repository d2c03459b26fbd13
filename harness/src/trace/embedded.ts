import { at } from '@seamline/protocols/json';
import { type Located, locate } from './message.ts';
import { type FrameMessage, type Trace, view } from './trace.ts';

/** One message of an embedded checkout to its host. */
export interface Posted {
  exchange: FrameMessage;
  rpc: Located;
  method: unknown;
  /** `params.checkout`. */
  checkout: Located;
}

/** The messages of each frame, in order. Each step that opens a frame gives it a URL, which may be an earlier one's. */
export const embeddedSessions = view((trace: Trace): Posted[][] => {
  const sessions: Posted[][] = [];
  let started = false;
  for (const exchange of trace.exchanges) {
    if (exchange.kind !== 'message') continue;
    const rpc = locate(exchange, 'request');
    const method = at(rpc.value, 'method');
    const first = sessions.at(-1)?.[0]?.exchange;
    const reopened = started && method === 'ec.ready' && exchange.step !== first?.step;
    if (first?.request.url !== exchange.request.url || reopened) sessions.push([]);
    started = method !== 'ec.ready';
    sessions.at(-1)?.push({ exchange, rpc, method, checkout: locate(exchange, 'request', ['params', 'checkout']) });
  }
  return sessions;
});
