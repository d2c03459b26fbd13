import { afterEach, expect, test, vi } from 'vitest';
import { createBacklog } from './backlog.ts';

vi.mock('node:timers/promises', () => ({ setTimeout: async (ms) => ms }));
afterEach(() => vi.restoreAllMocks());

test('requests keep the pace of a judge that is behind, and only then', async () => {
  vi.spyOn(performance, 'now').mockReturnValue(0);
  const backlog = createBacklog({ exchanges: 60, characters: 1000 });
  const size = (exchanges) => ({ exchanges, characters: 0 });
  const waits = () => Promise.all([backlog.turn(), backlog.turn(), backlog.turn()]);
  backlog.add(size(69));
  backlog.taken(size(60), 300);
  expect(await waits()).toEqual([undefined, undefined, undefined]);
  backlog.add(size(1));
  expect(await waits()).toEqual([undefined, 5, 10]);
});
