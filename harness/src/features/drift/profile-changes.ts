import { at, isObject, type JsonObject, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { parentsOf } from '@seamline/protocols/ucp/negotiate';
import {
  breaking,
  type Change,
  compareEntries,
  compatible,
  keyed,
  missingFrom,
  otherChanges,
  without,
} from './change.ts';
import type { Lock } from './lock.ts';
import { schemaChanges } from './schema-changes.ts';

const TRANSPORTS = ['rest', 'mcp', 'a2a', 'embedded'];

/** 2026-01-11 has one entry for a service, with a member for each transport. */
function byTransport(entry: JsonObject): JsonObject[] {
  const offered = TRANSPORTS.filter((transport) => isObject(entry[transport]));
  if (offered.length === 0) return [entry];
  return offered.map((transport) => ({ ...without(entry, ...TRANSPORTS), ...objectAt(entry, transport), transport }));
}

/** A registry's entries under their name and what tells them apart. 2026-01-11 has lists of named entries. */
function registryEntries(registry: unknown): JsonObject {
  const entries = Array.isArray(registry)
    ? registry.map((entry) => (isObject(entry) ? entry : { name: entry }))
    : Object.entries(objectAt(registry)).flatMap(([name, value]) =>
        [value].flat().map((entry) => ({ ...objectAt(entry), name })),
      );
  return keyed(entries.flatMap(byTransport), 'name', 'transport', 'id', 'version');
}

/** Since 2026-08-25 constraints are a part of JSON Schema. Before, they listed the `brands`. */
function constraintsOf(instrument: unknown): JsonObject {
  const { brands, ...rest } = objectAt(instrument, 'constraints');
  return brands ? { allOf: [rest, { properties: { brand: { enum: brands } } }] } : rest;
}

/** A handler that lists no instruments takes all that it knows. */
function instrumentChanges(subject: string, before: unknown, after: unknown): Change[] {
  const [had, has] = [listAt(before, 'available_instruments'), listAt(after, 'available_instruments')];
  if (had.length === 0)
    return has.length > 0 ? [breaking(subject, 'now takes only the instruments that it lists')] : [];
  if (at(after, 'available_instruments') === undefined)
    return [compatible(subject, 'no longer limits its instruments')];
  const byType = (all: unknown[]): Record<string, JsonObject> =>
    Object.fromEntries(
      Object.keys(keyed(all, 'type')).map((type) => [
        type,
        { anyOf: all.filter((one) => at(one, 'type') === type).map(constraintsOf) },
      ]),
    );
  return compareEntries(
    (type) => `${subject}, instrument ${type}`,
    byType(had),
    byType(has),
    (name, a, b) => schemaChanges(name, a, b, true),
  );
}

/** An extension is active while any one of its parents is. */
function parentChanges(subject: string, before: unknown, after: unknown): Change[] {
  const [had, has] = [parentsOf(before), parentsOf(after)];
  return [
    ...missingFrom(had, has).map((parent) => breaking(subject, `no longer extends ${parent}`)),
    ...missingFrom(has, had).map((parent) =>
      (had.length > 0 ? compatible : breaking)(subject, `now extends ${parent}`),
    ),
  ];
}

function entryChanges(subject: string, before: unknown, after: unknown): Change[] {
  const config = (entry: unknown): JsonObject => without(at(entry, 'config'), 'scopes');
  const policies = (entry: unknown): JsonObject => objectAt(entry, 'config', 'scopes');
  const [gated, gates] = [Object.keys(policies(before)), Object.keys(policies(after))];
  return [
    ...missingFrom(gates, gated).map((scope) => breaking(subject, `now needs a token for ${scope}`)),
    ...Object.entries(policies(before)).flatMap(([scope, policy]) =>
      gates.includes(scope)
        ? otherChanges(`${subject}, scope ${scope}`, { policy }, { policy: policies(after)[scope] }, {})
        : compatible(subject, `no longer needs a token for ${scope}`),
    ),
    ...instrumentChanges(subject, before, after),
    ...parentChanges(subject, before, after),
    ...otherChanges(
      subject,
      { ...objectAt(before), config: config(before) },
      { ...objectAt(after), config: config(after) },
      {
        compared: ['available_instruments', 'extends'],
        // UCP's own schemas are fixed by the version, wherever they are served. A vendor's can say anything.
        harmless: stringAt(before, 'name')?.startsWith('dev.ucp.') ? ['spec', 'schema'] : ['spec'],
      },
    ),
  ];
}

export function registryChanges(noun: string, before: unknown, after: unknown): Change[] {
  return compareEntries((name) => `${noun} ${name}`, registryEntries(before), registryEntries(after), entryChanges);
}

const REGISTRIES = {
  service: ['ucp', 'services'],
  capability: ['ucp', 'capabilities'],
  'payment handler': ['ucp', 'payment_handlers'],
  // Where 2026-01-11 has them.
  handler: ['payment', 'handlers'],
};
const REGISTRY_MEMBERS = ['services', 'capabilities', 'payment_handlers'];

/** What has changed for a platform that was given one profile and is now given the other. */
function contentChanges(before: JsonObject, after: JsonObject, prefix = ''): Change[] {
  const subject = `${prefix}profile`;
  // A profile without the `ucp` envelope has its members in both places.
  const compared = [...REGISTRY_MEMBERS, 'version', 'supported_versions', 'ucp', 'payment', 'keys', 'signing_keys'];
  return [
    ...Object.entries(REGISTRIES).flatMap(([noun, path]) =>
      registryChanges(prefix + noun, at(before, ...path), at(after, ...path)),
    ),
    ...otherChanges(subject, before.ucp, after.ucp, { compared, harmless: ['map_order'] }),
    ...otherChanges(subject, before.payment, after.payment, { compared: ['handlers'] }),
    ...otherChanges(subject, before, after, { compared, harmless: ['name'] }),
  ];
}

/** What has changed for the platforms that `supported_versions` sends, or used to send, to another profile. */
export function olderProfileChanges(before: Lock, after: Lock): Change[] {
  const profileFor = ({ profile, olderProfiles }: Lock, release: string): JsonObject | undefined =>
    at(profile?.document, 'ucp', 'version') === release ? profile?.document : olderProfiles?.[release];
  return Object.keys({ ...before.olderProfiles, ...after.olderProfiles }).flatMap((release) => {
    const [had, has] = [profileFor(before, release), profileFor(after, release)];
    if (!had || !has) return [];
    const prefix = `release ${release}, `;
    const version = (profile: JsonObject): JsonObject => ({ version: at(profile, 'ucp', 'version') });
    return [...otherChanges(`${prefix}profile`, version(had), version(has), {}), ...contentChanges(had, has, prefix)];
  });
}

export function profileChanges(before: JsonObject, after: JsonObject): Change[] {
  const releases = ({ ucp }: JsonObject): JsonObject =>
    keyed([stringAt(ucp, 'version') ?? [], Object.keys(objectAt(ucp, 'supported_versions'))].flat());
  // A platform on the earlier release is sent to that release's own profile, so the entries here are not its concern.
  const release = stringAt(before, 'ucp', 'version') ?? '';
  const superseded =
    at(after, 'ucp', 'version') !== release && at(after, 'ucp', 'supported_versions', release) !== undefined;
  return [
    ...compareEntries((one) => `UCP release ${one}`, releases(before), releases(after)),
    ...contentChanges(before, after).map((change) => (superseded ? { ...change, breaking: false } : change)),
  ];
}
