import { expect, test } from 'vitest';
import { CATALOGUE } from './catalogue.ts';

test('no two checks, and no two faults, have the same id', () => {
  const ids = [...CATALOGUE.checks, ...CATALOGUE.proofs].map(({ id }) => id);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});
