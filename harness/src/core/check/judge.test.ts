import { expect, test } from 'vitest';
import { fail, PASS, untested } from './check.ts';
import { judge } from './judge.ts';

const exchanges = [0, 1, 2].map((id) => ({
  id,
  kind: 'message',
  from: 'assistant',
  to: 'agent',
  start: id * 2,
  end: id * 2 + 1,
  deliberate: id === 2,
}));
const trace = { exchanges, readers: [], published: new Map() };
const failing = (index, side = 'response', details?) =>
  fail({ exchange: exchanges[index], side, path: [] }, 'No.', details);
const check = (id, verdicts, rest = {}) => ({ id, level: 'error', judge: () => verdicts, ...rest });
const tree = ({ findings }) =>
  findings.map((one) => [one.check, one.occurrences, ...one.consequences.map((next) => next.check)]);

test('a status says what the verdicts were, and a gap is never a pass', async () => {
  const checks = [
    check('a', []),
    check('b', [PASS]),
    check('c', [PASS, untested('No key.')]),
    check('d', [PASS, failing(0)], { level: 'warning' }),
  ];
  expect((await judge(trace, checks)).checks.map(({ status }) => status)).toEqual([
    'inapplicable',
    'passed',
    'untested',
    'warned',
  ]);
});

test('one cause is one finding, however often it shows', async () => {
  const verdicts = [failing(0), failing(1), failing(1, 'response', { cause: 'other' })];
  expect(tree(await judge(trace, [check('a', verdicts)]))).toEqual([
    ['a', 2],
    ['a', 1],
  ]);
});

test('a deliberate request is excused, and its answer is not', async () => {
  const checks = [check('request', [failing(2, 'request')]), check('answer', [failing(2)])];
  expect(tree(await judge(trace, checks))).toEqual([['answer', 1]]);
});

test('a check that throws is marked as crashed, also after a gap', async () => {
  function* throwing() {
    yield untested('No key.');
    throw new Error('Oops');
  }
  expect((await judge(trace, [check('a', throwing())])).checks).toEqual([
    {
      id: 'a',
      status: 'untested',
      reason: 'The check threw an error, which is a bug in the check: Oops',
      crashed: true,
    },
  ]);
});
