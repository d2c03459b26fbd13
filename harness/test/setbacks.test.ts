import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../src/core/paths.ts';
import { bed } from './bed.ts';
import { folderWith, launched, spawned } from './cli.ts';
import { serve } from './stand-ins/serve.ts';

const temporary = (folder) => ({ TMPDIR: folder, TEMP: folder, TMP: folder });

describe('a file in the place of the output folder', () => {
  /** Gives the message, and the file that it says the result is kept in. */
  async function blocked(args, cwd = folderWith({ plain: '' })) {
    const { code, stderr } = await spawned(args, cwd, temporary(folderWith()));
    const [, message, kept] = /^(.*)\nThe result is kept in (.+?\.json)\./.exec(stderr) ?? [];
    expect([code, message], stderr).toEqual([
      3,
      expect.stringMatching(/^Cannot write plain\/\S+: a file is where a folder has to be\.$/),
    ]);
    return JSON.parse(readFileSync(kept, 'utf8'));
  }
  const OUT = ['--reporter', 'junit', '--out', 'plain/out'];

  test('costs run and report no result', async () => {
    const saved = await blocked(['run', 'journeys/rest-alone', ...OUT]);
    expect(saved.runs.map(({ ok }) => ok)).toEqual([true]);
    const again = await blocked(
      ['report', 'r.json', ...OUT],
      folderWith({ plain: '', 'r.json': JSON.stringify(saved) }),
    );
    expect(again.runs).toEqual(saved.runs);
  });

  test('costs check and snapshot no result', async () => {
    const { agent } = (await bed()).testbed.urls;
    const checked = await blocked(['check', agent, '--as', 'agent', '--probe', 'a2a/unknown-tasks', ...OUT]);
    expect(checked.runs.map(({ ok }) => ok)).toEqual([true]);
    expect((await blocked(['snapshot', agent, '--as', 'agent', '--lock', 'plain/lock.json'])).target).toContain(agent);
  });

  test("or of the baseline's leaves the report", async () => {
    const args = ['run', 'journeys/rest-alone', '--baseline', 'plain/b.json', '--update-baseline', '--json'];
    const { code, stdout, stderr } = await spawned(args, folderWith({ plain: '' }));
    expect([code, stderr, JSON.parse(stdout).runs.length]).toEqual([
      3,
      'Cannot write plain/b.json: a file is where a folder has to be.\n',
      1,
    ]);
  });
});

test.each(['up', 'run', 'check', 'snapshot'])('%s names a port that is in use', async (command) => {
  const [{ port }, { testbed }] = [await serve(() => undefined), await bed()];
  const config = JSON.stringify({ targets: { checkout: testbed.urls.checkout }, ports: { assistant: port } });
  const args = command === 'up' ? ['up', '--port', String(port - 1)] : [command];
  const { code, stderr } = await spawned(args, folderWith({ 'seamline.yaml': config }));
  expect([code, stderr]).toEqual([
    3,
    expect.stringContaining(`Cannot listen on port ${port}: it is in use. Choose another with --port, or "ports"`),
  ]);
});

// Windows has no signal that one process could send another.
test.skipIf(process.platform === 'win32')('Ctrl-C during discovery leaves nothing behind', async () => {
  const [cwd, scratch] = [folderWith(), folderWith()];
  const { url } = await serve(({ path }) =>
    path === '/shop.js' ? void child.kill('SIGINT') : [200, '<script src="/shop.js"></script>'],
  );
  const child = launched(['check', url, '--timeout', '50000'], cwd, temporary(scratch));
  const [[code], stderr] = await Promise.all([once(child, 'exit'), text(child.stderr)]);
  expect([code, stderr, readdirSync(scratch).filter((name) => name.startsWith('playwright'))]).toEqual([
    3,
    'Interrupted.\n',
    [],
  ]);
});

test('a page step with a question for the buyer passes when it is run from source', async () => {
  const args = ['--import', 'tsx', join('harness', 'src', 'cli', 'main.ts'), 'run', 'purchase', '--json'];
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [...args, '--reporter', 'list', '--timeout', '30000'],
    { cwd: packagePath('.') },
  );
  expect(JSON.parse(stdout).ok).toBe(true);
});
