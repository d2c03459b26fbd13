import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { noSuchFile } from '../../core/files/user-file.ts';

/** The file of `--config`, or `seamline.yaml` in the working folder, if there is one. */
export function configPath(options: { config?: string }): string | undefined {
  const path = options.config ?? ['seamline.yaml', 'seamline.yml'].find(existsSync);
  if (path !== undefined && !existsSync(path)) throw new UsageError(noSuchFile(path));
  return path && resolve(path);
}
