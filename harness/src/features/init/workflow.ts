import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { shownPath } from '../../core/files/user-file.ts';
import { filesIn } from '../../run/scenario/find.ts';
import { type PackageManager, packageManagerIn } from './start-command.ts';
import { STARTER_FILES } from './starter.ts';

export const KEY_SECRET = 'SEAMLINE_ASSISTANT_KEY';

const TOOLS: Record<PackageManager, { install: string; run: string }> = {
  npm: { install: 'npm ci', run: 'npx --no-install seamline' },
  pnpm: { install: 'corepack enable && pnpm install --frozen-lockfile', run: 'pnpm exec seamline' },
  yarn: { install: 'corepack enable && yarn install --frozen-lockfile', run: 'yarn run seamline' },
};

/** The root of the repository that holds the working folder, or else that folder. */
export function repositoryRoot(folder = process.cwd()): string {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? process.cwd() : repositoryRoot(dirname(folder));
}

/** GitHub reads workflows at the root of a repository alone. */
export function workflowPath(root: string): string {
  return join(root, '.github/workflows/seamline.yml');
}

export interface WorkflowNeeds {
  /** The variables that the config reads. */
  variables: readonly string[];
  /** Whether it names the assistant's key, which git ignores. */
  usesKey: boolean;
  /** Further arguments of each command. */
  flags: string;
}

function hasScenarios(folder: string): boolean {
  return existsSync(folder) && filesIn(folder).length > 0;
}

function secret(name: string): string {
  return `\${{ secrets.${name} }}`;
}

export function starterWorkflow(root: string, { variables, usesKey, flags }: WorkflowNeeds): string {
  const below = shownPath(process.cwd(), root);
  const manager = packageManagerIn(['.', root]);
  const { install, run } = manager ? TOOLS[manager] : { ...TOOLS.npm, install: 'npm install' };
  // A runner sets these itself.
  const names = variables.filter(
    (name) => name === 'GITHUB_TOKEN' || !/^(CI|HOME|PATH|(GITHUB|RUNNER)_.*)$/.test(name),
  );
  const env = names.length > 0 ? ['        env:', ...names.map((name) => `          ${name}: ${secret(name)}`)] : [];
  const judged = (command: string, out: string): string[] => [
    `      - run: ${JSON.stringify(`${run} ${command}${flags} --reporter list,github,json,html --out seamline-report/${out}`).replace(/^"([\w ,./-]+)"$/, '$1')}`,
    ...env,
  ];
  const { key, scenario } = STARTER_FILES;
  const keyStep = [
    `      - run: mkdir -p ${dirname(key)} && printenv ${KEY_SECRET} > ${key}`,
    '        env:',
    `          ${KEY_SECRET}: ${secret(KEY_SECRET)}`,
  ];
  return [
    'name: Seamline',
    'on:',
    '  pull_request:',
    '  push:',
    '    branches: [main, master]',
    'permissions:',
    '  contents: read',
    'jobs:',
    '  seamline:',
    '    runs-on: ubuntu-latest',
    '    timeout-minutes: 20',
    ...(below ? ['    defaults:', '      run:', `        working-directory: ${JSON.stringify(below)}`] : []),
    '    steps:',
    '      - uses: actions/checkout@v5',
    '      - uses: actions/setup-node@v5',
    `        with: { node-version: ${process.versions.node.split('.')[0]}, package-manager-cache: false }`,
    `      - run: ${install}`,
    ...(below && !packageManagerIn(['.']) && manager ? ['        working-directory: .'] : []),
    ...(usesKey ? keyStep : []),
    ...judged('check', 'check'),
    ...(hasScenarios(dirname(scenario)) ? judged(`run ${dirname(scenario)}`, 'run') : []),
    '      - uses: actions/upload-artifact@v5',
    '        if: always()',
    `        with: { name: seamline, path: ${below ? JSON.stringify(`${below}/seamline-report`) : 'seamline-report'} }`,
    '',
  ].join('\n');
}
