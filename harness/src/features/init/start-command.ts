import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stringAt } from '@seamline/protocols/json';
import { readJsonFile } from '../../core/files/user-file.ts';

const LIMIT_BYTES = 1024 * 1024;

/** `dev` comes first, since `start` often needs a build. */
const SCRIPTS = ['dev', 'start', 'serve'];

const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'package-lock.json': 'npm' } as const;

export type PackageManager = (typeof LOCK_FILES)[keyof typeof LOCK_FILES];

/** The package manager whose lock file is in the first of these folders that has one. */
export function packageManagerIn(folders: readonly string[]): PackageManager | undefined {
  const locks = Object.entries(LOCK_FILES);
  return folders.flatMap((folder) => locks.filter(([name]) => existsSync(join(folder, name))))[0]?.[1];
}

/** What probably starts the project in the working folder. `root` is that of its repository. */
export function guessStart(root: string): string | undefined {
  const manifest = existsSync('package.json') ? readJsonFile('package.json', LIMIT_BYTES) : undefined;
  const script = SCRIPTS.find((name) => stringAt(manifest, 'scripts', name));
  if (script) return `${packageManagerIn(['.', root]) ?? 'npm'} run ${script}`;
  const server = ['server.js', 'server.mjs'].find(existsSync);
  return server && `node ${server}`;
}
