import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

// A script rather than a line in package.json: setting a variable there would need a POSIX shell.
const turbo: string = createRequire(import.meta.url).resolve('turbo/bin/turbo');
const args = process.argv.slice(2);
const env = { ...process.env, TURBO_TELEMETRY_DISABLED: '1', NODE_VERSION: process.version };
// The build comes before commands whose output is read by programs, so it speaks only when it fails.
const stdio = args.join() === 'build' ? 'pipe' : 'inherit';
const { status, stdout, stderr } = spawnSync(process.execPath, [turbo, 'run', ...args], {
  env,
  stdio,
  encoding: 'utf8',
});
if (status !== 0) {
  process.stderr.write([stdout, stderr].join(''));
  process.exitCode = 1;
}
