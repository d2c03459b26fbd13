import { execSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../src/core/paths.ts';
import { folderWith } from './cli.ts';
import { installIn } from './installed.ts';

test('the package has each example that the manual names', () => {
  const listed = execSync('npm pack --dry-run --ignore-scripts --json', { cwd: packagePath('.'), encoding: 'utf8' });
  const paths = JSON.parse(listed)[0].files.map(({ path }) => path);
  const pages = paths.filter((path) => path.endsWith('.md')).map((path) => readFileSync(packagePath(path), 'utf8'));
  const examplesIn = (texts) => new Set(texts.join('\n').match(/\bexamples\/\w+/g));
  expect(examplesIn(paths)).toEqual(examplesIn(pages));
}, 120_000);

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
