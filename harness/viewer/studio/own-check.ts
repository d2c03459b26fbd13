import type { SampleCalls, Verdicts } from '../../src/features/studio/workshop/own-check.ts';

const PATIENCE_MS = 10_000;

/** Runs a learner's check in their own browser, in a worker that can be ended and can reach nothing. */
export function runOwnCheck(source: string, traces: SampleCalls[]): Promise<Verdicts> {
  const worker = new Worker('/check-runner.js');
  return new Promise<Verdicts>((resolve, reject) => {
    const fail = (message: string): void => reject(new Error(message));
    worker.onmessage = ({ data }) => (typeof data === 'string' ? fail(data) : resolve(data));
    worker.onerror = () => fail('What runs your check could not be loaded. Is "seamline up" still running?');
    setTimeout(
      fail,
      PATIENCE_MS,
      `Your check did not end within ${PATIENCE_MS / 1000} seconds. Look for an endless loop.`,
    );
    worker.postMessage({ source, traces });
  }).finally(() => worker.terminate());
}
