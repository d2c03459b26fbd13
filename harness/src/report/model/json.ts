import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Report, RunReport } from './report.ts';

const OPENING = ',"runs":[';
const CLOSING = ']}';
const EXCHANGES_PER_PIECE = 200;

/** The `readline` of newer Node versions also ends a line at these two, which JSON leaves as they are. */
function oneLine(value: object): string {
  return JSON.stringify(value).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
}

/** A run up to the end of its last exchange. That of a recording would be a text as large as its file. */
function* runPieces({ exchanges, ...rest }: RunReport): Iterable<string> {
  yield `${oneLine(rest).slice(0, -1)},"exchanges":[`;
  for (let first = 0; first < exchanges.length; first += EXCHANGES_PER_PIECE)
    yield (first > 0 ? ',' : '') + oneLine(exchanges.slice(first, first + EXCHANGES_PER_PIECE)).slice(1, -1);
}

/** A line for each run, because a few thousand runs are more than one string can hold. */
export function* jsonReport({ runs, ...rest }: Report): Iterable<string> {
  yield `${oneLine(rest).slice(0, -1)}${OPENING}\n`;
  for (const [index, run] of runs.entries()) {
    yield* runPieces(run);
    yield `]}${index + 1 < runs.length ? ',' : ''}\n`;
  }
  yield `${CLOSING}\n`;
}

/**
 * Reads a file that `jsonReport` wrote as JSON texts: the report without its runs, and then each run. It yields nothing
 * for any other layout, and an empty text last if the file breaks off.
 */
export async function* reportPieces(path: string): AsyncIterable<string> {
  const input = createReadStream(path);
  let opened = false;
  try {
    for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      if (opened ? line === CLOSING : !line.endsWith(OPENING)) return;
      yield opened ? line.replace(/,$/, '') : line + CLOSING;
      opened = true;
    }
    yield '';
  } finally {
    input.destroy();
  }
}
