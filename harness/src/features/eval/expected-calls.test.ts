import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matches } from '../../run/scenario/expectations.ts';
import { fitsWhole, isFollowed } from './expected-calls.ts';

function follows(expected, made, lenient = false) {
  const calls = made.map((one) => (typeof one === 'string' ? { name: one, input: {} } : one));
  return isFollowed(expected, { calls, fits: fitsWhole, lenient });
}

test.each([
  [{ a: 1 }, { a: 1, b: 2 }, true],
  [{ a: [1] }, { a: [1, 2] }, false],
  [{ a: { $any: true } }, {}, false],
  [{ a: { $any: true } }, { a: null }, true],
  [{ a: { $absent: true } }, { a: 1 }, false],
  [{ a: { $absent: true } }, {}, true],
  [{ $gt: 1, $lte: 2 }, 2, true],
  [{ $gt: 1 }, '2', false],
  [{ $pattern: '(?i)^mug$' }, 'MUG', true],
  [{ $contains: 'mug' }, 'Mug', false],
  [{ $type: 'object' }, [], false],
])('%j against %j is %s', (expected, value, result) => {
  expect(matches(expected, value)).toBe(result);
});

test('a loose expectation does not take the call that a strict one needs', () => {
  const group = { unordered: [{ call: 'add' }, { call: 'add', with: { n: 1 } }] };
  const add = (n) => ({ name: 'add', input: { n } });
  expect([follows(group, [add(1), add(2)]), follows(group, [add(2), add(2)])]).toEqual([true, false]);
});

test('a large unordered group of calls is paired off and not permuted', () => {
  const group = { unordered: Array.from({ length: 40 }, () => ({ call: 'add' })) };
  expect([39, 40, 41].map((count) => follows(group, Array(count).fill('add')))).toEqual([false, true, false]);
});

function permutations(list) {
  if (list.length === 0) return [[]];
  return list.flatMap((first, index) => permutations(list.toSpliced(index, 1)).map((rest) => [first, ...rest]));
}

/** Every sequence of names that an expectation stands for. */
function sequences(expected) {
  if (expected.call) return expected.optional ? ['', expected.call] : [expected.call];
  const orders = expected.ordered ? [expected.ordered] : permutations(expected.unordered);
  const joined = (members) =>
    members.map(sequences).reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => head + tail)), ['']);
  return [...new Set(orders.flatMap(joined))];
}

test('the matcher agrees with a list of all the sequences that an expectation stands for', () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const call = fc.record({ call: name, optional: fc.boolean() });
  const group = (member) => {
    const members = fc.array(member, { maxLength: 3 });
    return fc.oneof(fc.record({ ordered: members }), fc.record({ unordered: members }));
  };
  const property = fc.property(
    group(fc.oneof(call, group(call))),
    fc.array(name, { maxLength: 5 }),
    (expected, made) => {
      const all = sequences(expected);
      expect(follows(expected, made)).toBe(all.includes(made.join('')));
      expect(follows(expected, made, true)).toBe(
        all.some((one) => new RegExp([...one].join('.*')).test(made.join(''))),
      );
    },
  );
  fc.assert(property, { seed: 7, numRuns: 500 });
});
