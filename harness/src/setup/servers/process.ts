import { spawn } from 'node:child_process';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { WebServer } from '../../core/config/web-server.ts';
import { until } from '../../core/deadline.ts';
import { endTree, signalAll, tailOf, treeOf } from '../../core/processes.ts';
import { outputLines } from './output.ts';

/** How long output may still come once the command has ended. A process that it left behind can hold the pipes open. */
const DRAIN_MS = 200;

/**
 * No handler runs when this process is killed, as a test runner does with its workers. This shell then finds its input
 * closed, and ends the server's group.
 */
const GUARD = 'read _; kill -s TERM -- "-$0" && sleep 2 && kill -s KILL -- "-$0"';

export interface ServerProcess {
  /** Resolves to how the command ended, as in "exit code 1". */
  ended: Promise<string>;
  isRunning(): boolean;
  output(): string[];
  /** Ends the command and all that it has started. */
  stop(): Promise<void>;
}

export function launch({ command, cwd, env: own, gracefulShutdown }: WebServer): ServerProcess {
  // A group of its own keeps Ctrl-C from the server, which still has to take the cancellations of open checkouts.
  const detached = process.platform !== 'win32';
  const env = { BROWSER: 'none', ...process.env, ...own };
  // Some development servers end when their input does, so it stays open.
  const child = spawn(command, { shell: true, cwd, env, detached });
  const { pid } = child;
  const guard =
    detached && pid
      ? spawn('/bin/sh', ['-c', GUARD, `${pid}`], { detached, stdio: ['pipe', 'ignore', 'ignore'] })
      : undefined;
  const both = new PassThrough();
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').pipe(both, { end: false });
  const tail = tailOf(both);

  const isRunning = (): boolean => pid !== undefined && child.exitCode === null && child.signalCode === null;
  const closed = new Promise((resolve) => child.once('close', resolve));
  const ended = new Promise<string>((resolve) => {
    child.once('error', ({ message }) => resolve(message));
    child.once('exit', async (code, signal) => {
      await Promise.race([closed, sleep(DRAIN_MS)]);
      resolve(signal ?? `exit code ${code}`);
    });
  });
  function kill(): void {
    if (pid) endTree(pid, isRunning());
    guard?.kill('SIGKILL');
  }
  process.on('exit', kill);

  return {
    ended,
    isRunning,
    output: () => outputLines(tail(), env),
    async stop() {
      if (pid && detached) {
        const tree = treeOf(pid, isRunning());
        let isClosed = false;
        void closed.then(() => {
          isClosed = true;
        });
        signalAll(tree, gracefulShutdown.signal);
        // The pipes close when the last process that shares them has ended.
        await until(() => isClosed, gracefulShutdown.timeout || Number.POSITIVE_INFINITY);
        signalAll(tree, 'SIGKILL');
      }
      kill();
      process.off('exit', kill);
      await ended;
      for (const stream of child.stdio) stream?.destroy();
    },
  };
}
