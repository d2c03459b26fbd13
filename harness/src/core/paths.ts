import { fileURLToPath } from 'node:url';

/** This file, and the bundle that it ends up in, both lie somewhere below the package's `harness` folder. */
const ROOT = import.meta.url.slice(0, import.meta.url.lastIndexOf('/harness/') + 1);

export function packagePath(relative: string): string {
  return fileURLToPath(new URL(relative, ROOT));
}
