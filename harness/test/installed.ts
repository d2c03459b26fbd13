import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packagePath } from '../src/core/paths.ts';

/** Gives a project what an installation brings, and these tools. What it returns runs a tool's script there. */
export function installIn(folder, tools) {
  for (const part of ['package.json', 'harness/dist', 'scenarios']) {
    cpSync(packagePath(part), join(folder, 'node_modules/seamline', part), { recursive: true });
  }
  const { dependencies } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  for (const name of [...Object.keys(dependencies), ...tools]) {
    mkdirSync(dirname(join(folder, 'node_modules', name)), { recursive: true });
    symlinkSync(packagePath(`node_modules/${name}`), join(folder, 'node_modules', name), 'junction');
  }
  return (script, ...args) =>
    spawnSync(process.execPath, [packagePath(`node_modules/${script}`), ...args], { cwd: folder, encoding: 'utf8' });
}
