import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../src/core/paths.ts';
import { folderWith } from './cli.ts';
import { installIn } from './installed.ts';

test('the example client passes its tests, and fails those of its retries once each attempt has a fresh key', () => {
  const folder = folderWith();
  cpSync(packagePath('examples/client'), folder, { recursive: true, filter: (path) => !path.endsWith('node_modules') });
  cpSync(join(folder, 'src'), join(folder, 'flawed'), { recursive: true });
  const rewrite = (from, to, before, after) =>
    writeFileSync(join(folder, to), readFileSync(join(folder, from), 'utf8').replace(before, after));
  rewrite('src/http.ts', 'flawed/http.ts', "'idempotency-key': idempotencyKey", "'idempotency-key': randomUUID()");
  rewrite('test/client.test.ts', 'test/flawed.test.ts', '../src/', '../flawed/');

  const run = installIn(folder, ['vitest', '@types/node']);
  expect(run('typescript/bin/tsc').stdout).toBe('');
  const { testResults } = JSON.parse(run('vitest/vitest.mjs', 'run', '--reporter', 'json', '--maxWorkers', '2').stdout);
  const [sound, flawed] = testResults
    .sort((a, b) => a.name.localeCompare(b.name))
    .map(({ assertionResults }) =>
      assertionResults.map(({ status, failureMessages }) => failureMessages.join('\n') || status),
    );
  expect(sound).toEqual(['passed', 'passed', 'passed', 'passed']);
  const blamed = expect.stringContaining('✗ handoff/retry-keeps-key   assistant → checkout   culprit: assistant');
  expect(flawed).toEqual(['passed', 'passed', blamed, blamed]);
}, 120_000);
