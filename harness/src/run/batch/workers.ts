import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { ensureBrowser } from '../../assistant/browser/find.ts';
import { noteRuntime } from '../../assistant/browser/pool.ts';
import { messageOf, SetupError } from '../../core/errors.ts';
import { packagePath } from '../../core/paths.ts';
import { unpackOnDemand } from '../../report/model/packed.ts';
import { namedSecrets } from '../../report/secrets/secret.ts';
import type { Plan } from '../play/run.ts';
import { type BatchSettings, MOST_CORES, type Runner, workersFor } from './run-all.ts';
import {
  type MainCalls,
  posted,
  postedPlan,
  received,
  type ThreadCalls,
  type WorkerOptions,
} from './worker-messages.ts';

/**
 * A thread has to load and warm up all the code again. The browser and V8's compiler keep about half of the cores busy
 * by themselves, so those take a long batch to pay off.
 */
export function threadsFor(runs: number, workers: number, cores: number): number {
  const onSpareCores = Math.min(cores / 2, runs / 25);
  const onAllCores = Math.min(cores, runs / 200);
  return Math.max(1, Math.floor(Math.min(workers, Math.max(onSpareCores, onAllCores))));
}

function startThread(options: WorkerOptions): Runner<Plan> & { close(): Promise<void> } {
  const worker = new Worker(packagePath('harness/dist/thread.js'), { workerData: options, stdout: true });
  // Only a team's check prints there.
  worker.stdout.on('data', (chunk) => process.stderr.write(chunk));
  let started = false;
  let onReady = (): void => undefined;
  const ready = new Promise<void>((resolve) => {
    onReady = resolve;
  });
  const calls: MainCalls = { ready: () => onReady(), executable: () => posted(ensureBrowser) };
  const thread = createBirpc<ThreadCalls, MainCalls>(calls, {
    post: (message) => worker.postMessage(message),
    on: (listener) => worker.on('message', listener),
    timeout: -1,
  });
  let loss: SetupError | undefined;
  worker.on('error', (error) => {
    loss = new SetupError(`A thread has died: ${messageOf(error)}`);
    thread.$close(loss);
    onReady();
  });
  return {
    ready,
    async run(plan, environment) {
      if (loss) throw loss;
      started = true;
      const result = received(await thread.run(postedPlan(plan)));
      environment.browser ??= result.environment.browser;
      noteRuntime(environment, result.environment.webmcp);
      return unpackOnDemand(result.run);
    },
    async close() {
      if (started && !loss) await thread.close();
      await worker.terminate();
    },
  };
}

/**
 * Gives `work` the further threads that so many runs are worth. Runs on another's parties share what they learn of its
 * hosts and mostly wait, so they stay on one thread.
 */
export async function withWorkerPool<Result>(
  runs: number,
  given: BatchSettings,
  work: (settings: BatchSettings) => Promise<Result>,
  cores = given.workers ? availableParallelism() : Math.min(availableParallelism(), MOST_CORES),
): Promise<Result> {
  const { target, headed, detailed, failOn, timeoutMs, transport, freshContexts, browserServer, webmcp } = given;
  const count = target || headed ? 1 : threadsFor(runs, workersFor(given), cores);
  const settings = { failOn, timeoutMs, transport, detailed, unseen: !detailed, freshContexts, browserServer, webmcp };
  const threads = Array.from({ length: count - 1 }, () =>
    startThread({
      settings: { ...settings, flags: given.flags, merchant: given.merchant },
      secrets: namedSecrets(),
      config: given.catalogue.extends?.config,
    }),
  );
  try {
    return await work({ ...given, threads });
  } finally {
    await Promise.all(threads.map((thread) => thread.close()));
  }
}
