import { setTimeout as delay } from 'node:timers/promises';
import type { Budget } from './retention.ts';

/** From this share of the limit on, the judge counts as behind. */
const BEHIND = 1 / 6;

/** What has passed the proxies, and waits for the judge. */
export interface Backlog {
  add(size: Budget): void;
  /** The judge has got this much further, and needed so long for it. */
  taken(size: Budget, tookMs: number): void;
  /** What a new request has to wait for, if anything. */
  turn(): Promise<void> | undefined;
}

/**
 * While the judge is behind, requests are let through at its pace, and at the limit they wait for it. The limit alone
 * would stop all traffic for seconds at a time, and leave a core idle meanwhile.
 */
export function createBacklog(limit: Budget): Backlog {
  const held: Budget = { exchanges: 0, characters: 0 };
  const waiting: (() => void)[] = [];
  /** The judge's recent work. Older work counts for less. */
  let work = { exchanges: 0, ms: 0 };
  let nextTurn = 0;

  const fill = (): number => Math.max(held.exchanges / limit.exchanges, held.characters / limit.characters);

  return {
    add({ exchanges, characters }) {
      held.exchanges += exchanges;
      held.characters += characters;
    },
    taken({ exchanges, characters }, tookMs) {
      held.exchanges -= exchanges;
      held.characters -= characters;
      const weight = Math.exp(-exchanges / (4 * limit.exchanges));
      work = { exchanges: work.exchanges * weight + exchanges, ms: work.ms * weight + tookMs };
      if (fill() < 1) for (const resume of waiting.splice(0)) resume();
    },
    turn() {
      if (fill() >= 1) return new Promise((resolve) => waiting.push(resolve));
      if (fill() < BEHIND) return undefined;
      const now = performance.now();
      const turn = Math.max(now, nextTurn);
      // The pace of a few exchanges says little, since each review has a fixed cost.
      nextTurn = turn + work.ms / Math.max(work.exchanges, limit.exchanges);
      return turn - now < 1 ? undefined : delay(turn - now);
    },
  };
}
