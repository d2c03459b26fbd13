import { expect, test } from 'vitest';
import * as z from 'zod';
import { thrown } from './thrown.ts';

test("a ZodError's issues are told, and its stack is not", () => {
  const { error } = z.object({ quantity: z.number() }).safeParse({ quantity: 'two' });
  expect(thrown(`ZodError: ${error.message}\n    at execute (shop.js:1:1)`)).toBe(
    '"ZodError" ("quantity: Invalid input: expected number, received string")',
  );
});

test('any other error of several lines is told whole', () => {
  expect(thrown('Error: No such size.\nPick S or M.\n    at execute (shop.js:1:1)')).toBe(
    '"Error: No such size.\\nPick S or M."',
  );
});
