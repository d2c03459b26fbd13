import type { Clock, HttpRequest, HttpResponse, Transport } from '@seamline/protocols/http';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { messageOf } from '../errors.ts';
import type { Injector } from '../faults/injector.ts';
import { labelOf } from '../trace/label.ts';
import type { Side } from '../trace/message.ts';
import type { Decision, Exchange, Hop, HttpExchange, Party } from '../trace/trace.ts';

/** `to` is the party meant; a URL at one of our own listeners overrules it. */
export type Route = Pick<Hop, 'from' | 'to'> & Partial<Hop>;

type Opening<Kind extends Exchange> = Hop & Pick<Kind, 'kind' | 'request'>;
type Answer<Kind extends Exchange> = NonNullable<Kind['response']>;

/** Stands between all parties: it records every exchange, and is the only place where faults are applied. */
export interface Tap {
  exchanges: Exchange[];
  decisions: Decision[];
  /** The scenario step that is running. */
  step?: number;
  /** Called whenever an exchange has ended. */
  onExchange?(exchange: Exchange): void;
  /** Carries an exchange of any kind through the faults to `deliver`, and its answer back. */
  pass<Kind extends Exchange>(
    opening: Opening<Kind>,
    deliver: (request: Kind['request']) => Promise<Answer<Kind>>,
  ): Promise<Answer<Kind>>;
  send(route: Route, request: HttpRequest): Promise<HttpResponse>;
  decide(decision: Omit<Decision, 'tick'>): void;
}

interface TapOptions {
  clock: Clock;
  injector: Injector;
  network: Transport;
  /** Our own parties, by origin. */
  parties: ReadonlyMap<string, Party>;
}

export function createTap({ clock, injector, network, parties }: TapOptions): Tap {
  const platformProfiles = new Set<string>();
  let tick = 0;
  let serial = 0;

  const tap: Tap = {
    exchanges: [],
    decisions: [],

    async pass<Kind extends Exchange>(
      opening: Opening<Kind>,
      deliver: (request: Kind['request']) => Promise<Answer<Kind>>,
    ) {
      const began = performance.now();
      const times = { at: clock(), durationMs: 0, start: tick++, end: Number.POSITIVE_INFINITY };
      const exchange = { id: serial++, ...opening, ...times, step: tap.step } as Kind;
      tap.exchanges.push(exchange);
      const inject = injector.arm(exchange);

      async function through<Half>(side: Side, half: Half): Promise<Half> {
        Object.assign(exchange, { [side]: half });
        const faulty = await inject(side);
        if (!faulty) return half;
        Object.assign(exchange, { [side]: faulty.recorded });
        // A fault changes the content of a message and never its kind.
        return faulty.delivered as Half;
      }

      try {
        return await through('response', await deliver(await through('request', opening.request)));
      } catch (error) {
        exchange.failure = messageOf(error);
        throw error;
      } finally {
        exchange.end = tick++;
        exchange.durationMs = Math.round((performance.now() - began) * 10) / 10;
        tap.onExchange?.(exchange);
      }
    },

    async send(route, request) {
      const to = parties.get(new URL(request.url).origin) ?? route.to;
      const named = profileUrlIn(request.headers['ucp-agent']);
      if (named) platformProfiles.add(named);
      const label = labelOf(request, to, platformProfiles);
      return tap.pass<HttpExchange>({ ...label, ...route, to, kind: 'http', request }, network);
    },

    decide(decision) {
      tap.decisions.push({ ...decision, tick: tick++ });
    },
  };
  return tap;
}
