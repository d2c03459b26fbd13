import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../src/core/paths.ts';
import { CLI, folderWith, seamline } from './cli.ts';
import { serve } from './stand-ins/serve.ts';

const PROFILE = { ucp: { version: '2026-04-08' } };
const BROKEN = { SEAMLINE_BROWSER: `${CLI}.missing` };
const COMPLAINT = `SEAMLINE_BROWSER names ${CLI}.missing, which does not exist.\n`;

test('an assistant does not fail a case for want of our browser', async () => {
  const assistant = [process.execPath, packagePath('harness/test/stand-ins/careless.mjs')];
  const { code, stdout, stderr } = await seamline(
    ['eval', 'page/purchase', '--json', '--', ...assistant],
    undefined,
    BROKEN,
  );
  expect([code, JSON.parse(stdout).runs, stderr]).toEqual([3, [], COMPLAINT]);
});

test('a page that cannot be looked at has not lost its tools, and its lock is kept', async () => {
  const { url } = await serve(({ path }) => [200, path === '/.well-known/ucp' ? PROFILE : '<html></html>']);
  const lock = JSON.stringify({
    formatVersion: 1,
    target: `${url}/`,
    tools: { '/': { view_cart: { description: '', kind: 'script', hints: [] } } },
  });
  const folder = folderWith({ 'seamline.lock.json': lock });

  for (const command of ['diff', 'snapshot'])
    expect(await seamline([command], folder, BROKEN)).toEqual({ code: 3, stdout: '', stderr: COMPLAINT });
  expect(readFileSync(join(folder, 'seamline.lock.json'), 'utf8')).toBe(lock);
});
