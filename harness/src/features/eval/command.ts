import type { ChildProcessByStdio } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { SetupError } from '../../core/errors.ts';
import { cannotStart, endTree, tailOf } from '../../core/processes.ts';

/** How long output may still come once the process has ended. One that it left behind can hold the pipes open. */
const DRAIN_MS = 1000;

export interface CommandResult {
  /** What went wrong, as a sentence. Absent if the command ended in time with code 0. */
  failure?: string;
  stdout: string;
  stderr: string;
}

interface CommandOptions {
  env: Record<string, string | undefined>;
  timeLimitMs: number;
  signal?: AbortSignal;
}

/** Runs the user's assistant, without a shell, and ends whatever it has started. */
export async function runCommand(
  [file = '', ...args]: readonly string[],
  { env, timeLimitMs, signal }: CommandOptions,
): Promise<CommandResult> {
  const detached = process.platform !== 'win32';
  // On Windows npm and npx are batch files, which Node alone does not start. The types of cross-spawn ignore `stdio`.
  const child = spawn(file, args, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached,
  }) as ChildProcessByStdio<null, Readable, Readable>;
  await once(child, 'spawn').catch((error: unknown) => {
    throw cannotStart(file, error);
  });
  const [stdout, stderr] = [tailOf(child.stdout), tailOf(child.stderr)];
  const closed = new Promise((resolve) => child.once('close', resolve));
  const end = (): void => {
    if (child.pid) endTree(child.pid, child.exitCode === null && child.signalCode === null);
  };
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    end();
  }, timeLimitMs);
  signal?.addEventListener('abort', end);
  process.on('exit', end);
  if (signal?.aborted) end();

  const [code, killedBy] = await once(child, 'exit');
  clearTimeout(timer);
  signal?.removeEventListener('abort', end);
  process.off('exit', end);
  end();
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  child.stdout.destroy();
  child.stderr.destroy();
  if (signal?.aborted) throw new SetupError('Interrupted.');

  const crash = code === 0 ? undefined : `The assistant ended with ${killedBy ?? `exit code ${code}`}.`;
  const failure = late
    ? `The assistant was stopped after ${timeLimitMs / 1000} s. If it is only slow, raise --time-limit.`
    : crash;
  return { failure, stdout: stdout(), stderr: stderr() };
}
