import { spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../src/core/paths.ts';
import { folderWith } from './cli.ts';

const SOURCE = packagePath('harness/src');

/** For each folder, the folders beside it that it imports from, at any depth. */
function importsBetweenFolders() {
  const edges = new Map();
  const files = readdirSync(SOURCE, { recursive: true }).map((file) => file.replaceAll('\\', '/'));
  for (const file of files.filter((one) => /(?<!\.test)\.ts$/.test(one))) {
    for (const [, target] of readFileSync(join(SOURCE, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)) {
      const [from, to] = [file, posix.join(posix.dirname(file), target)].map((path) => path.split('/').slice(0, -1));
      const fork = from.findIndex((name, depth) => name !== to[depth]);
      if (fork < 0 || to[fork] === undefined) continue;
      const [one, other] = [from, to].map((path) => path.slice(0, fork + 1).join('/'));
      edges.set(one, (edges.get(one) ?? new Set()).add(other));
    }
  }
  return edges;
}

test('no folders of the harness import each other in a circle', () => {
  const edges = importsBetweenFolders();
  const circular = [...edges.keys()].filter((start) => {
    const reached = new Set(edges.get(start));
    for (const folder of reached) for (const next of edges.get(folder) ?? []) reached.add(next);
    return reached.has(start);
  });
  expect(edges.get('run')).toContain('core');
  expect(circular).toEqual([]);
});

test('the linter refuses an import that goes up, or across to another feature, also of a type', () => {
  const importing = (path) => `import type { A } from '${path}';\n\nexport type B = A;\n`;
  const cwd = folderWith({
    '.gitignore': 'dist',
    'harness/src/core/trace/up.ts': importing('../../run/play/run.ts'),
    'harness/src/run/play/up.ts': importing('../../setup/catalogue.ts'),
    'harness/src/features/fuzz/across.ts': importing('../eval/case.ts'),
    'harness/src/features/fuzz/down.ts': importing('../../run/play/run.ts'),
  });
  copyFileSync(packagePath('biome.json'), join(cwd, 'biome.json'));
  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
  const { stdout } = spawnSync(process.execPath, [biome, 'lint', '--reporter=github', 'harness'], {
    cwd,
    encoding: 'utf8',
  });
  const refused = [...stdout.matchAll(/noRestrictedImports,file=.*src.(\w+).\w+.(\w+)/g)].map(
    ([, layer, file]) => `${layer} ${file}`,
  );
  expect(refused.sort()).toEqual(['core up', 'features across', 'run up']);
});
