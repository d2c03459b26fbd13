import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { SetupError } from '../../core/errors.ts';

/** The machine, as far as finding a browser depends on it. */
export interface Machine {
  env: NodeJS.ProcessEnv;
  isRoot: boolean;
  exists(path: string): boolean;
  list(folder: string): string[];
  /** Runs a command with its output on standard error, and says whether it succeeded. */
  run(command: string, ...args: string[]): boolean;
}

const THIS_MACHINE: Machine = {
  env: process.env,
  isRoot: process.getuid?.() === 0,
  exists: existsSync,
  list: (folder) => (existsSync(folder) ? readdirSync(folder) : []),
  run(command, ...args) {
    process.stderr.write(`No browser found. Running: ${[command, ...args].join(' ')}\n`);
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    return spawnSync(command, args, { stdio: ['ignore', 2, 2], env }).status === 0;
  },
};

const SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];
const FULL_BROWSERS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'microsoft-edge',
];

function onPath({ env }: Machine, names: readonly string[]): string[] {
  const folders = [...(env.PATH ?? '').split(delimiter).filter(Boolean), '/usr/bin', '/snap/bin'];
  return names.flatMap((name) => folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)]));
}

/** The headless shells that Playwright has downloaded, newest first. */
function downloaded({ env, list }: Machine): string[] {
  const caches = [
    env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
    join(homedir(), 'Library', 'Caches'),
    env.LOCALAPPDATA,
  ];
  const roots = [env.PLAYWRIGHT_BROWSERS_PATH, ...caches.map((cache) => cache && join(cache, 'ms-playwright'))];
  const below = (folder: string, pattern: RegExp): string[] =>
    list(folder)
      .filter((name) => pattern.test(name))
      .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
      .map((name) => join(folder, name));
  return roots
    .flatMap((root) => (root ? below(root, /^chromium_headless_shell-/) : []))
    .flatMap((build) => below(build, /^chrome-/))
    .flatMap((folder) => below(folder, /^(chrome-headless-shell|headless_shell)(\.exe)?$/));
}

function applications({ env }: Machine): string[] {
  const mac = ['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  );
  const windows = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].flatMap((root) =>
    root
      ? [join(root, 'Google/Chrome/Application/chrome.exe'), join(root, 'Microsoft/Edge/Application/msedge.exe')]
      : [],
  );
  return [...mac, ...windows];
}

/** The headless shell comes first, because it opens a page several times as fast. It cannot show a window. */
export function findBrowser(headed = false, machine = THIS_MACHINE): string | undefined {
  const chosen = machine.env.SEAMLINE_BROWSER;
  if (chosen) {
    const found = [chosen, ...onPath(machine, [chosen])].find((path) => machine.exists(path));
    if (!found) throw new SetupError(`SEAMLINE_BROWSER names ${chosen}, which does not exist.`);
    return found;
  }
  const shells = headed ? [] : [...onPath(machine, SHELLS), ...downloaded(machine)];
  return [...shells, ...onPath(machine, FULL_BROWSERS), ...applications(machine)].find((path) => machine.exists(path));
}

/** Finds a browser, and installs one if there is none. */
export function ensureBrowser(headed = false, machine = THIS_MACHINE): string {
  const present = findBrowser(headed, machine);
  if (present) return present;
  if (headed)
    throw new SetupError('--headed needs Chrome, Chromium or Edge. Install one, or name it in SEAMLINE_BROWSER.');

  const debian = machine.exists('/etc/debian_version');
  const byApt = ['apt-get', 'install', '-y', '-qq', '--no-install-recommends', 'chromium-headless-shell'] as const;
  const installed = debian && machine.isRoot && machine.run('apt-get', 'update', '-qq') && machine.run(...byApt);
  if (!installed) {
    const cli = join(dirname(createRequire(import.meta.url).resolve('playwright-core/package.json')), 'cli.js');
    machine.run(process.execPath, cli, 'install', 'chromium-headless-shell');
  }
  const found = findBrowser(false, machine);
  if (found) return found;
  const command = debian
    ? 'sudo apt-get install chromium-headless-shell'
    : 'npx playwright-core install chromium-headless-shell';
  throw new SetupError(
    `No browser was found, and none could be installed. Run: ${command}\nOr name one in SEAMLINE_BROWSER.`,
  );
}
