import type { Check } from '../check.ts';
import { credentialsEnforced, extendedCardProtected, taskIsolated } from './access.ts';
import { bindingsEquivalent, tenantSent } from './bindings.ts';
import { declaredWorks, undeclaredRefused } from './capabilities.ts';
import { cardCacheable, interfaceSecure, interfaceServed, schemesDefined } from './card.ts';
import { cardSignature, cardSignatureTyped, cardSigned, failedCardUnused } from './card-signature.ts';
import { extensionConfirmed, extensionHeader, requiredExtension, unknownExtension } from './extensions.ts';
import { listFiltered, listOrdered, listPaged } from './lists.ts';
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
} from './requests-refused.ts';
import { cardSchema, memberNames, requestSchema, responseSchema } from './schemas.ts';
import { soundRequestServed } from './served.ts';
import { streamCloses, streamOfOneTask, streamOpens, streamOrdered, subscribersAgree } from './streams.ts';
import { authExplained, contextKept, endIsFinal, historyLength, sendWaits, taskFound, taskIds } from './tasks.ts';
import { absentVersion, patchIgnored, versionRefused, versionSent } from './versions.ts';
import { contentType, errorDetails, errorStatus, idEchoed, timestamps } from './wire.ts';

export const A2A_CHECKS: readonly Check[] = [
  ...[cardSignature, cardSigned, cardSignatureTyped, failedCardUnused],
  ...[cardSchema, cardCacheable, schemesDefined, interfaceSecure, interfaceServed],
  ...[requestSchema, responseSchema, memberNames, idEchoed, contentType, timestamps, tenantSent],
  ...[versionSent, versionRefused, absentVersion, patchIgnored],
  ...[extensionHeader, extensionConfirmed, requiredExtension, unknownExtension],
  ...[undeclaredRefused, declaredWorks, soundRequestServed, credentialsEnforced, extendedCardProtected, taskIsolated],
  ...[
    malformedRefused,
    paramsValidated,
    mediaTypeRefused,
    unknownTaskNotFound,
    contextMismatchRefused,
    endedTaskRefuses,
  ],
  ...[errorDetails, errorStatus],
  ...[sendWaits, contextKept, taskIds, endIsFinal, historyLength, authExplained],
  ...[listPaged, listOrdered, listFiltered],
  ...[streamOpens, streamCloses, streamOfOneTask, streamOrdered, subscribersAgree],
  ...[configsKept, deleteRepeatable, pushDelivered, pushAuthenticated, pushStops, pushAcknowledged],
  ...[bindingsEquivalent, taskFound],
];
