import type { RunReport } from '../model/report.ts';
import { printable } from '../text/terminal.ts';

export interface Progress {
  onRun(run: RunReport): void;
  clear(): void;
}

/** One line that is rewritten as runs finish. It is silent unless the stream is a terminal. */
export function showProgress(total: number, stream: NodeJS.WriteStream): Progress {
  let done = 0;
  function write(text: string): void {
    if (stream.isTTY) stream.write(`\r\u001b[2K${text.slice(0, (stream.columns || 80) - 1)}`);
  }
  write(`0/${total}`);
  return {
    onRun: ({ name }) => write(`${++done}/${total} ${printable(name)}`),
    clear: () => write(''),
  };
}
