import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { folderWith } from '../../test/cli.ts';
import { conforms } from '../checks/conforms.ts';
import { judge } from '../checks/judge.ts';
import { locate } from '../trace/message.ts';
import { knownIn, readBaseline, updateBaseline, withSpread } from './baseline.ts';

const SHAPE = z.object({ buyer: z.object({}).optional(), links: z.array(z.string()).optional() });

async function runWith(answer, scenario = 'one') {
  const response = { status: 200, headers: {}, body: JSON.stringify(answer) };
  const exchange = { id: 0, kind: 'http', from: 'assistant', to: 'checkout', start: 0, end: 1, request: {}, response };
  const check = { id: 'schema', level: 'error', judge: () => conforms(locate(exchange, 'response'), SHAPE, 'answer') };
  return { scenario, expected: [], ...(await judge({ exchanges: [exchange], published: new Map() }, [check])) };
}

function stored(earlier, ...runs) {
  const path = join(folderWith(), 'known.json');
  updateBaseline(path, earlier, runs);
  return readBaseline(path);
}

const OF_ALL_NULLS = [{ check: 'schema', culprit: 'checkout', cause: 'null', seenIn: ['one', 'two'] }];

test('an entry for one null member does not accept another', async () => {
  const [old, spread] = [await runWith({ buyer: null }), await runWith({ buyer: null, links: ['a', null] })];
  const baseline = stored([], old);
  expect([...old.findings, ...spread.findings].map(knownIn(baseline))).toEqual([true, false]);
  expect(withSpread(baseline, [spread])[0].findings[0].message).toBe(
    'In the answer, buyer is null. Leave out a member that has no value. New since the baseline: links[].',
  );
});

test('an entry without members accepts every null, until all of its runs have updated it', async () => {
  const [one, two] = [await runWith({ buyer: null }), await runWith({ links: null }, 'two')];
  expect([...one.findings, ...two.findings].map(knownIn(OF_ALL_NULLS))).toEqual([true, true]);
  expect(stored(OF_ALL_NULLS, one)[0].members).toBeUndefined();
  const narrowed = stored(OF_ALL_NULLS, one, two);
  expect(narrowed[0].members).toEqual(['buyer', 'links']);
  expect(stored(narrowed, one)[0].members).toEqual(['buyer', 'links']);
  expect(stored(narrowed, one, { ...one, scenario: 'two' })[0].members).toEqual(['buyer']);
});
