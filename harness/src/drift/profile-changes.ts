import { at, type JsonObject, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { breaking, type Change, compareEntries, keyed, missingFrom, otherChanges } from './change.ts';
import type { Lock } from './lock.ts';

/** A registry's entries under their name and what tells them apart. The January releases have other shapes. */
function registryEntries(registry: unknown): JsonObject {
  if (Array.isArray(registry)) return keyed(registry, 'name', 'version');
  const entries = Object.entries(objectAt(registry)).flatMap(([name, value]) =>
    [value].flat().map((entry) => ({ ...objectAt(entry), name })),
  );
  return keyed(entries, 'name', 'transport', 'id', 'version');
}

function entryChanges(subject: string, before: unknown, after: unknown): Change[] {
  const scopes = (entry: unknown): string[] => Object.keys(objectAt(entry, 'config', 'scopes'));
  const instruments = (entry: unknown): JsonObject => keyed(listAt(entry, 'available_instruments'), 'type');
  return [
    ...missingFrom(scopes(after), scopes(before)).map((scope) => breaking(subject, `now needs a token for ${scope}`)),
    ...compareEntries(
      (type) => `${subject}, instrument ${type}`,
      instruments(before),
      instruments(after),
      (name, a, b) => otherChanges(name, a, b, [], ['constraints']),
    ),
    ...otherChanges(subject, before, after, ['available_instruments'], ['endpoint', 'extends', 'rest', 'mcp', 'a2a']),
  ];
}

const REGISTRIES = { services: 'service', capabilities: 'capability', payment_handlers: 'payment handler' };

function registryChanges(before: JsonObject, after: JsonObject, prefix = ''): Change[] {
  return Object.entries(REGISTRIES).flatMap(([member, noun]) =>
    compareEntries(
      (name) => `${prefix}${noun} ${name}`,
      registryEntries(at(before, 'ucp', member)),
      registryEntries(at(after, 'ucp', member)),
      entryChanges,
    ),
  );
}

/** What has changed for the platforms that `supported_versions` sends, or used to send, to another profile. */
export function olderProfileChanges(before: Lock, after: Lock): Change[] {
  const profileFor = ({ profile, olderProfiles }: Lock, release: string): JsonObject | undefined =>
    at(profile?.document, 'ucp', 'version') === release ? profile?.document : olderProfiles?.[release];
  return Object.keys({ ...before.olderProfiles, ...after.olderProfiles }).flatMap((release) => {
    const [had, has] = [profileFor(before, release), profileFor(after, release)];
    return had && has ? registryChanges(had, has, `release ${release}, `) : [];
  });
}

export function profileChanges(before: JsonObject, after: JsonObject): Change[] {
  const releases = ({ ucp }: JsonObject): JsonObject =>
    keyed([at(ucp, 'version'), ...Object.keys(objectAt(ucp, 'supported_versions'))]);
  // A platform on the earlier release is sent to that release's own profile, so the entries here are not its concern.
  const superseded = at(after, 'ucp', 'supported_versions', stringAt(before, 'ucp', 'version') ?? '') !== undefined;
  return [
    ...compareEntries((release) => `UCP release ${release}`, releases(before), releases(after)),
    ...registryChanges(before, after).map((change) => (superseded ? { ...change, breaking: false } : change)),
    ...otherChanges('profile', before.ucp, after.ucp, Object.keys(REGISTRIES)),
    ...otherChanges('profile', before, after, ['ucp'], ['payment']),
  ];
}
