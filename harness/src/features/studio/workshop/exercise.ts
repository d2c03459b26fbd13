import { UsageError } from '../../../core/errors.ts';
import { unknownWord } from '../../../core/spelling.ts';
import { lastStep } from '../../../report/model/report.ts';
import type { Bench } from '../bench.ts';
import { runOf } from '../view.ts';
import { writtenScenario } from '../written.ts';
import { GOALS, type Goal } from './goals.ts';

export interface Marked {
  passed: boolean;
  /** Whether each of the lesson's goals is met. */
  goals: boolean[];
  /** What stood in the way, if that is known. */
  problem?: string;
}

export function marked<Evidence>(goals: readonly Goal<Evidence>[], evidence: Evidence): Marked {
  const met = goals.map(({ isMet }) => isMet(evidence));
  return { passed: met.every(Boolean), goals: met };
}

/** Plays a learner's scenario on a new testbed, with no fault but its own, and holds it against the lesson's goals. */
export async function verifyExercise(bench: Bench, lesson: string, text: string): Promise<Marked> {
  const goals = GOALS.get(lesson);
  if (!goals) throw new UsageError(unknownWord('lesson', lesson, [...GOALS.keys()]));
  const scenario = writtenScenario(text, bench.catalogue);
  await bench.restart(scenario, []);
  await bench.play();
  const run = runOf(bench.sitting);
  const step = lastStep(run);
  const problem = run.ok ? undefined : (run.problems[0] ?? (step && `${step.source}: ${step.message}`));
  return { ...marked(goals, { scenario, run, trace: bench.sitting.latest.trace }), problem };
}
