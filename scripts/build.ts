import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

// A script rather than a line in package.json: setting a variable there would need a POSIX shell.
const turbo: string = createRequire(import.meta.url).resolve('turbo/bin/turbo');
const { status, stdout, stderr } = spawnSync(process.execPath, [turbo, 'run', 'build'], {
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
  encoding: 'utf8',
});
if (status !== 0) {
  process.stderr.write(stdout + stderr);
  process.exitCode = 1;
}
