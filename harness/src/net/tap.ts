import { isEventStream } from '@seamline/protocols/a2a/sse';
import type { Clock, HttpRequest, HttpResponse, StreamReader, Transport } from '@seamline/protocols/http';
import type { Catalogue } from '../core/check/catalogue.ts';
import { messageOf } from '../core/errors.ts';
import type { Armed, Injector } from '../core/faults/fault.ts';
import type { Party } from '../core/parties.ts';
import type { Side } from '../core/trace/message.ts';
import type { Decision, Exchange, Hop, HttpExchange, Turn } from '../core/trace/trace.ts';
import { withinLimits } from './depth.ts';
import { connectionReset, onTheWay } from './network-effects.ts';
import type { Pause } from './pause.ts';
import { withUserAgent } from './user-agent.ts';

/** `to` is the party meant; a URL at one of our own listeners overrules it. */
export type Route = Pick<Hop, 'from' | 'to'> & Partial<Hop>;

type Opening<Kind extends Exchange> = Hop & Pick<Kind, 'kind' | 'request'>;
type Answer<Kind extends Exchange> = NonNullable<Kind['response']>;
/** `edited`: a fault is due to change the answer. */
type Deliver<Kind extends Exchange> = (
  request: Kind['request'],
  edited: boolean,
  exchange: Kind,
) => Promise<Answer<Kind>>;

/** Sees each exchange before it begins, and may add to it. If it throws, nothing is sent or recorded. */
export type OutboundFilter = <Kind extends Exchange>(
  opening: Opening<Kind>,
  anonymous?: boolean,
) => Promise<Opening<Kind>>;

/** Stands between all parties: it records every exchange, and is the only place where faults are applied. */
export interface Tap {
  exchanges: Exchange[];
  decisions: Decision[];
  turns: Turn[];
  /** The scenario step that is running. */
  step?: number;
  /** That step's cases, by their numbers: how many it has had, those under way, and those to which a rerun keeps. */
  cases: { count: number; current?: readonly number[]; only?: readonly number[] };
  /** That step has removed its credentials, so those of the config stay out too. */
  anonymous?: boolean;
  /** Called whenever an exchange has ended. */
  onExchange?(exchange: Exchange): void;
  /** Carries an exchange of any kind through the faults to `deliver`, and its answer back. */
  pass<Kind extends Exchange>(opening: Opening<Kind>, deliver: Deliver<Kind>): Promise<Answer<Kind>>;
  /** As `pass`, for an exchange between two other parties: nothing is added to it, and nothing is held back. */
  relay<Kind extends Exchange>(opening: Opening<Kind>, deliver: Deliver<Kind>): Promise<Answer<Kind>>;
  send(route: Route, request: HttpRequest, reader?: StreamReader): Promise<HttpResponse>;
  decide(decision: Omit<Decision, 'tick'>): void;
  hear(turn: Omit<Turn, 'tick'>): void;
}

interface TapOptions {
  clock: Clock;
  pause: Pause;
  injector: Injector;
  network: Transport;
  labelOf: ReturnType<Catalogue['labeller']>;
  outbound?: OutboundFilter;
  /** Our own parties, by origin. */
  parties: ReadonlyMap<string, Party>;
}

/** Records one half of an exchange, and returns it as the faults deliver it. */
async function through<Half>(exchange: Exchange, armed: Armed, side: Side, half: Half): Promise<Half> {
  Object.assign(exchange, { [side]: half });
  const faulty = await armed.edit(side);
  if (!faulty) return half;
  Object.assign(exchange, { [side]: faulty.recorded });
  // A fault changes the content of a message and never its kind.
  return faulty.delivered as Half;
}

export function createTap({ clock, pause, injector, network, outbound, parties, labelOf }: TapOptions): Tap {
  let tick = 0;
  let serial = 0;

  /** Opens an exchange in the trace for as long as `carry` takes. */
  async function record<Kind extends Exchange, Result>(
    opening: Opening<Kind>,
    carry: (exchange: Kind) => Promise<Result>,
  ): Promise<Result> {
    const began = performance.now();
    const times = { at: clock(), durationMs: 0, start: tick++, end: Number.POSITIVE_INFINITY };
    const exchange = { id: serial++, ...opening, ...times, step: tap.step, cases: tap.cases.current } as Kind;
    tap.exchanges.push(exchange);
    try {
      return await carry(exchange);
    } catch (error) {
      exchange.failure = messageOf(error);
      throw error;
    } finally {
      exchange.end = tick++;
      exchange.durationMs = Math.round((performance.now() - began) * 10) / 10;
      tap.onExchange?.(exchange);
    }
  }

  const tap: Tap = {
    exchanges: [],
    decisions: [],
    turns: [],
    cases: { count: 0 },

    async pass<Kind extends Exchange>(meant: Opening<Kind>, deliver: Deliver<Kind>) {
      const departing = outbound ? await outbound(meant, tap.anonymous) : meant;
      const leaves = meant.kind === 'http' && !parties.has(new URL(meant.request.url).origin);
      return tap.relay(leaves ? { ...departing, request: withUserAgent(departing.request) } : departing, deliver);
    },

    async relay<Kind extends Exchange>(opening: Opening<Kind>, deliver: Deliver<Kind>) {
      const { exchange, armed, request, answer } = await record(opening, async (exchange: Kind) => {
        const armed = injector.arm(exchange, tap.exchanges);
        if (armed.network && armed.network !== 'duplicate') exchange.network = armed.network;
        const request = await through(exchange, armed, 'request', opening.request);
        const own =
          (await onTheWay(exchange, pause, armed.delayMs)) ??
          (await armed.substitute()) ??
          (await deliver(request, armed.editsAnswer, exchange));
        Object.assign(exchange, { response: withinLimits(own) });
        const answer = await through(exchange, armed, 'response', (await armed.substitute()) ?? own);
        return { exchange, armed, request, answer };
      });
      if (armed.network === 'lost-answer') throw connectionReset(`The answer from ${request.url} was lost.`);
      if (armed.network === 'duplicate') {
        const copy = { ...opening, request: exchange.request, network: armed.network };
        // Nobody waits for the copy's answer, so its failure is only recorded.
        await record(copy, async (again: Kind) =>
          Object.assign(again, { response: await deliver(request, false, again) }),
        ).catch(() => undefined);
      }
      // A substitute is made for the kind of its exchange.
      return answer as Answer<Kind>;
    },

    async send(route, request, reader) {
      const to = parties.get(new URL(request.url).origin) ?? route.to;
      const label = labelOf(request, to);
      const opening = { ...label, ...route, to: label.to, kind: 'http', request } as const;
      return tap.pass<HttpExchange>(opening, async (sent, edited, exchange) => {
        const answer = await network(sent, reader && edited ? { ...reader, forward: undefined } : reader);
        // To leave a stream is the usual way to end it.
        if (reader?.signal.aborted && !isEventStream(answer.headers)) exchange.hungUp = true;
        return answer;
      });
    },

    hear(turn) {
      tap.turns.push({ ...turn, tick: tick++ });
    },

    decide(decision) {
      tap.decisions.push({ ...decision, tick: tick++ });
    },
  };
  return tap;
}
