import type { SampleCalls, Verdicts } from '../../src/features/studio/workshop/own-check.ts';

const PATIENCE_MS = 10_000;

type Outcome = Verdicts | { error: string };

/** Runs a learner's check in their own browser, in a worker that can be ended and can reach nothing. */
export async function runOwnCheck(source: string, calls: SampleCalls): Promise<Outcome> {
  const worker = new Worker('/check-runner.js');
  const outcome = await new Promise<Outcome>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve({ error: message });
    setTimeout(resolve, PATIENCE_MS, { error: `Your check did not end within ${PATIENCE_MS / 1000} seconds.` });
    worker.postMessage({ source, calls });
  });
  worker.terminate();
  return outcome;
}
