import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../test/cli.ts';
import { jsonReport } from './model/json.ts';
import { readReport } from './saved.ts';

const run = (name) => ({
  name,
  ok: true,
  checks: [],
  findings: [],
  steps: [],
  exchanges: [{ body: `\u2028${'é'.repeat(3e6)}` }],
});
const report = { formatVersion: 1, ok: true, environment: {}, runs: ['a', 'b', 'c'].map(run) };
const written = [...jsonReport(report)].join('');
const read = (text) => readReport(join(folderWith({ 'report.json': text }), 'report.json'));

test.each([
  ['as it was written', written],
  ['with CRLF', written.replaceAll('\n', '\r\n')],
  ['with a byte order mark', `\ufeff${written}`],
  ['on one line', JSON.stringify(report)],
  ['indented', JSON.stringify(report, null, 2)],
])('a large report opens whole %s', async (_, text) => {
  expect(JSON.stringify(await read(text)) === JSON.stringify(report)).toBe(true);
});

test('a large report that breaks off, or has a run that is none, is refused', async () => {
  await expect(read(written.slice(0, -3))).rejects.toThrow('report.json:5: This is not valid JSON.');
  await expect(read(written.slice(0, -30))).rejects.toThrow('report.json:4: This is not valid JSON.');
  await expect(read(written.replace('"name":"c",', ''))).rejects.toThrow('is not a report.');
  await expect(read(written.replace('"formatVersion":1', '"formatVersion":2'))).rejects.toThrow('a newer Seamline');
});
