import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../src/core/paths.ts';
import { CLI, folderWith, seamline } from './cli.ts';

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
  const server = createServer(({ url }, response) =>
    response.end(url === '/.well-known/ucp' ? '{"ucp":{"version":"2026-04-08"}}' : '<html></html>'),
  ).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const lock = JSON.stringify({
    formatVersion: 1,
    target: `http://127.0.0.1:${server.address().port}/`,
    tools: { '/': { view_cart: { description: '', kind: 'script', hints: [] } } },
  });
  const folder = folderWith({ 'seamline.lock.json': lock });

  for (const command of ['diff', 'snapshot'])
    expect(await seamline([command], folder, BROKEN)).toEqual({ code: 3, stdout: '', stderr: COMPLAINT });
  expect(readFileSync(join(folder, 'seamline.lock.json'), 'utf8')).toBe(lock);
});
