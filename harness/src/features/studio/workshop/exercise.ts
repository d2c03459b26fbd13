import type { Catalogue } from '../../../core/check/catalogue.ts';
import { UsageError } from '../../../core/errors.ts';
import { unknownWord } from '../../../core/spelling.ts';
import { isExpected, lastStep, type RunReport } from '../../../report/model/report.ts';
import type { Scenario } from '../../../run/scenario/load.ts';
import type { StudioState } from '../state.ts';
import { withLine, writtenScenario } from '../written.ts';
import { attempt } from './attempt.ts';
import { GOALS, type Goal } from './goals.ts';
import { type Marked, marked } from './marked.ts';
import { CHECK_LESSON, SPECIMEN_SCENARIO } from './own-check.ts';

const MOST_AT_ONCE = 8;

/** What **Play** shows in the studio: the learner's scenario, or the traffic that their check is to judge. */
export function lessonScenario(lesson: string, text: string, catalogue: Catalogue): Scenario {
  return writtenScenario(lesson === CHECK_LESSON ? SPECIMEN_SCENARIO : text, catalogue);
}

function whyFailed(run: RunReport): string | undefined {
  if (run.ok) return undefined;
  const step = lastStep(run);
  const finding = run.findings.find((one) => !isExpected(run, one));
  const found =
    finding &&
    `The check ${finding.check} fails with the ${finding.culprit} as culprit, which "findings" does not state. ${finding.message}`;
  return found ?? (step && withLine(`${step.source}: ${step.message}`)) ?? run.problems[0];
}

async function mark({ options }: StudioState, goals: readonly Goal[], scenario: Scenario): Promise<Marked> {
  const sound = await attempt(options, scenario);
  const met = goals.map(({ on, isMet }) => (on ? null : isMet(sound)));
  // Until the scenario does its job with sound parties, its failing with others says nothing.
  if (met.includes(false)) return marked(met, whyFailed(sound.run));
  const misses = await Promise.all(
    goals.map(async ({ on, isMet }) => {
      for (const specimen of on?.specimens ?? [])
        if (!isMet(await attempt(options, scenario, specimen))) return `When ${specimen.when}, ${on?.otherwise}.`;
      return undefined;
    }),
  );
  return marked(
    misses.map((miss) => !miss),
    misses.find(Boolean),
  );
}

/** Holds a learner's scenario against the lesson's goals. Nothing that the studio shows is changed. */
export async function verifyExercise(state: StudioState, lesson: string, text: string): Promise<Marked> {
  const goals = GOALS.get(lesson);
  if (!goals) throw new UsageError(unknownWord('lesson', lesson, [...GOALS.keys()]));
  const scenario = writtenScenario(text, state.catalogue);
  if (state.verifying >= MOST_AT_ONCE)
    throw new UsageError(`${MOST_AT_ONCE} of your answers are being verified. Try again when one is done.`);
  state.verifying += 1;
  return mark(state, goals, scenario).finally(() => {
    state.verifying -= 1;
  });
}
