import { expect, test } from 'vitest';
import { fail } from './check.ts';
import { judge } from './judge.ts';

const exchange = (id, from, to, start, end, status = 200) => ({
  ...{ id, kind: 'http', protocol: 'oauth', operation: 'other', from, to, start, end },
  request: { method: 'POST', url: 'https://shop.example/', headers: {}, body: '{}' },
  response: { status, headers: {}, body: '{}' },
});
const exchanges = {
  outer: exchange(0, 'assistant', 'agent', 0, 3),
  inner: exchange(1, 'agent', 'checkout', 1, 2),
  later: exchange(2, 'assistant', 'agent', 4, 5),
  refused: exchange(3, 'assistant', 'agent', 6, 7, 400),
};
const trace = { exchanges: Object.values(exchanges), readers: [], published: new Map() };

/** Reads "outer response buyer email". */
function place(text) {
  const [name, side, ...path] = text.split(' ');
  return { exchange: exchanges[name], side, path };
}
const failing = (text, details?) => fail(place(text), 'No.', details);

async function treeOf(first, second) {
  const checks = Object.entries({ first, second }).map(([id, given]) => ({ id, level: 'error', judge: () => given }));
  const { findings } = await judge(trace, checks);
  return findings.map((root) => [root, ...root.consequences].map(({ check }) => check).join(' > '));
}
const [FOLDED, APART] = [['first > second'], ['first', 'second']];

test.each([
  ['inside the faulty value', 'outer response buyer', 'outer response buyer email', FOLDED],
  ['above it', 'outer response buyer email', 'outer response buyer', FOLDED],
  ['at another amount', 'outer response line_items item price', 'outer response totals', FOLDED],
  ['in the same refusal', 'refused response', 'refused response code', FOLDED],
  ['in the answer to the faulty request', 'outer request id', 'outer response buyer', FOLDED],
  ['in that answer further out', 'inner request id', 'outer response buyer', FOLDED],
  ['at another member', 'outer response links', 'outer response buyer', APART],
  ['in the body, beside a faulty header', 'outer response', 'outer response buyer', APART],
  ['at the same member of an unrelated message', 'outer response totals', 'later response totals', APART],
  ['in accepting the faulty request', 'outer request id', 'outer response', APART],
])('a finding %s', async (_, first, second, expected) => {
  expect(await treeOf([failing(first)], [failing(second)])).toEqual(expected);
});

test('a finding rests on the grounds that it names', async () => {
  const second = failing('later response id', { grounds: [place('outer response skills')] });
  expect(await treeOf([failing('outer response skills')], [second])).toEqual(FOLDED);
  expect(await treeOf([failing('outer response name')], [second])).toEqual(APART);
});

test('a message that should never have been sent covers all that is in it', async () => {
  expect(await treeOf([failing('outer response', { whole: true })], [failing('outer response id')])).toEqual(FOLDED);
});

test('an error is never folded under a warning', async () => {
  const first = failing('outer response id', { level: 'warning' });
  expect(await treeOf([first], [failing('outer response id')])).toEqual(APART);
});

test('a cause that also shows where nothing explains it is a root', async () => {
  const second = [failing('outer response id'), failing('later response id')];
  expect(await treeOf([failing('outer response id')], second)).toEqual(APART);
});

test('nothing but its own repeats is folded under a house rule, which may be folded under one of ours', async () => {
  const house = { id: 'house', own: true, judge: () => [failing('outer response currency')] };
  const ours = { id: 'ours', judge: () => [failing('outer response totals')] };
  const roots = async (...checks) => (await judge(trace, checks)).findings.map(({ check }) => check);
  expect(await roots(house, ours)).toEqual(['house', 'ours']);
  expect(await roots(ours, house)).toEqual(['ours']);
});
