import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { ensureBrowser } from '../src/assistant/browser/find.ts';
import { launchArguments } from '../src/assistant/browser/pool.ts';
import { packagePath } from '../src/core/paths.ts';
import { bundled, CLI, type Row, race, row } from './measure.ts';

const COUNT = '100';

/** The same purchases on the same services, browser and number of workers. Only Seamline checks the protocols. */
export async function journeys(): Promise<Row[]> {
  const folder = dirname(await bundled('baseline.pw'));
  const workers = Math.min(availableParallelism(), 8);
  const launchOptions = { executablePath: ensureBrowser(), args: launchArguments() };
  const config = {
    testMatch: '*.pw.js',
    outputDir: 'results',
    fullyParallel: true,
    workers,
    reporter: 'dot',
    use: { launchOptions },
  };
  writeFileSync(join(folder, 'playwright.config.js'), `export default ${JSON.stringify(config)};\n`);

  const ours = [CLI, 'run', 'purchase', '--repeat', COUNT, '--workers', String(workers), '--reporter', 'list'];
  const theirs = [packagePath('node_modules/@playwright/test/cli.js'), 'test', '--config', folder];
  const [reused = 0, fresh = 0, baseline] = await race(
    [{ args: ours }, { args: [...ours, '--fresh-contexts'] }, { args: theirs, env: { JOURNEYS: COUNT } }],
    3,
  );
  return [row('journeys', reused, baseline, 'times as fast'), row('journeys-fresh', fresh, baseline, 'times as fast')];
}
