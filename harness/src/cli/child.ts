import { once } from 'node:events';
import spawn from 'cross-spawn';
import { cannotStart } from '../core/processes.ts';

/** Commander drops the `--`, so the words after it are counted in the arguments as given. */
export function splitAtDashes(words: readonly string[]): { names: string[]; command: string[] } {
  const dashes = process.argv.indexOf('--', 2);
  const command = dashes < 0 ? [] : process.argv.slice(dashes + 1);
  return { names: words.slice(0, words.length - command.length), command };
}

/**
 * Runs the user's command with our input and output, and gives what went wrong, if anything. Each signal that would end
 * us is passed to it once. `quiet` keeps standard output for a JSON report.
 */
export async function runInForeground(
  [file = '', ...args]: readonly string[],
  quiet?: boolean,
): Promise<string | undefined> {
  // In a terminal it has to stay in our group, to read the keyboard. Elsewhere a group lets a signal reach its children.
  const detached = !process.stdin.isTTY && process.platform !== 'win32';
  const child = spawn(file, args, { stdio: ['inherit', quiet ? 2 : 'inherit', 'inherit'], detached });
  let terminated = false;

  function send(signal: NodeJS.Signals): void {
    if (child.pid && child.exitCode === null && child.signalCode === null)
      process.kill(detached ? -child.pid : child.pid, signal);
  }
  function passOn(signal: NodeJS.Signals): void {
    // We turn our own SIGTERM into a SIGINT, and a terminal sends Ctrl-C to the whole group by itself.
    if (signal !== 'SIGINT' || (detached && !terminated)) send(signal);
    terminated = signal === 'SIGTERM';
  }
  const abandon = (): void => send('SIGTERM');
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  for (const signal of signals) process.prependListener(signal, passOn);
  process.on('exit', abandon);
  try {
    const [code, signal] = await once(child, 'exit');
    if (signal) return `The command ${file} was ended by ${signal}.`;
    return code === 0 ? undefined : `The command ${file} ended with exit code ${code}.`;
  } catch (error) {
    throw cannotStart(file, error);
  } finally {
    for (const signal of signals) process.off(signal, passOn);
    process.off('exit', abandon);
  }
}
