import { EventEmitter, once } from 'node:events';
import { watch } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { reportFailure } from './failure.ts';
import { beginOutput } from './output.ts';

/** An editor touches a file several times in one save. */
const QUIET_MS = 50;

/** Does `work` now, and again after each save of a YAML file beside one of `files`, or of one of them, until Ctrl-C. Returns its last exit code. */
export async function watching(files: readonly string[], work: () => Promise<number>): Promise<number> {
  const events = new EventEmitter();
  let [due, stopped] = [true, false];
  let quiet: NodeJS.Timeout | undefined;
  function onSave(_: string, name: string | null): void {
    if (!/\.ya?ml$/i.test(name ?? '') && !files.some((file) => basename(file) === name)) return;
    clearTimeout(quiet);
    quiet = setTimeout(() => {
      due = true;
      events.emit('wake');
    }, QUIET_MS);
  }
  // Folders and not files, because many editors save by replacing the file.
  const watchers = [...new Set(files.map((file) => dirname(resolve(file))))].map((folder) => watch(folder, onSave));
  process.once('SIGINT', () => {
    stopped = true;
    events.emit('wake');
  });

  let code = 0;
  while (!stopped) {
    due = false;
    beginOutput();
    code = await work().catch(reportFailure);
    if (!due && !stopped) {
      console.error('\nWaiting for changes. Ctrl-C stops.');
      await once(events, 'wake');
    }
  }
  for (const watcher of watchers) watcher.close();
  return code;
}
