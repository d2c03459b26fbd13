import { a2aInputs } from '../probes/a2a-inputs.ts';
import { a2aMethods, a2aPages, a2aRace, a2aTasks } from '../probes/a2a-lifecycle.ts';
import { BASIC_KINDS } from '../steps/index.ts';
import type { StepKind } from '../steps/step.ts';

/** The generated probes build on the other steps. */
export const STEP_KINDS: readonly StepKind[] = [...BASIC_KINDS, a2aInputs, a2aMethods, a2aTasks, a2aRace, a2aPages];
