import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { SetupError } from '../../core/errors.ts';
import { writeStoredFile } from '../../core/files/stored-file.ts';
import type { RunReport } from '../../report/model/report.ts';
import { type Policy, underPolicy } from '../../report/verdict/policy.ts';
import { type BatchSettings, runAll, workersFor } from '../../run/batch/run-all.ts';
import { loadScenario, type Scenario } from '../../run/scenario/load.ts';
import { type Journey, journeys } from './journey.ts';
import { type Reason, reasonOf, reasonsFor } from './reason.ts';
import type { JourneyScope } from './scope.ts';
import { type Script, scenarioFrom, scriptOf, yamlOf } from './script.ts';
import { journeyAt, shrink } from './shrink.ts';
import { count, emptyTally, type Tally } from './tally.ts';

export interface Campaign {
  scope: JourneyScope;
  seed: number;
  runs: number;
  /** It stops once it has this many reasons to fail. */
  maxFailures: number;
  /** Switched on in every journey. */
  faults: readonly string[];
  policy: Policy;
  /** Where the scenarios are saved. */
  folder: string;
}

/** A scenario that was saved, with its run. */
export interface Saved {
  yaml: string;
  run: RunReport;
}

export interface Result {
  tally: Tally;
  /** The first journey to show each reason, or each warning. Failures are shrunk. */
  saved: Saved[];
  interruption?: string;
}

/** Journeys are judged in their order, a batch at a time, so the result does not depend on the number of workers. */
const LEAST_BATCH = 8;
/** A count, since a time limit would make the result depend on the machine. */
const MOST_SHRINKING_RUNS = 300;

function seedAt(seed: number, index: number): number {
  return createHash('sha256').update(`${seed} ${index}`).digest().readInt32BE();
}

/** `run` fails a scenario whose network fault hits nothing. */
function withoutIdleFaults(script: Script, { injections }: RunReport): Script {
  return { ...script, faults: script.faults?.filter((id) => injections.some(({ fault }) => fault === id)) };
}

export async function runCampaign(campaign: Campaign, settings: BatchSettings): Promise<Result> {
  const { scope, seed, runs, faults, policy } = campaign;
  const arbitrary = journeys(scope);
  const strict = policy.failOn?.includes('warning') ?? false;
  const reasonsIn = (run: RunReport): Reason[] => reasonsFor(run, scope.ours, strict);
  const shown = (run: RunReport | undefined, { id }: Reason): Reason | undefined =>
    run && reasonsIn(run).find((one) => one.id === id);

  /** A journey has no file, so no `run` command repeats it. */
  const requireServers = async (): Promise<void> =>
    settings.requireServers?.(`To play the same journeys, fuzz again with --seed ${seed}.`);

  async function play(scenarios: readonly Scenario[], how = settings): Promise<RunReport[]> {
    const plans = scenarios.map((scenario) => ({ scenario, faults: [], seed }));
    const batch = await runAll(plans, { ...how, requireServers });
    if (batch.interruption) throw new SetupError(batch.interruption);
    return batch.runs.map((run) => underPolicy(run, policy));
  }

  /** Nothing after the step at which the reason shows is needed. */
  async function smallest(index: number, script: Script, reason: Reason): Promise<Script> {
    const tried = new Map<string, Reason | undefined>([[JSON.stringify(script), reason]]);
    async function fails(journey: Journey): Promise<boolean> {
      const candidate = scriptOf(journey, scope, faults);
      const key = JSON.stringify(candidate);
      if (!tried.has(key) && tried.size <= MOST_SHRINKING_RUNS && !settings.signal?.aborted) {
        const [run] = await play(
          [scenarioFrom(candidate, `shrinking journey ${index + 1}`, settings.catalogue)],
          aside,
        );
        tried.set(key, shown(run, reason));
      }
      return tried.get(key) !== undefined;
    }
    const journey = await shrink(arbitrary, seedAt(seed, index), fails);
    const least = journey ? scriptOf(journey, scope, faults) : script;
    const step = tried.get(JSON.stringify(least))?.step ?? least.steps.length;
    return { ...least, steps: least.steps.slice(0, step + 1) };
  }

  /** What is reported is a run of the saved file, so that it says what `run` will. */
  async function save(index: number, script: Script, reason: Reason, first: RunReport): Promise<Saved> {
    const file = join(campaign.folder, `${reason.id}.yaml`);
    const description = `From journey ${index + 1} of "seamline fuzz --seed ${seed}".`;
    const yaml = yamlOf(script, { name: `A generated journey shows ${reason.id}`, description });
    writeStoredFile(file, yaml);
    const [run = first] = await play([loadScenario(file, settings.catalogue)], aside);
    if (reasonsIn(first).length === 0 || shown(run, reason)) return { yaml, run };
    const problems = ['The saved scenario did not fail in this way when it was run again.'];
    return { yaml, run: { ...first, ok: false, problems, rerun: run.rerun } };
  }

  const aside = { ...settings, signal: undefined, onRun: undefined };
  const result: Result = { tally: emptyTally(), saved: [] };
  const met = new Set<string>();
  const isNew = ({ id }: Reason): boolean => !met.has(id) && Boolean(met.add(id));
  const size = Math.max(LEAST_BATCH, 2 * workersFor(settings), 16 * (settings.threads?.length ?? 0));
  let failures = 0;
  try {
    for (let first = 0; first < runs; first += size) {
      const scripts = Array.from({ length: Math.min(size, runs - first) }, (_, at) => seedAt(seed, first + at))
        .flatMap((one) => journeyAt(arbitrary, one))
        .map((journey) => scriptOf(journey, scope, faults));
      const reports = await play(
        scripts.map((script, at) => scenarioFrom(script, `journey ${first + at + 1}`, settings.catalogue)),
      );
      for (const [at, script] of scripts.entries()) {
        const run = reports[at];
        if (!run) continue;
        const reasons = reasonsIn(run);
        count(result.tally, run, reasons.length > 0, faults);
        const warnings = reasons.length > 0 ? [] : run.findings.map(reasonOf).filter(isNew);
        if (warnings[0]) result.saved.push(await save(first + at, withoutIdleFaults(script, run), warnings[0], run));
        const reason = reasons.find(({ id }) => isNew({ id: `failing ${id}` }));
        if (!reason) continue;
        result.saved.push(await save(first + at, await smallest(first + at, script, reason), reason, run));
        if (++failures >= campaign.maxFailures) return result;
      }
    }
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    result.interruption = error.message;
  }
  return result;
}
