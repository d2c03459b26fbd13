import type { HttpRequest, HttpResponse } from '@seamline/protocols/http';
import type { Catalogue } from '../core/check/catalogue.ts';
import type { Rule } from '../core/faults/fault.ts';
import { needsAnswer } from '../core/faults/selector.ts';
import type { Sender } from '../core/parties.ts';
import type { Hop, HttpExchange } from '../core/trace/trace.ts';
import { createHopReader } from './hops.ts';
import type { Forward, Observer } from './reverse-proxy.ts';
import type { Tap } from './tap.ts';
import { NoAnswer } from './upstream.ts';

export interface RecorderOptions {
  tap: Tap;
  catalogue: Catalogue;
  /** Those of the faults that are on. */
  rules?(): readonly Rule[];
  /** Who is calling at this moment, if that can be told before the call has ended. */
  caller?(): Sender;
  /** An exchange of our protocols has passed and is not in the trace. */
  onMissed?(because: string): void;
}

export interface Recorder extends Observer {
  /** `onOpen` gets the exchange, if the request makes one. */
  carry(request: HttpRequest, forward: Forward, onOpen?: (exchange: HttpExchange) => void): Promise<HttpResponse>;
}

/** Takes what passes a reverse proxy through the tap, if it is traffic of our protocols, and lets the rest go by. */
export function createRecorder({ tap, catalogue, rules = () => [], caller, onMissed }: RecorderOptions): Recorder {
  const { learn, hopOf } = createHopReader(catalogue);

  function forget(exchange: HttpExchange): void {
    const place = tap.exchanges.lastIndexOf(exchange);
    if (place >= 0) tap.exchanges.splice(place, 1);
  }

  async function deliver(forward: Forward, sent: HttpRequest, edited: boolean, exchange: HttpExchange) {
    // Whether such a rule acts shows only once the answer is there.
    const undecided = rules().some(({ on, network }) => needsAnswer(on) || network === 'duplicate');
    const changed = edited || exchange.network === 'lost-answer';
    try {
      const answer = await forward(sent, changed ? 'any' : undecided ? 'all but a stream' : undefined);
      if (sent.method === 'GET') learn(sent, answer);
      if (!hopOf(sent, answer)) forget(exchange);
      return answer;
    } catch (error) {
      if (!(error instanceof NoAnswer)) throw error;
      // The server may have acted, and is not to blame for a caller that did not wait.
      if (error.kind === 'left') exchange.hungUp = true;
      const isOurs = hopOf(sent) !== undefined;
      if (!isOurs || error.kind === 'unreadable') forget(exchange);
      if (isOurs && error.kind === 'unreadable') onMissed?.(error.message);
      throw error;
    }
  }

  function record(hop: Hop, request: HttpRequest, forward: Forward, onOpen?: (exchange: HttpExchange) => void) {
    const from = hop.from === 'caller' && caller ? caller() : hop.from;
    return tap.relay<HttpExchange>({ ...hop, from, kind: 'http', request }, (sent, edited, exchange) => {
      onOpen?.(exchange);
      return deliver(forward, sent, edited, exchange);
    });
  }

  return {
    edits: () => rules().length > 0,
    missed(request, because) {
      if (hopOf(request)) onMissed?.(because);
    },
    async carry(request, forward, onOpen) {
      const hop = hopOf(request, 'pending');
      if (hop) return record(hop, request, forward, onOpen);
      const answer = await forward(request);
      // A key set is known only by what it holds.
      const late = request.method === 'GET' ? hopOf(request, answer) : undefined;
      return late ? record(late, request, async () => answer, onOpen) : answer;
    },
  };
}
