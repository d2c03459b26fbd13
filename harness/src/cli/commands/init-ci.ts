import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { stringAt } from '@seamline/protocols/json';
import { UsageError } from '../../core/errors.ts';
import { writeStoredFile } from '../../core/files/stored-file.ts';
import { shownPath } from '../../core/files/user-file.ts';
import { readYamlFile } from '../../core/files/yaml-file.ts';
import { STARTER_FILES } from '../../features/init/starter.ts';
import { KEY_SECRET, repositoryRoot, starterWorkflow, workflowPath } from '../../features/init/workflow.ts';
import { commandLine } from '../../report/text/shell.ts';
import { variablesIn } from '../../setup/config/load.ts';

export function refuseToOverwrite(paths: readonly string[]): void {
  const taken = paths.find(existsSync);
  if (!taken) return;
  const advice =
    taken === STARTER_FILES.config
      ? 'Rename it. If init needs its headers, before or webServer to reach your shop, give the new name with --config.'
      : 'Move it away first.';
  throw new UsageError(`${shownPath(taken)} exists already, and init overwrites nothing. ${advice}`);
}

/** Writes the workflow for a config. It passes on the `expected` variables too, which the config may read later. */
export function writeWorkflow(config: string, expected: readonly string[] = []): { file: string; needed: string[] } {
  const root = repositoryRoot();
  const path = workflowPath(root);
  refuseToOverwrite([path]);
  const { value } = readYamlFile(config);
  const read = variablesIn(JSON.stringify(value));
  const usesKey = resolve(dirname(config), stringAt(value, 'assistant', 'key') ?? '') === resolve(STARTER_FILES.key);
  const isUsual = /^seamline\.ya?ml$/.test(shownPath(config));
  const flags = isUsual ? '' : commandLine('--config', shownPath(config)).replace(/^\S+/, '');
  writeStoredFile(path, starterWorkflow(root, { variables: [...new Set([...read, ...expected])], usesKey, flags }));
  return {
    file: shownPath(path),
    needed: [
      ...(read.length > 0 ? [`Give the repository these secrets: ${read.join(', ')}.`] : []),
      ...(usesKey ? [`Give the repository the secret ${KEY_SECRET}, with the content of ${STARTER_FILES.key}.`] : []),
    ],
  };
}
