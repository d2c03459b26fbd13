import { expect, test } from 'vitest';
import { isSameAddress } from './address.ts';

function address(text) {
  const [street_address, extended_address] = text.split('|');
  return { street_address, extended_address };
}

test.each([
  ['Köpmangatan 12 B|lgh 1102', 'Köpmang. 12B|lgh 1102', true],
  ['Köpmangatan 12 B|lgh 1102', 'Köpmangatan 12 B, lgh 1102', true],
  ['221 B Baker Street', '221B Baker St', true],
  ['Kerkstraat 12-A', 'Kerkstraat 12a', true],
  ['12 N Main St', '12 North Main Street', true],
  ['Köpmangatan 12 B|lgh 1102', 'Köpmangatan 12 K|lgh 1102', false],
  ['Köpmangatan 12 B|lgh 1102', 'Köpmangatan 12|lgh 1102', false],
  ['221B Baker Street', '221 Baker Street', false],
])('%s and %s are the same: %s', (one, other, same) => {
  expect(isSameAddress(address(one), address(other))).toBe(same);
});
