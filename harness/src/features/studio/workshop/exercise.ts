import { UsageError } from '../../../core/errors.ts';
import { unknownWord } from '../../../core/spelling.ts';
import { lastStep } from '../../../report/model/report.ts';
import type { StudioState } from '../state.ts';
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
export async function verifyExercise(state: StudioState, lesson: string, text: string): Promise<Marked> {
  const goals = GOALS.get(lesson);
  if (!goals) throw new UsageError(unknownWord('lesson', lesson, [...GOALS.keys()]));
  const scenario = writtenScenario(text, state.catalogue);
  await state.restart(scenario, []);
  await state.play();
  const run = runOf(state.session);
  const step = lastStep(run);
  const problem = run.ok ? undefined : (run.problems[0] ?? (step && `${step.source}: ${step.message}`));
  return { ...marked(goals, { scenario, run, trace: state.session.latest.trace }), problem };
}
