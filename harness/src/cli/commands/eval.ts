import { UsageError } from '../../core/errors.ts';
import { loadCases } from '../../features/eval/load.ts';
import { runCase } from '../../features/eval/run-case.ts';
import { evalReport } from '../../features/eval/table.ts';
import { readTools } from '../../features/eval/webmcp-evals.ts';
import { ratesByCase } from '../../report/model/rates.ts';
import { runEach, workersFor } from '../../run/batch/run-all.ts';
import { interruptible, seedOf } from '../batch.ts';
import { splitAtDashes } from '../child.ts';
import { conclude } from '../conclude.ts';
import type { RunningOptions } from '../options.ts';
import { weighed } from '../policy.ts';
import { discoverPage, type TargetOptions, withTarget } from '../target.ts';

interface EvalOptions extends RunningOptions, TargetOptions {
  repeat: number;
  timeLimit: number;
  tools?: string;
}

export default async function evaluate(words: string[], options: EvalOptions): Promise<number> {
  const { names, command } = splitAtDashes(words);
  if (!command[0]) throw new UsageError('Name your assistant after "--", as in: seamline eval -- node assistant.js');
  if (options.tools && options.page) throw new UsageError('Give --tools or --page, and not both.');
  const cases = loadCases(names, options.catalogue);
  const listed = options.tools === undefined ? undefined : readTools(options.tools);
  const first = seedOf(options);
  const trials = Array.from({ length: options.repeat }).flatMap((_, round) =>
    cases.map((one) => ({ case: one, seed: first + round })),
  );
  const own = { command, listed, detailed: options.reporter.includes('html'), timeLimitMs: options.timeLimit * 1000 };

  // The assistant has a process group of its own, which is ended on the way out.
  process.once('SIGHUP', () => process.exit(129));
  const batch = await withTarget(options, [], discoverPage(options.page), (_, settings) =>
    interruptible(trials.length, (watch) =>
      runEach(trials, { ...options, ...settings, ...watch, workers: workersFor(settings, 1) }, (trial, shared) =>
        runCase(trial, { ...shared, ...own }),
      ),
    ),
  );
  const outcome = weighed(batch, options);
  return conclude({ ...outcome, cases: ratesByCase(outcome.runs) }, options, evalReport);
}
