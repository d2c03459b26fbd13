import { expect, onTestFinished, test } from 'vitest';
import { createLastingPool } from '../src/features/studio/lasting-pool.ts';

test('a browser that is gone is replaced', async () => {
  const pool = createLastingPool();
  onTestFinished(pool.close);
  await (await pool.take()).page.context().browser().close();
  expect(await (await pool.take()).page.evaluate('1 + 1')).toBe(2);
});
