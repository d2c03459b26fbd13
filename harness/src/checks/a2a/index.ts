import { readCall } from '@seamline/protocols/a2a/calls';
import { CARD_PATH } from '@seamline/protocols/a2a/names';
import type { HttpRequest } from '@seamline/protocols/http';
import { at, parseJson, stringAt } from '@seamline/protocols/json';
import { requestIn } from '@seamline/protocols/ucp/a2a-binding';
import type { Protocol, Recognised } from '../../core/check/catalogue.ts';
import type { Check } from '../../core/check/check.ts';
import type { Party } from '../../core/parties.ts';
import { statementsOver } from '../readings/ucp/statements.ts';
import { credentialsEnforced, extendedCardProtected, taskIsolated } from './access.ts';
import { bindingsEquivalent, tenantSent } from './bindings.ts';
import { declaredWorks, undeclaredRefused } from './capabilities.ts';
import { bindingNamed, cardCacheable, interfaceSecure, interfaceServed, schemesDefined } from './card.ts';
import { cardSignature, cardSignatureTyped, cardSigned, failedCardUnused } from './card-signature.ts';
import { extensionConfirmed, extensionHeader, requiredExtension, unknownExtension } from './extensions.ts';
import { listComplete, listCounted, listFiltered, listOrdered, listPaged } from './lists.ts';
import {
  configsKept,
  deleteRepeatable,
  pushAcknowledged,
  pushAuthenticated,
  pushDelivered,
  pushStops,
} from './push.ts';
import {
  contextMismatchRefused,
  endedTaskRefuses,
  malformedRefused,
  mediaTypeRefused,
  paramsValidated,
  unknownTaskNotFound,
  unusualInputHandled,
} from './requests-refused.ts';
import { cardSchema, memberNames, requestSchema, responseSchema } from './schemas.ts';
import { a2aAttempts, soundRequestServed } from './served.ts';
import { badTokenRefused, signInAskedFor } from './sign-in.ts';
import { statedRefusalHolds } from './stated.ts';
import {
  cancelTakesEffect,
  inputKept,
  refusalChangesNothing,
  repeatActsOnce,
  roleNotTaken,
  streamMatchesTask,
} from './stored.ts';
import { streamCloses, streamOfOneTask, streamOpens, streamOrdered, subscribersAgree } from './streams.ts';
import { authExplained, contextKept, endIsFinal, historyLength, sendWaits, taskFound, taskIds } from './tasks.ts';
import { absentVersion, patchIgnored, versionRefused, versionSent } from './versions.ts';
import { contentType, errorDetails, errorStatus, idEchoed, timestamps } from './wire.ts';

const CHECKS: readonly Check[] = [
  ...[cardSignature, cardSigned, cardSignatureTyped, failedCardUnused],
  ...[cardSchema, bindingNamed, cardCacheable, schemesDefined, interfaceSecure, interfaceServed],
  ...[requestSchema, responseSchema, memberNames, idEchoed, contentType, timestamps, tenantSent],
  ...[versionSent, versionRefused, absentVersion, patchIgnored],
  ...[extensionHeader, extensionConfirmed, requiredExtension, unknownExtension],
  ...[undeclaredRefused, declaredWorks, credentialsEnforced, extendedCardProtected, taskIsolated],
  ...[
    malformedRefused,
    paramsValidated,
    unusualInputHandled,
    mediaTypeRefused,
    unknownTaskNotFound,
    contextMismatchRefused,
    endedTaskRefuses,
  ],
  ...[badTokenRefused, signInAskedFor, statedRefusalHolds],
  ...[errorDetails, errorStatus],
  ...[sendWaits, contextKept, taskIds, endIsFinal, historyLength, authExplained],
  ...[inputKept, cancelTakesEffect, roleNotTaken, refusalChangesNothing, repeatActsOnce, streamMatchesTask],
  ...[listPaged, listComplete, listCounted, listOrdered, listFiltered],
  ...[streamOpens, streamCloses, streamOfOneTask, streamOrdered, subscribersAgree],
  ...[configsKept, deleteRepeatable, pushDelivered, pushAuthenticated, pushStops, pushAcknowledged],
  ...[bindingsEquivalent, taskFound, soundRequestServed],
];

function recognise(request: HttpRequest, to: Party): Recognised | undefined {
  if (request.method === 'GET' && new URL(request.url).pathname.endsWith(CARD_PATH)) return { operation: 'card' };
  if (to !== 'agent') return undefined;
  const call = readCall(request);
  const operation =
    requestIn(at(call?.params, 'message'))?.operation ?? call?.method ?? stringAt(parseJson(request.body), 'method');
  return operation ? { operation } : undefined;
}

export const A2A: Protocol = {
  id: 'a2a',
  title: 'A2A',
  recogniser: () => recognise,
  reader: { statements: statementsOver('a2a') },
  attempts: a2aAttempts,
  checks: CHECKS,
};
