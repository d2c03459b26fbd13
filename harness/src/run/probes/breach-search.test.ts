import { expect, test } from 'vitest';
import * as z from 'zod';
import { searchBreaches, together } from './breach-search.ts';
import { breached, breachesOf, smallestOf } from './breaches.ts';

const text = z.string().optional();
const address = { street: text, city: text, region: text, country: text };

/** With `loose`, the business does not validate that member. */
function schemaWith(loose?: string): z.ZodType {
  const object = (shape: z.ZodRawShape, name: string): z.ZodObject =>
    z.object(
      Object.fromEntries(Object.entries(shape).map(([key, one]) => [key, `${name}.${key}` === loose ? z.any() : one])),
    );
  return z.object({
    lines: z.array(object({ item: z.string(), note: text, tags: z.array(z.string()).optional() }, 'lines.0')),
    buyer: object({ email: text, phone: text, adult: z.boolean().optional() }, 'buyer').optional(),
    billing: object(address, 'billing').optional(),
    place: z.union([object({ store: z.string() }, 'place'), object(address, 'place')]).optional(),
  });
}

const [schema, example] = [schemaWith(), { lines: [{ item: 'mug' }] }];
const valid = smallestOf(schema, example);
const all = breachesOf(schema, example, valid);

async function searched(business: z.ZodType, words: (error: z.ZodError, body: unknown) => unknown) {
  const [taken, sizes] = [new Set<string>(), [] as number[]];
  await searchBreaches(all, 24, async (sent) => {
    sizes.push(sent.length);
    const body = breached(valid, sent);
    const { error } = business.safeParse(body);
    if (error) return { refusal: words(error, body) };
    for (const { path } of sent) taken.add(path.join('.'));
    return 'taken';
  });
  return { taken: [...taken], sizes };
}

const NOTATIONS: Record<string, Parameters<typeof searched>[1]> = {
  'dotted paths': (error) => z.prettifyError(error),
  'lists of keys': ({ issues }) => ({ detail: issues.map(({ path }) => ({ loc: ['body', ...path] })) }),
  'pointers beside the request': ({ issues }, body) =>
    `${JSON.stringify(body)} is wrong at ${issues.map(({ path }) => `/${path.join('/')}`).join(', ')}`,
};

test.each(Object.entries(NOTATIONS))('finds the one member that is not validated, by %s', async (_, words) => {
  for (const loose of ['lines.0.note', 'buyer.adult', 'billing.region', 'place.country'])
    expect((await searched(schemaWith(loose), words)).taken).toEqual([loose]);
});

test('needs fewer requests than there are breaches', async () => {
  const { taken, sizes } = await searched(schema, (error) => z.prettifyError(error));
  expect(taken).toEqual([]);
  expect(sizes.length).toBeLessThan(all.length * 0.6);
});

test('goes singly, for half of the budget, where a refusal names nothing', async () => {
  const { sizes } = await searched(schema, () => 'Bad request');
  expect(sizes.map((size) => size === 1)).toEqual([true, false, ...Array(10).fill(true)]);
});

test("a breach in another alternative of a union leaves out the example's members", () => {
  const paying = z.object({
    by: z.union([z.object({ token: z.string() }), z.object({ number: z.string(), cvc: text })]),
  });
  const given = { by: { token: 'good' } };
  const bodies = breachesOf(paying, given, given).map((one) => breached(given, [one]));
  expect(bodies).toContainEqual({ by: { number: 'text', cvc: {} } });
});

test('a member by which an alternative is known is not broken together with its others', () => {
  const card = z.object({ number: z.string(), cvc: text, name: text });
  const paying = z.object({ by: z.union([z.object({ token: z.string() }), card]) });
  const given = { by: { number: '1' } };
  const ofCard = breachesOf(paying, given, given).filter(({ way }) => way[1] === 1);
  const sent = (breaches: typeof all): unknown => breached(given, together(breaches));
  expect(sent(ofCard)).toEqual({ by: {} });
  expect(sent(ofCard.filter(({ path }) => path[1] !== 'number'))).toEqual({ by: { number: '1', cvc: {}, name: {} } });
});
