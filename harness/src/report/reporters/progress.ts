import type { Finding } from '../../core/check/judge.ts';
import type { RunReport } from '../model/report.ts';
import { printable } from '../text/terminal.ts';
import { keyOf } from '../verdict/causes.ts';

type Terminal = Pick<NodeJS.WriteStream, 'isTTY' | 'columns' | 'write'>;

export interface Progress {
  onRun(run: RunReport): void;
  clear(): void;
}

const MOST_FINDINGS = 5;

/**
 * Replaces the lines that were last shown, if the stream is a terminal. Wrapping is off meanwhile, and the cursor goes
 * back to their start, so that nothing that was printed before is ever erased.
 */
function show(stream: Terminal, lines: readonly string[]): void {
  if (!stream.isTTY) return;
  const text = lines.map((line) => printable(line).slice(0, (stream.columns || 80) - 1)).join('\n');
  const up = lines.length > 1 ? `\u001b[${lines.length - 1}A` : '';
  stream.write(`\r\u001b[J${text && `\u001b[?7l${text}\u001b[?7h\r${up}`}`);
}

/** Says what is being done until `work` ends, or shows something else. `work` may say more as it goes on. */
export async function withStatus<Result>(
  status: string,
  work: (say: (status: string) => void) => Promise<Result>,
  stream: Terminal = process.stderr,
): Promise<Result> {
  show(stream, [status]);
  return work((next) => show(stream, [next])).finally(() => show(stream, []));
}

/** Counts the runs as they finish, and shows the first of the findings that `findingsOf` gives for them. */
export function showProgress(
  total: number,
  stream: Terminal,
  findingsOf: (run: RunReport) => Finding[] = () => [],
): Progress {
  let done = 0;
  const found = new Map<string, string>();
  show(stream, [`0/${total}`]);
  return {
    onRun(run) {
      if (!stream.isTTY) return;
      for (const one of findingsOf(run))
        if (!found.has(keyOf(one)))
          found.set(keyOf(one), `${one.level === 'error' ? '✗' : '!'} ${one.check}: ${one.message}`);
      const more = found.size > MOST_FINDINGS ? [`and ${found.size - MOST_FINDINGS} more`] : [];
      show(stream, [`${++done}/${total} ${run.name}`, ...[...found.values()].slice(0, MOST_FINDINGS), ...more]);
    },
    clear: () => show(stream, []),
  };
}
