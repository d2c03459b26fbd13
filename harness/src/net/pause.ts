import { setTimeout as sleep } from 'node:timers/promises';

/** Lets time pass before a request to a URL. It says whether it did: a wait may be too long to sit through. */
export type Pause = (url: string, milliseconds: number) => Promise<boolean>;

/** Our own parties live by the testbed's clock, which is moved. Any other is waited for, up to `longestMs`. */
export function createPause(
  isOurs: (origin: string) => boolean,
  advanceClock: (milliseconds: number) => void,
  longestMs: number,
): Pause {
  return async (url, milliseconds) => {
    if (isOurs(new URL(url).origin)) advanceClock(milliseconds);
    else if (milliseconds > longestMs) return false;
    // A timer may fire a millisecond before the wall clock has moved as far.
    else await sleep(milliseconds + 1);
    return true;
  };
}
