import { until } from '../../core/deadline.ts';
import { messageOf } from '../../core/errors.ts';
import type { Observer } from '../../net/reverse-proxy.ts';
import { NoAnswer } from '../../net/upstream.ts';
import { type Backlog, createBacklog } from './backlog.ts';
import type { FromProxies, Sighting } from './proxy-thread.ts';
import { BACKLOG, type Budget } from './retention.ts';

const LAST_ANSWERS_MS = 1000;
/** Each message between the threads wakes the other, which costs more than what it carries. */
const GATHER_MS = 25;

export interface SightingPoster extends Pick<Backlog, 'taken'> {
  observerFor(proxy: { upstream: string }): Observer;
  /** Gives the exchanges that are under way a moment, has `cut` end them, and posts the rest. */
  close(cut: () => void): Promise<void>;
}

/** The proxies' end of the way to the judge: it posts what they see, and holds new requests while too much is waiting. */
export function postSightings(post: (message: FromProxies) => void, limit = BACKLOG): SightingPoster {
  let batch: { sightings: Sighting[]; size: Budget } | undefined;
  const backlog = createBacklog(limit);
  const underWay = new Set<Promise<unknown>>();
  let [serial, slowed] = [0, 0];

  function flush(): void {
    if (batch) post({ kind: 'seen', ...batch });
    batch = undefined;
  }

  function note(sighting: Sighting, body = ''): void {
    if (!batch) setTimeout(flush, GATHER_MS);
    batch ??= { sightings: [], size: { exchanges: 0, characters: 0 } };
    batch.sightings.push(sighting);
    const size = { exchanges: 'request' in sighting ? 1 : 0, characters: body.length };
    batch.size.exchanges += size.exchanges;
    batch.size.characters += size.characters;
    backlog.add(size);
  }

  function busy(): Promise<void> | undefined {
    const turn = backlog.turn();
    if (turn) slowed += 1;
    return turn;
  }

  return {
    observerFor: ({ upstream }) => ({
      edits: () => false,
      busy,
      missed: (request, because) => note({ kind: 'missed', request, because }),
      carry(request, forward) {
        const [id, began] = [serial++, performance.now()];
        const took = (): number => Math.round((performance.now() - began) * 10) / 10;
        note({ kind: 'request', id, upstream, at: Date.now(), request }, request.body);
        const answering = forward(request);
        const noted: Promise<unknown> = answering
          .then(
            (answer) => note({ kind: 'answer', id, durationMs: took(), answer }, answer.body),
            (error: unknown) => {
              const why = error instanceof NoAnswer ? error.kind : 'broken';
              note({ kind: 'none', id, durationMs: took(), message: messageOf(error), why });
            },
          )
          .then(() => underWay.delete(noted));
        underWay.add(noted);
        return answering;
      },
    }),
    taken: backlog.taken,
    async close(cut) {
      await until(() => underWay.size === 0, LAST_ANSWERS_MS);
      cut();
      await Promise.all(underWay);
      flush();
      post({ kind: 'closed', slowed });
    },
  };
}
