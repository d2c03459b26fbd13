import { expect, test, vi } from 'vitest';
import { skipWaits } from '../../../test/waits.ts';
import { createBacklog } from './backlog.ts';

test('requests keep the pace of a judge that is behind, and only then', async () => {
  const sleep = skipWaits();
  vi.spyOn(performance, 'now').mockReturnValue(0);
  const backlog = createBacklog({ exchanges: 60, characters: 1000 });
  const size = (exchanges) => ({ exchanges, characters: 0 });
  const threeRequests = () => Promise.all([backlog.turn(), backlog.turn(), backlog.turn()]);
  backlog.add(size(69));
  backlog.taken(size(60), 300);
  await threeRequests();
  expect(sleep.mock.calls).toEqual([]);
  backlog.add(size(1));
  await threeRequests();
  expect(sleep.mock.calls).toEqual([[5], [10]]);
  vi.mocked(performance.now).mockRestore();
});
