import { a2aInputs } from '../probes/a2a-inputs.ts';
import { a2aMethods, a2aPages, a2aRace, a2aTasks } from '../probes/a2a-lifecycle.ts';
import { ucpInputs } from '../probes/business-inputs.ts';
import { ucpMoves } from '../probes/business-moves.ts';
import { ucpRace } from '../probes/business-races.ts';
import { ucpSplit, ucpUnavailable } from '../probes/business-stock.ts';
import { BASIC_KINDS } from '../steps/index.ts';
import type { StepKind } from '../steps/step.ts';

/** The generated probes build on the other steps. */
export const STEP_KINDS: readonly StepKind[] = [
  ...BASIC_KINDS,
  a2aInputs,
  a2aMethods,
  a2aTasks,
  a2aRace,
  a2aPages,
  ucpInputs,
  ucpMoves,
  ucpRace,
  ucpSplit,
  ucpUnavailable,
];
