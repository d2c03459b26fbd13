import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { shownPath } from '../../core/files/user-file.ts';
import { packagePath } from '../../core/paths.ts';
import { unknownWord } from '../../core/spelling.ts';

export const BUNDLED = packagePath('scenarios');
const PROBES = join(BUNDLED, 'conformance');
const EXTENSION = /\.ya?ml$/i;

/** The scenarios in a folder and below it, those of a folder before those of its subfolders. */
export function filesIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules' && !/^seamline\.ya?ml$/.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return [
    ...entries
      .filter((entry) => !entry.isDirectory() && EXTENSION.test(entry.name))
      .map(({ name }) => join(folder, name)),
    ...entries.filter((entry) => entry.isDirectory()).flatMap(({ name }) => filesIn(join(folder, name))),
  ];
}

export function isBundled(file: string): boolean {
  return file.startsWith(BUNDLED + sep);
}

export function isFileName(name: string): boolean {
  return EXTENSION.test(name);
}

/** What to call a scenario on the command line: a bundled one by its name, any other by its path. */
export function scenarioId(file: string): string {
  return nameIn(BUNDLED, file);
}

/** The same for any folder of bundled files. */
export function nameIn(folder: string, file: string): string {
  if (!file.startsWith(folder + sep)) return shownPath(file);
  return relative(folder, file).replace(EXTENSION, '').replaceAll(sep, '/');
}

/** The files that a name stands for: a file or folder from `base`, or else a bundled one. */
export function filesNamed(
  name: string,
  base = process.cwd(),
  shelf: { folder: string; noun: string; suggestsFrom?: string } = { folder: BUNDLED, noun: 'scenario' },
): string[] {
  const places = [base, shelf.folder].map((folder) => resolve(folder, name));
  const paths = places.flatMap((place) => [place, `${place}.yaml`, `${place}.yml`]).filter(existsSync);
  const files = paths
    .map((path) => (statSync(path).isDirectory() ? filesIn(path) : [path]))
    .find(({ length }) => length > 0);
  if (files) return files;
  if (paths.length > 0) throw new UsageError(`${name} holds no .yaml file.`);
  if (EXTENSION.test(name)) throw new UsageError(`There is no file ${name}.`);
  const { suggestsFrom: folder = shelf.folder } = shelf;
  const known = filesIn(folder).map((file) => nameIn(folder, file));
  throw new UsageError(unknownWord(shelf.noun, name, known));
}

/** The probes that these names stand for, by default all. */
export function probeFiles(names: readonly string[]): string[] {
  const shelf = { folder: BUNDLED, noun: 'probe', suggestsFrom: PROBES };
  return names.length === 0
    ? filesIn(PROBES)
    : [
        ...new Set(
          names.flatMap((name) =>
            filesNamed(name, existsSync(name) && !existsSync(join(PROBES, name)) ? undefined : PROBES, shelf),
          ),
        ),
      ];
}

export function scenarioFiles(names: readonly string[]): string[] {
  return names.length === 0 ? filesIn(BUNDLED) : [...new Set(names.flatMap((name) => filesNamed(name)))];
}
