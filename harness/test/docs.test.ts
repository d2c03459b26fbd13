import { spawn, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked } from 'marked';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packagePath } from '../src/core/paths.ts';
import { CLI, folderWith, seamline } from './cli.ts';

const pagesIn = (folder) =>
  readdirSync(packagePath(folder), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));

function tokensOf(path, type) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(path, 'utf8')), (token) => void found.push(token));
  return found.filter((token) => type.test(token.type));
}

// The pages name the ports 3000 to 4999. A developer may be using those, so the test takes others, below the ephemeral ones.
const OFFSET = 10_000 + Math.floor(Math.random() * 15_000);
const moved = (text) =>
  text.replace(/(?<=(?:localhost:|127\.0\.0\.1:|--port ))[34]\d{3}\b|\b[34]\d{3}(?==http)/g, (port) => +port + OFFSET);

/** Takes out what differs from one run to the next. */
const steady = (text) =>
  text
    .replace(/--seed \d+/g, '--seed N')
    .replace(/\b\d+(\.\d+)? m?s\)/g, 'T)')
    .replace(/ +/g, ' ')
    .trim();

/** `…` stands for any lines if it has a line to itself, and else for any part of its line. */
function patternOf(shown) {
  const literal = (part) => part.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  const lines = steady(shown).split('\n');
  const parts = lines.map((line) =>
    line.trim() === '…' ? '(?:.*\n)*' : `${line.split('…').map(literal).join('.*')}\n`,
  );
  return new RegExp(`^${parts.join('')}$`);
}

const expectOutput = (printed, shown, command) => expect(`${steady(printed)}\n`, command).toMatch(patternOf(shown));

/** A command that ends in `&` runs until `kill %1`, or else until the page ends. */
async function startJob(words, shown, cwd) {
  const job = spawn(process.execPath, words[0] === 'node' ? words.slice(1) : [CLI, ...words.slice(2)], { cwd });
  const ended = new Promise((resolve) => job.on('close', resolve));
  const stop = () => job.kill() && ended;
  onTestFinished(stop);
  let printed = '';
  for (const stream of [job.stdout, job.stderr]) stream.on('data', (chunk) => (printed += chunk));
  await vi.waitFor(() => expectOutput(printed, shown, words.join(' ')), 20_000);
  return stop;
}

/** A reader's terminal. Seamline's commands run in this process. */
function terminalIn(cwd) {
  const jobs = [];
  let last = { code: 0 };
  async function run(command) {
    if (command === 'echo $?') return { stdout: String(last.code) };
    if (command === 'kill %1')
      return jobs
        .shift()()
        .then(() => ({}));
    if (command.startsWith('npx seamline ')) return seamline(command.split(' ').slice(2), cwd);
    const { status, stdout, stderr } = spawnSync(command, { cwd, shell: true, encoding: 'utf8' });
    return { code: status, stdout, stderr };
  }
  return async (command, shown) => {
    if (command.endsWith(' &')) return jobs.push(await startJob(command.split(' ').slice(0, -1), shown, cwd));
    last = await run(command);
    expectOutput(`${last.stderr ?? ''}${last.stdout ?? ''}`, shown, command);
  };
}

/** A block whose first line is a comment with a file's name is that file, or in a diff a change to it. */
function writeBlock(folder, { lang, text }) {
  const [, name, body] = /^(?:#|\/\/) ([\w./-]+\.\w+)\n(.*)$/s.exec(moved(text)) ?? [];
  if (!name) return;
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  if (lang !== 'diff') return writeFileSync(path, `${moved(text)}\n`);
  const [before, after] = [/^\+.*\n|^./gm, /^-.*\n|^./gm].map((other) => `${body}\n`.replace(other, ''));
  const held = readFileSync(path, 'utf8');
  expect(held).toContain(before);
  writeFileSync(path, held.split(before).join(after));
}

/** Where a page's reader has the example shop: in a clone, not yet, or as the tutorial has copied it. */
const SHOP_AT = { 'README.md': 'examples/shop', 'docs/tutorial.md': null };

test.each(['README.md', 'docs/tutorial.md', 'docs/troubleshooting.md', ...pagesIn('docs/guides')])(
  'the commands of %s print what it shows',
  async (page) => {
    const folder = folderWith();
    mkdirSync(join(folder, 'node_modules'));
    symlinkSync(packagePath('.'), join(folder, 'node_modules/seamline'), 'junction');
    const { [page]: shopAt = '.' } = SHOP_AT;
    if (shopAt) cpSync(packagePath('examples/shop'), join(folder, shopAt), { recursive: true });
    vi.stubEnv('PORT', moved('localhost:3000').split(':')[1]);

    const type = terminalIn(folder);
    const blocks = tokensOf(packagePath(page), /^code$/);
    expect(blocks.map(({ lang }) => lang)).toContain('console');
    for (const block of blocks) {
      if (block.lang !== 'console') writeBlock(folder, block);
      else
        for (const part of moved(block.text).split(/^\$ /m).slice(1)) {
          const [command, ...shown] = part.split('\n');
          await type(command, shown.join('\n'));
        }
    }
  },
  120_000,
);

test('every link and anchor resolves', () => {
  const anchorsOf = (path) =>
    tokensOf(path, /^heading$/).map(({ text }) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const anchors = new Map();
  function resolves(page, href) {
    const [file, anchor] = href.split('#');
    const path = packagePath(file ? join(dirname(page), file) : page);
    if (!anchor || !existsSync(path)) return existsSync(path);
    if (!anchors.has(path)) anchors.set(path, anchorsOf(path));
    return anchors.get(path).includes(anchor);
  }
  const pages = ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...pagesIn('docs'), ...pagesIn('workshop')];
  const broken = pages.flatMap((page) =>
    tokensOf(packagePath(page), /^(link|image)$/)
      .filter(({ href }) => !/^(https?|mailto):/.test(href) && !resolves(page, href))
      .map(({ href }) => `${page}: ${href}`),
  );
  expect(broken).toEqual([]);
});
