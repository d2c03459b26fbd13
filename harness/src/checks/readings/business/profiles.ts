import { objectAt } from '@seamline/protocols/json';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import { extended } from '../../../core/extended.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { businessProfiles, type Fetched, platformProfiles } from '../http/documents.ts';
import { statedRelease } from '../ucp/negotiation.ts';
import { parts } from './parts.ts';

export type Profile = Fetched & { release: string };

function dated(profile: Fetched): Profile {
  return { ...profile, release: statedRelease(profile.value) ?? UCP_VERSION };
}

export const profiles = view((trace: Trace): Profile[] => businessProfiles(trace).map(dated));

/** The business's and the platforms'. */
export const everyProfile = view((trace: Trace): Profile[] => [
  ...profiles(trace),
  ...platformProfiles(trace).map(dated),
]);

/** Whether the business is known to serve nothing later than the January releases. */
export const speaksJanuary = view(
  (trace: Trace): boolean =>
    profiles(trace).length > 0 && profiles(trace).every(({ release }) => release < UCP_VERSION),
);

export type Entry = Located & { name: string };

/** The entries of a registry in a profile or an answer, each with the name that it is listed under. */
export function entriesOf(document: Located, registry: 'services' | 'capabilities' | 'payment_handlers'): Entry[] {
  const place = inside(document, 'ucp', registry);
  return Object.keys(objectAt(place.value)).flatMap((name) =>
    parts(place, name).map((entry) => extended(entry, { name })),
  );
}

export function allEntriesOf(document: Located): Entry[] {
  return (['services', 'capabilities', 'payment_handlers'] as const).flatMap((registry) =>
    entriesOf(document, registry),
  );
}
