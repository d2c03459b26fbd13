import type { Check } from '../check.ts';
import { callAnswered, failureExplained, invalidInputRefused, outputBounded } from './behaviour.ts';
import { cancelChangesNothing, consequentialWaits, declineChangesNothing, overlapActsOnce } from './consent.ts';
import { failureHasNoEffect, readOnlyWritesNothing } from './consequences.ts';
import { noInstructions, noSecretReturned, untrustedContentMarked } from './content.ts';
import { descriptionInforms, nameUsable, oneContract } from './contracts.ts';
import { resultMatchesPage, secureContext, trialTokenValid, worksWithoutWebMcp } from './people.ts';
import { currentApi, formSound, inputTakenAsObject, membersRead, registrationAccepted } from './registration.ts';
import { toolsComeWithRoute, toolsLeaveWithRoute } from './routes.ts';
import { inputMatchesSchema, schemaValid } from './schemas.ts';
import { noSecretAsked, schemaUsable } from './usable-schema.ts';

export const WEBMCP_CHECKS: readonly Check[] = [
  ...[secureContext, currentApi, toolsLeaveWithRoute, registrationAccepted, toolsComeWithRoute, membersRead, formSound],
  ...[nameUsable, descriptionInforms, schemaValid, schemaUsable, oneContract, inputMatchesSchema],
  ...[inputTakenAsObject, invalidInputRefused, failureExplained, outputBounded, callAnswered],
  ...[readOnlyWritesNothing, consequentialWaits, declineChangesNothing, cancelChangesNothing, overlapActsOnce],
  ...[failureHasNoEffect, noInstructions, untrustedContentMarked, noSecretAsked, noSecretReturned],
  ...[worksWithoutWebMcp, resultMatchesPage, trialTokenValid],
];
