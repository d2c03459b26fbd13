import { expect, test } from 'vitest';
import { CHECKS, FAULTS } from './catalogue.ts';

test('no two checks, and no two faults, have the same id', () => {
  const ids = [...CHECKS, ...FAULTS].map(({ id }) => id);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});
