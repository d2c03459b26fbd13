import { spawnSync } from 'node:child_process';
import type { Readable } from 'node:stream';
import { messageOf, SetupError } from './errors.ts';

const KEPT_CHARACTERS = 64 * 1024;

/** The end of what a stream has carried so far. It starts with a whole line: half a secret would escape redaction. */
export function tailOf(stream: Readable): () => string {
  let text = '';
  let cut = false;
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    cut ||= text.length + chunk.length > KEPT_CHARACTERS;
    text = (text + chunk).slice(-KEPT_CHARACTERS);
  });
  return () => (cut ? text.replace(/^.*/, '…') : text);
}

/** A descendant may lead a group of its own, as a browser does. */
function strayDescendantsOf(root: number): number[] {
  const table = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid='], { encoding: 'utf8' }).stdout ?? '';
  const rows = [...table.matchAll(/(\d+) +(\d+) +(\d+)/g)];
  const family = new Set([root]);
  for (const parent of family) for (const [, pid, ppid] of rows) if (Number(ppid) === parent) family.add(Number(pid));
  return rows.flatMap(([, pid, , group]) => (family.has(Number(pid)) && Number(group) !== root ? Number(pid) : []));
}

/** Only while the root runs is its id sure to be its own. Its group keeps that id for as long as it has members. */
export function treeOf(root: number, running: boolean): number[] {
  return [...(running ? strayDescendantsOf(root) : []), -root];
}

export function signalAll(pids: readonly number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has ended already.
    }
  }
}

export function cannotStart(file: string, error: unknown): SetupError {
  return new SetupError(
    `Cannot start ${file} (${messageOf(error)}). No shell reads the command: give its words one by one.`,
  );
}

export function endTree(root: number, running: boolean): void {
  if (process.platform !== 'win32') signalAll(treeOf(root, running), 'SIGKILL');
  else if (running) spawnSync('taskkill', ['/pid', String(root), '/t', '/f']);
}
