import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';

const TSC = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');

/**
 * Writes the declarations that the entry points reach. Paths are from the repository's root. The workspaces are not
 * installed beside the package, so imports of them become relative. Any other package that they import has to be
 * among the root's dependencies.
 */
export function writeDeclarations(entries: readonly string[], folder: string): void {
  const emitted = mkdtempSync(join(tmpdir(), 'seamline-types-'));
  const flags = ['--noEmit', 'false', '--noCheck', '--declaration', '--emitDeclarationOnly', '--rootDir', '..'];
  execFileSync(process.execPath, [TSC, '-p', '../tsconfig.json', ...flags, '--outDir', emitted], { stdio: 'inherit' });

  const reached = new Set(entries);
  for (const module of reached) {
    const text = readFileSync(join(emitted, `${module}.d.ts`), 'utf8').replace(
      /(?<=from |import\()['"](\.[^'"]+)\.ts['"]|['"]@seamline\/protocols\/([^'"]+)['"]/g,
      (_, near: string | undefined, shared: string) => {
        const imported = near ? posix.join(posix.dirname(module), near) : `protocols/src/${shared}`;
        reached.add(imported);
        return `'./${posix.relative(posix.dirname(module), imported)}.js'`;
      },
    );
    mkdirSync(dirname(join(folder, module)), { recursive: true });
    writeFileSync(join(folder, `${module}.d.ts`), text);
  }
  rmSync(emitted, { recursive: true });
}
