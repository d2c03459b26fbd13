import { agentInputs, agentMoves } from '../probes/a2a-checkout.ts';
import { a2aEnvelopes } from '../probes/a2a-envelopes.ts';
import { a2aInputs } from '../probes/a2a-inputs.ts';
import { a2aMethods, a2aPages, a2aRace, a2aTasks } from '../probes/a2a-lifecycle.ts';
import { a2aLimits } from '../probes/a2a-limits.ts';
import { ucpCredentials, ucpStranger } from '../probes/business-callers.ts';
import { ucpConstraints } from '../probes/business-constraints.ts';
import { ucpDetours } from '../probes/business-detours.ts';
import { ucpInputs } from '../probes/business-inputs.ts';
import { ucpKeys } from '../probes/business-keys.ts';
import { ucpLacks } from '../probes/business-lacks.ts';
import { ucpLocationCriteria } from '../probes/business-locations.ts';
import { ucpMembers } from '../probes/business-members.ts';
import { ucpMoves } from '../probes/business-moves.ts';
import { ucpPayments } from '../probes/business-payments.ts';
import { ucpRace } from '../probes/business-races.ts';
import { ucpExceed, ucpOversell, ucpSplit, ucpUnavailable } from '../probes/business-stock.ts';
import { ucpForbidden } from '../probes/forbidden-input.ts';
import { identityIntrospect } from '../probes/introspection.ts';
import { audit } from '../steps/audit.ts';
import { BASIC_KINDS } from '../steps/index.ts';
import type { StepKind } from '../steps/step.ts';

/** These open all that they work on, and leave nothing that a later step needs. */
export const SELF_CONTAINED: readonly StepKind[] = [
  agentInputs,
  agentMoves,
  ucpInputs,
  ucpMembers,
  ucpMoves,
  ucpConstraints,
  ucpRace,
  ucpSplit,
  ucpUnavailable,
  ucpExceed,
  ucpOversell,
  ucpLacks,
  ucpPayments,
  ucpDetours,
  ucpKeys,
];

/** The steps that generate their requests. They build on the other steps. */
export const GENERATING: readonly StepKind[] = [
  audit,
  a2aInputs,
  a2aEnvelopes,
  a2aLimits,
  ucpForbidden,
  identityIntrospect,
  a2aMethods,
  a2aTasks,
  a2aRace,
  a2aPages,
  ...SELF_CONTAINED,
  ucpLocationCriteria,
  ucpStranger,
  ucpCredentials,
];

export const STEP_KINDS: readonly StepKind[] = [...BASIC_KINDS, ...GENERATING];
