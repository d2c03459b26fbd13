import type { Clock, Later } from '@seamline/protocols/http';
import { RECORD_LIMIT } from '@seamline/protocols/records';

/** What the parties do in the background, timed by the testbed's clock. */
export interface Scheduler {
  later: Later;
  /** Starts what is due by now, and waits until nothing is under way. */
  settle(): Promise<void>;
  close(): void;
}

export function createScheduler(clock: Clock): Scheduler {
  const waiting = new Map<() => void, { dueAt: number; timer: NodeJS.Timeout }>();
  const running = new Set<Promise<void>>();
  let closed = false;

  return {
    later(delayMs, task) {
      if (closed) return;
      const start = (): void => {
        clearTimeout(timer);
        waiting.delete(start);
        const work = task().finally(() => running.delete(work));
        running.add(work);
      };
      const timer = setTimeout(start, delayMs).unref();
      waiting.set(start, { dueAt: clock() + delayMs, timer });
      // Retries to a receiver that is gone would pile up for more than a day. The oldest is given up.
      for (const [oldest, entry] of waiting) {
        if (waiting.size <= RECORD_LIMIT) break;
        clearTimeout(entry.timer);
        waiting.delete(oldest);
      }
    },
    async settle() {
      for (;;) {
        for (const [start, { dueAt }] of waiting) if (dueAt <= clock()) start();
        if (running.size === 0) return;
        await Promise.all(running);
      }
    },
    close() {
      closed = true;
      for (const { timer } of waiting.values()) clearTimeout(timer);
      waiting.clear();
    },
  };
}
