import { expect, test } from 'vitest';
import { holds, PASS } from '../core/check/check.ts';
import { NO_TRAFFIC } from '../core/trace/trace.ts';
import { onEach } from './on-each.ts';

function verdictsFor(returned) {
  const judge = onEach(
    () => [{}],
    () => returned,
  );
  return [...judge(NO_TRAFFIC)];
}

test('false stands for no verdict, also in a list', () => {
  expect([verdictsFor(false), verdictsFor([false, [PASS]])]).toEqual([[], [PASS]]);
});

test.each([[true], [[true]]])('a condition in place of a verdict is named, with what to return: %j', (returned) => {
  expect(() => verdictsFor(returned)).toThrow('returned true, which is no verdict. Return holds(');
});

test.each([[undefined], ['USD']])('a value in place of a place is named, with what to pass: %j', (value) => {
  expect(() => holds(false, value, 'No.')).toThrow(
    'A failure has no place. Give holds what inside returns, and not its value.',
  );
});
