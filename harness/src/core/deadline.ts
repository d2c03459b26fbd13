import { setTimeout as sleep } from 'node:timers/promises';

export const DEFAULT_TIMEOUT_MS = 10_000;
const POLL_MS = 5;

/** Rejects with `explain()` unless the work settles in time. */
export async function within<Result>(
  timeoutMs: number,
  work: Promise<Result>,
  explain: () => string | Promise<string>,
): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const expired = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), timeoutMs);
  });
  const done = await Promise.race([work.then((result) => ({ result })), expired]).finally(() => clearTimeout(timer));
  if (!done) throw new Error(await explain());
  return done.result;
}

/** Waits until something holds, and gives up silently after `timeoutMs`. */
export async function until(holds: () => boolean, timeoutMs: number): Promise<void> {
  const deadline = performance.now() + timeoutMs;
  while (!holds() && performance.now() < deadline) await sleep(POLL_MS);
}
