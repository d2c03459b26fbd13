import { spawnSync } from 'node:child_process';
import { packagePath } from '../src/paths.ts';
import { columns } from '../src/report/terminal.ts';

const CLI = packagePath('harness/dist/cli.js');

/** The median time of a whole process, in milliseconds. */
function time(args: readonly string[], rounds: number): number {
  const times = Array.from({ length: rounds }, () => {
    const began = performance.now();
    const { status, stdout } = spawnSync(process.execPath, [CLI, ...args, '--reporter', 'list'], { encoding: 'utf8' });
    if (status !== 0) throw new Error(`seamline ${args.join(' ')} failed:\n${stdout}`);
    return performance.now() - began;
  });
  return Math.round(times.sort((a, b) => a - b)[Math.floor(rounds / 2)] ?? 0);
}

const rows = [
  { id: 'purchase', what: 'one three-protocol purchase, cold', ms: time(['run', 'purchase'], 5) },
  { id: 'journeys', what: '100 of them, all checks on', ms: time(['run', 'purchase', '--repeat', '100'], 1) },
];
const table = columns(rows.map(({ id, what, ms }) => [id, what, `${ms} ms`]));
console.log(process.argv.includes('--json') ? JSON.stringify(rows) : table.join('\n'));
