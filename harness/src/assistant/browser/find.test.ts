import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ensureBrowser, findBrowser } from './find.ts';

const SHELL = join('/usr/bin', 'chromium-headless-shell');
const FULL = join('/opt', 'chromium');

function machine(files: string[], { env = {}, isRoot = false, aptWorks = true } = {}) {
  const commands: string[] = [];
  const run = (command, ...args) => {
    commands.push(
      `${command === process.execPath ? 'playwright' : command} ${args.find((arg) => /^(update|install)$/.test(arg))}`,
    );
    if (command === 'apt-get' && aptWorks) files.push(SHELL);
    return command === 'apt-get' && aptWorks;
  };
  return {
    env: { PATH: '/opt', ...env },
    isRoot,
    exists: (path) => files.includes(path),
    list: () => [],
    run,
    commands,
  };
}

test('the headless shell comes before a full browser, unless a window is wanted', () => {
  expect([findBrowser(false, machine([FULL, SHELL])), findBrowser(true, machine([FULL, SHELL]))]).toEqual([
    SHELL,
    FULL,
  ]);
});

test('SEAMLINE_BROWSER comes first, and must exist', () => {
  expect(findBrowser(false, machine([FULL, SHELL], { env: { SEAMLINE_BROWSER: 'chromium' } }))).toBe(FULL);
  expect(() => findBrowser(false, machine([SHELL], { env: { SEAMLINE_BROWSER: 'nope' } }))).toThrow(
    'SEAMLINE_BROWSER names nope',
  );
});

test('root on Debian installs the package', () => {
  const debian = machine(['/etc/debian_version'], { isRoot: true });
  expect([ensureBrowser(false, debian), debian.commands]).toEqual([SHELL, ['apt-get update', 'apt-get install']]);
});

test("anyone else gets Playwright's own, or is told what to run", () => {
  const debian = machine(['/etc/debian_version']);
  expect(() => ensureBrowser(false, debian)).toThrow('Run: sudo apt-get install chromium-headless-shell');
  expect(debian.commands).toEqual(['playwright install']);
});
