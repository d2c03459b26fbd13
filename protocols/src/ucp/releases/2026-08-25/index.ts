import { CAPABILITY } from '../../names.ts';
import { BASE_RELEASE, baseExtension } from '../2026-04-08.ts';
import type { Release } from '../release.ts';
import { CHANGES } from './changes.ts';
import { CONSENT, FULFILLMENT } from './extensions.ts';
import { NOVELTIES } from './novelties.ts';
import { AP2, readAnswer, readRequest, VERSION, writeAnswer, writeProfile, writeRequest } from './wire.ts';

const SITE = `https://ucp.dev/${VERSION}`;
const novelties = Object.entries(NOVELTIES);

export const AUGUST_25: Release = {
  ...BASE_RELEASE,
  version: VERSION,
  name: VERSION,
  changes: CHANGES,
  extensions: {
    ...BASE_RELEASE.extensions,
    [CAPABILITY.fulfillment]: [...baseExtension(CAPABILITY.fulfillment), ...FULFILLMENT],
    [CAPABILITY.consent]: CONSENT,
    [AP2]: baseExtension(CAPABILITY.ap2),
    ...Object.fromEntries(novelties.map(([name, { changes = [] }]) => [name, changes])),
  },
  entries: Object.fromEntries(novelties.flatMap(([name, { entry }]) => (entry ? [[name, entry]] : []))),
  renamed: { [CAPABILITY.ap2]: AP2 },
  novelties: Object.fromEntries(
    novelties.map(([name, { page, schema, extends: parents }]) => [
      name,
      [
        {
          version: VERSION,
          spec: `${SITE}/specification/${page}`,
          schema: `${SITE}/schemas/${schema}.json`,
          extends: parents,
        },
      ],
    ]),
  ),
  queries: Object.fromEntries(novelties.flatMap(([name, { query }]) => (query ? [[name, query]] : []))),
  keysMember: 'keys',
  strictSignatures: true,
  keepsDestination: true,
  keepsConsent: true,
  oneInstrument: true,
  writeProfile,
  writeRequest,
  readRequest,
  writeAnswer,
  readAnswer,
};
