import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { postSightings } from './sightings.ts';

test('requests wait while the judge is too far behind, and none is lost', async () => {
  const posted = [];
  const poster = postSightings((message) => posted.push(message), { exchanges: 2, characters: 1000 });
  const { carry, busy } = poster.observerFor({ upstream: '' });
  const pass = () =>
    carry({ method: 'GET', url: '', headers: {} }, async () => ({ status: 200, headers: {}, body: '' }));
  await pass();
  expect(busy()).toBeUndefined();
  await pass();
  const held = busy().then(pass);
  expect(await Promise.race([held, setImmediate('waiting')])).toBe('waiting');

  await expect.poll(() => posted).toHaveLength(1);
  poster.taken(posted[0].size, 0);
  await held;
  await poster.close(() => undefined);
  expect(posted.flatMap(({ sightings = [] }) => sightings).filter(({ kind }) => kind === 'answer')).toHaveLength(3);
  expect(posted.at(-1)).toEqual({ kind: 'closed', slowed: 1 });
});
