import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { showProgress, withStatus } from './progress.ts';

function terminal(isTTY = true) {
  const screens = [];
  return {
    isTTY,
    columns: 30,
    screens,
    write: (text) => screens.push(stripVTControlCharacters(text).replaceAll('\r', '')),
  };
}

const finding = (cause, level = 'error') => ({
  check: 'a/b',
  level,
  culprit: 'page',
  cause,
  message: `It is ${cause}.`,
});

test('a finding shows once, as soon as its run has ended, and is gone before the report', () => {
  const stream = terminal();
  const progress = showProgress(3, stream, ({ findings }) => findings);
  progress.onRun({ name: 'one', findings: [finding('odd\n\u001b[2J', 'warning')] });
  progress.onRun({ name: 'two', findings: [...'aabcde'].map((cause) => finding(cause)) });
  progress.clear();
  const first = '! a/b: It is odd \\u001b[2J.';
  expect(stream.screens).toEqual([
    '0/3',
    `1/3 one\n${first}`,
    ['2/3 two', first, ...[...'abcd'].map((cause) => `✗ a/b: It is ${cause}.`), 'and 1 more'].join('\n'),
    '',
  ]);
});

test('a status is cleared also after a failure, and a log gets none', async () => {
  for (const [stream, screens] of [
    [terminal(), ['Starting', 'Judging', '']],
    [terminal(false), []],
  ]) {
    const failing = withStatus('Starting', async (say) => Promise.reject(say('Judging') ?? new Error('No.')), stream);
    await expect(failing).rejects.toThrow('No.');
    expect(stream.screens).toEqual(screens);
  }
});
