import type { Protocol } from '../../core/check/catalogue.ts';
import type { Check } from '../../core/check/check.ts';
import { pageAttempts } from './attempts.ts';
import { callAnswered, failureExplained, invalidInputRefused, outputBounded } from './behaviour.ts';
import { cancelChangesNothing, consequentialWaits, declineChangesNothing, overlapActsOnce } from './consent.ts';
import { failureHasNoEffect, readOnlyWritesNothing } from './consequences.ts';
import { noInstructions, noSecretReturned, untrustedContentMarked } from './content.ts';
import { descriptionInforms, nameUsable, oneContract } from './contracts.ts';
import { resultMatchesPage, secureContext, trialTokenValid, worksWithoutWebMcp } from './people.ts';
import { currentApi, formSound, inputTakenAsObject, membersRead, registrationAccepted } from './registration.ts';
import { failedRequestReported, writeShows } from './reported.ts';
import { toolsComeWithRoute, toolsLeaveWithRoute, toolsStayPut } from './routes.ts';
import { inputMatchesSchema, schemaValid } from './schemas.ts';
import { toolStatements } from './statements.ts';
import { noSecretAsked, schemaUsable } from './usable-schema.ts';

const CHECKS: readonly Check[] = [
  ...[secureContext, currentApi, toolsLeaveWithRoute, registrationAccepted, toolsComeWithRoute, membersRead, formSound],
  ...[nameUsable, descriptionInforms, schemaValid, schemaUsable, oneContract, inputMatchesSchema],
  ...[inputTakenAsObject, invalidInputRefused, failureExplained, outputBounded, callAnswered],
  ...[readOnlyWritesNothing, consequentialWaits, declineChangesNothing, cancelChangesNothing, overlapActsOnce],
  ...[failureHasNoEffect, noInstructions, untrustedContentMarked, noSecretAsked, noSecretReturned],
  ...[writeShows, failedRequestReported, toolsStayPut],
  ...[worksWithoutWebMcp, resultMatchesPage, trialTokenValid],
];

/** Its exchanges come from the browser, which labels them. */
export const WEBMCP: Protocol = {
  id: 'webmcp',
  title: 'WebMCP',
  reader: { statements: toolStatements },
  attempts: pageAttempts,
  checks: CHECKS,
};
