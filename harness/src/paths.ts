import { fileURLToPath } from 'node:url';

/** This file and the bundle that it ends up in both lie two folders below the package's root. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../../${relative}`, import.meta.url));
}
