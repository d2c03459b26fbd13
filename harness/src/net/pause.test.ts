import { expect, test, vi } from 'vitest';
import { skipWaits } from '../../test/waits.ts';
import { createPause } from './pause.ts';

test.each([
  ['our own party moves the clock', 'http://ours.test/x', 60_000, true, [[60_000]], []],
  ["someone else's is real", 'http://theirs.test/x', 2000, true, [], [[2001]]],
  ["someone else's is not made beyond the limit", 'http://theirs.test/x', 10_001, false, [], []],
])('a wait for %s', async (_, url, milliseconds, waited, moved, slept) => {
  const sleep = skipWaits();
  const advanceClock = vi.fn();
  expect(await createPause((origin) => origin === 'http://ours.test', advanceClock, 10_000)(url, milliseconds)).toBe(
    waited,
  );
  expect(advanceClock.mock.calls).toEqual(moved);
  expect(sleep.mock.calls).toEqual(slept);
});
