import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { folderWith } from '../../../test/cli.ts';
import { conforms } from '../../checks/schemas/conforms.ts';
import { judge } from '../../core/check/judge.ts';
import { locate } from '../../core/trace/message.ts';
import { CATALOGUE } from '../../setup/catalogue.ts';
import { knownIn, readBaseline, withNews, writeBaseline } from './baseline.ts';
import { staleProblems, updated } from './baseline-update.ts';

const SHAPE = z.object({ buyer: z.object({}).optional(), links: z.array(z.string()).optional() });

async function runWith(answer, scenario = 'one') {
  const response = { status: 200, headers: {}, body: JSON.stringify(answer) };
  const exchange = { id: 0, kind: 'http', from: 'assistant', to: 'checkout', start: 0, end: 1, request: {}, response };
  const check = { id: 'schema', level: 'error', judge: () => conforms(locate(exchange, 'response'), SHAPE, 'answer') };
  return {
    scenario,
    expected: [],
    steps: [],
    exchanges: [exchange],
    ...(await judge({ exchanges: [exchange], readers: CATALOGUE.readers, published: new Map() }, [check])),
  };
}

function stored(earlier, ...runs) {
  const path = join(folderWith(), 'known.json');
  writeBaseline(path, updated(earlier, runs));
  return readBaseline(path);
}

test('an entry for one null member does not accept another', async () => {
  const [old, spread] = [await runWith({ buyer: null }), await runWith({ buyer: null, links: ['a', null] })];
  const baseline = stored([], old);
  expect([...old.findings, ...spread.findings].map(knownIn(baseline))).toEqual([true, false]);
  expect(withNews(baseline, [spread])[0].findings[0].message).toBe(
    'In the answer, buyer is null. Leave out a member that has no value. New since the baseline: links[].',
  );
});

test('an entry without members accepts only the null that its message names', async () => {
  const message = 'In the answer, links[1] is null. Leave out a member that has no value.';
  const old = [{ check: 'schema', culprit: 'checkout', cause: 'null', message, seenIn: ['one'] }];
  const runs = [await runWith({ links: [null] }), await runWith({ buyer: null })];
  expect(runs.flatMap(({ findings }) => findings).map(knownIn(old))).toEqual([true, false]);
});

test('an error is accepted by an entry for an error, or by one without a level that holds its words', async () => {
  const [finding] = (await runWith({ buyer: 7 })).findings;
  const accepts = (entry) => knownIn([{ check: 'schema', culprit: 'checkout', cause: 'buyer', ...entry }])(finding);
  const message = 'In the answer, buyer is 12, and should be of type object.';
  const entries = [{ level: 'error' }, { message }, { level: 'warning', message }, { message: 'Another flaw.' }, {}];
  expect(entries.map(accepts)).toEqual([true, true, false, false, false]);
});

test('an entry is narrowed only when every run that showed it has been judged again', async () => {
  const [one, two] = [await runWith({ buyer: null }), await runWith({ links: null }, 'two')];
  const both = stored([], one, two);
  expect(stored(both, one)).toEqual(both);
  expect(stored(both, one, { ...one, scenario: 'two' })[0].members).toEqual(['buyer']);
});

test('an entry is stale only once its check has passed, in a whole run, everywhere it had failed', async () => {
  const failing = [await runWith({ buyer: null }), { ...(await runWith({ buyer: null })), transport: 'mcp' }];
  const entries = stored([], ...failing).map((entry) => ({ ...entry, note: 'Kept' }));
  const rest = await runWith({});
  const mcp = { ...rest, transport: 'mcp' };
  const outage = { kind: 'http', response: { status: 503 } };
  for (const runs of [
    [rest],
    [mcp],
    [rest, { ...mcp, checks: [{ id: 'schema', status: 'inapplicable' }] }],
    [rest, { ...mcp, exchanges: [...mcp.exchanges, outage] }],
    [rest, { ...mcp, steps: [{ status: 'failed' }] }],
  ]) {
    expect(staleProblems({ file: 'known.json', entries }, runs)).toEqual([]);
    expect(stored(entries, ...runs)).toEqual(entries);
  }
  expect(updated(entries, [rest, mcp], true)).toEqual(entries);
  expect(staleProblems({ file: 'known.json', entries }, [rest, mcp])).toHaveLength(1);
  expect(stored(entries, rest, mcp)).toEqual([]);
});
