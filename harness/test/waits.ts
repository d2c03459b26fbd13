import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';

/** For the rest of a test, `setTimeout` of `node:timers/promises` moves `Date.now()` and does not wait. Returns its spy. */
export function skipWaits() {
  const { now } = Date;
  let skipped = 0;
  Date.now = () => now() + skipped;
  const sleep = vi.spyOn(timers, 'setTimeout').mockImplementation((milliseconds = 0, value) => {
    skipped += milliseconds;
    return timers.setImmediate(value);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    Date.now = now;
    sleep.mockRestore();
    syncBuiltinESMExports();
  });
  return sleep;
}
