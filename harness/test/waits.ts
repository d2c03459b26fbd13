import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';

/** For the rest of a test, `setTimeout` of `node:timers/promises` moves the clocks and does not wait. Returns its spy. */
export function skipWaits() {
  const { now } = Date;
  const elapsed = performance.now.bind(performance);
  let skipped = 0;
  Date.now = () => now() + skipped;
  performance.now = () => elapsed() + skipped;
  const sleep = vi.spyOn(timers, 'setTimeout').mockImplementation((milliseconds = 0, value) => {
    skipped += milliseconds;
    return timers.setImmediate(value);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    Date.now = now;
    performance.now = elapsed;
    sleep.mockRestore();
    syncBuiltinESMExports();
  });
  return sleep;
}
