import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { CheckResult } from '../../core/check/judge.ts';
import type { RunReport } from './report.ts';

/** A run with its large members compressed, to about a tenth. It can be posted to another thread. */
export interface PackedRun extends Omit<RunReport, 'exchanges' | 'detail'> {
  exchanges: Uint8Array;
  detail?: Uint8Array;
}

const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };

function compressed(value: unknown): Uint8Array {
  // A copy, because the result is a view of a larger buffer.
  return new Uint8Array(brotliCompressSync(JSON.stringify(value), QUICKLY));
}

export function pack(run: RunReport): PackedRun {
  return { ...run, exchanges: compressed(run.exchanges), detail: run.detail && compressed(run.detail) };
}

const sharedResults = new Map<string, CheckResult>();

/** Every run lists every check, and most say the same of it. */
function shared(result: CheckResult): CheckResult {
  if (result.reason !== undefined) return result;
  const key = `${result.id} ${result.status}`;
  const known = sharedResults.get(key) ?? result;
  sharedResults.set(key, known);
  return known;
}

/** Reads as the run that was packed. It inflates a large member each time that it is read, and keeps none. */
export function unpackOnDemand({ exchanges, detail, ...rest }: PackedRun): RunReport {
  const inflated = <Value>(bytes: Uint8Array): Value => JSON.parse(brotliDecompressSync(bytes).toString());
  return {
    ...rest,
    checks: rest.checks.map(shared),
    get exchanges() {
      return inflated<RunReport['exchanges']>(exchanges);
    },
    get detail() {
      return detail && inflated<RunReport['detail']>(detail);
    },
  };
}
