import { basename, dirname } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { annotations } from './annotations.ts';

const finding = (check, level) => ({
  ...{ check, level, culprit: 'checkout', from: 'checkout', to: 'assistant', message: 'Wrong.' },
  ...{ pointer: '', cause: '', occurrences: 1, consequences: [] },
});
const many = (count, level) => Array.from({ length: count }, (_, index) => finding(`a2a/rule-${index}`, level));

test('ten annotations of each level are printed, the most important first, and the rest are counted', () => {
  const findings = [...many(11, 'warning'), ...many(12, 'error'), finding('handoff/total-preserved', 'error')];
  const run = { ok: false, findings, expected: [], exchanges: [], steps: [], problems: [], rerun: '' };
  const lines = annotations({ runs: [run], obstacle: 'The agent is down.' })
    .trim()
    .split('\n');
  expect(lines.map((line) => line.split(' ')[0])).toEqual([
    ...Array(10).fill('::error'),
    ...Array(10).fill('::warning'),
    '::notice',
  ]);
  expect(lines[0]).toBe('::error title=Seamline has no verdict::The agent is down.');
  expect(lines[1]).toContain('title=handoff/total-preserved');
  expect(lines[20]).toContain('Not annotated: 4 more errors and 1 more warning.');
});

test.each([
  ['seamline/first.yaml:6', `,file=${basename(process.cwd())}/seamline/first.yaml,line=6`],
  ['node_modules/seamline/scenarios/purchase.yaml:6', ''],
])('%s is annotated by its place in the repository, if it has one', (source, place) => {
  vi.stubEnv('GITHUB_WORKSPACE', dirname(process.cwd()));
  onTestFinished(() => void vi.unstubAllEnvs());
  const findings = [{ ...finding('a2a/rule', 'error'), step: 0 }];
  const steps = [{ source, status: 'passed' }];
  const run = { ok: false, findings, expected: [], exchanges: [], steps, problems: [], rerun: '' };
  expect(annotations({ runs: [run] }).split('::')[1]).toBe(`error title=a2a/rule${place}`);
});
