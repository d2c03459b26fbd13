import { expect, test } from 'vitest';
import { createScheduler } from './scheduler.ts';

test('beyond 2,000 waiting tasks the oldest is given up', async () => {
  let now = 0;
  const scheduler = createScheduler(() => now);
  const done = [];
  for (let serial = 0; serial < 2002; serial++) scheduler.later(3_600_000, async () => void done.push(serial));
  now = 3_600_000;
  await scheduler.settle();
  expect([done.length, done[0]]).toEqual([2000, 2]);
});
