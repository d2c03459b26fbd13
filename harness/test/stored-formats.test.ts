import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../src/core/paths.ts';
import { lockText, readLock } from '../src/features/drift/lock.ts';
import { seamline } from './cli.ts';

// These files stand for what users have stored. They are never regenerated: a new format gets a folder of its own.
const stored = (name) => join(packagePath('harness/test/fixtures/format-1'), name);

test('a report of format 1 opens whole, in every reporter', async () => {
  const { code, stdout } = await seamline([
    'report',
    stored('report.json'),
    '--json',
    '--reporter',
    'junit,markdown,html',
  ]);
  const { checks: _, protocols: __, ...kept } = JSON.parse(stdout);
  expect(kept).toEqual(JSON.parse(readFileSync(stored('report.json'), 'utf8')));
  expect(code).toBe(1);
});

test('a lock file of format 1 opens whole', () => {
  expect(lockText(readLock(stored('lock.json')))).toBe(readFileSync(stored('lock.json'), 'utf8'));
});

test('a baseline of format 1 still accepts its finding', async () => {
  const args = ['run', stored('stored.yaml'), '--fault', 'quantity-changed', '--baseline', stored('baseline.json')];
  expect(await seamline(args)).toMatchObject({ code: 0, stdout: expect.stringContaining('accepts 1 known finding') });
});
