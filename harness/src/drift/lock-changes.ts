import { at, type JsonObject, listAt, objectAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { breaking, type Change, compareEntries, compatible, missingFrom } from './change.ts';
import type { Lock, LockedTool } from './lock.ts';
import { schemaChanges } from './schema-changes.ts';

/** A list as a map, so that its order does not count. */
function keyed(entries: readonly unknown[], ...members: string[]): JsonObject {
  const keyOf = (entry: unknown): string =>
    members.length > 0 ? members.flatMap((name) => stringAt(entry, name) ?? []).join(' ') : String(entry);
  return Object.fromEntries(entries.map((entry) => [keyOf(entry), entry]));
}

/** Any difference that no finer rule speaks of. `breaks` names the members on which callers depend. */
function otherChanges(
  subject: string,
  before: unknown,
  after: unknown,
  known: readonly string[],
  breaks: readonly string[] = [],
): Change[] {
  const names = new Set([...Object.keys(objectAt(before)), ...Object.keys(objectAt(after))]);
  return missingFrom([...names], known).flatMap((name) => {
    const [had, has] = [sortedJson(at(before, name)) || 'nothing', sortedJson(at(after, name)) || 'nothing'];
    if (had === has) return [];
    const values = had.length + has.length < 200 ? ` from ${had} to ${has}` : '';
    return (breaks.includes(name) ? breaking : compatible)(subject, `changed its ${name}${values}`);
  });
}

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
function olderProfileChanges(before: Lock, after: Lock): Change[] {
  const profileFor = ({ profile, olderProfiles }: Lock, release: string): JsonObject | undefined =>
    at(profile?.document, 'ucp', 'version') === release ? profile?.document : olderProfiles?.[release];
  return Object.keys({ ...before.olderProfiles, ...after.olderProfiles }).flatMap((release) => {
    const [had, has] = [profileFor(before, release), profileFor(after, release)];
    return had && has ? registryChanges(had, has, `release ${release}, `) : [];
  });
}

function profileChanges(before: JsonObject, after: JsonObject): Change[] {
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

const CARD_LISTS: Record<string, { noun: string; path: string[]; key: string[]; breaks?: string[] }> = {
  supportedInterfaces: {
    noun: 'interface',
    path: ['supportedInterfaces'],
    key: ['protocolBinding', 'protocolVersion'],
    breaks: ['url', 'tenant'],
  },
  skills: { noun: 'skill', path: ['skills'], key: ['id'], breaks: ['securityRequirements'] },
  defaultInputModes: { noun: 'input mode', path: ['defaultInputModes'], key: [] },
  defaultOutputModes: { noun: 'output mode', path: ['defaultOutputModes'], key: [] },
  capabilities: { noun: 'extension', path: ['capabilities', 'extensions'], key: ['uri'] },
};

function cardChanges(before: JsonObject, after: JsonObject): Change[] {
  const extensions = (card: JsonObject): unknown[] => listAt(card, 'capabilities', 'extensions');
  const required = (card: JsonObject): string[] =>
    Object.keys(
      keyed(
        extensions(card).filter((one) => at(one, 'required') === true),
        'uri',
      ),
    );
  const bound = (card: JsonObject): JsonObject =>
    Object.assign({}, ...extensions(card).map((one) => objectAt(one, 'params', 'capabilities')));
  const flags = (card: JsonObject): JsonObject =>
    Object.fromEntries(Object.entries(objectAt(card, 'capabilities')).filter(([, on]) => on === true));
  // The entries are alternatives, and none at all lets anyone in.
  const ways = (card: JsonObject): string[] => {
    const listed = listAt(card.securityRequirements ?? card.security).map((one) =>
      sortedJson(at(one, 'schemes') ?? one),
    );
    return listed.length > 0 ? listed : ['{}'];
  };
  const shut = ways(after).includes('{}') ? [] : missingFrom(ways(before), ways(after));
  const known = [...Object.keys(CARD_LISTS), 'securitySchemes', 'securityRequirements', 'security'];
  return [
    ...Object.values(CARD_LISTS).flatMap(({ noun, path, key, breaks }) =>
      compareEntries(
        (name) => `agent ${noun} ${name}`,
        keyed(listAt(before, ...path), ...key),
        keyed(listAt(after, ...path), ...key),
        (name, a, b) => otherChanges(name, a, b, [], breaks),
      ),
    ),
    ...compareEntries(
      (name) => `agent capability ${name}`,
      { ...flags(before), ...bound(before) },
      { ...flags(after), ...bound(after) },
    ),
    ...missingFrom(required(after), required(before)).map((uri) =>
      breaking(`agent extension ${uri}`, 'is now required'),
    ),
    ...compareEntries(
      (name) => `agent security scheme ${name}`,
      objectAt(before, 'securitySchemes'),
      objectAt(after, 'securitySchemes'),
      (name, a, b) => {
        const essence = (scheme: unknown): string =>
          sortedJson(scheme)
            .replace(/"description":"(?:[^"\\]|\\.)*",?/g, '')
            .replaceAll(',}', '}');
        return sortedJson(a) === sortedJson(b)
          ? []
          : [(essence(a) === essence(b) ? compatible : breaking)(name, 'was changed')];
      },
    ),
    ...shut.map((way) =>
      breaking('agent', way === '{}' ? 'now needs authentication' : `no longer accepts the credentials ${way}`),
    ),
    ...missingFrom(ways(after), ways(before))
      .filter(() => !ways(before).includes('{}'))
      .map((way) =>
        compatible('agent', way === '{}' ? 'no longer needs authentication' : `now accepts the credentials ${way}`),
      ),
    ...otherChanges('agent', before, after, known, ['url', 'protocolVersion', 'preferredTransport']),
  ];
}

/** Keys are looked up when they are needed, so rotation breaks nobody while one known key stays. */
function keyChanges(owner: string, before: readonly string[], after: readonly string[]): Change[] {
  const kept = before.some((kid) => after.includes(kid));
  return [
    ...missingFrom(before, after).map((kid) =>
      (kept ? compatible : breaking)(
        `${owner} key ${kid}`,
        kept ? 'was retired' : 'is gone, and no locked key remains',
      ),
    ),
    ...missingFrom(after, before).map((kid) => compatible(`${owner} key ${kid}`, 'was added')),
  ];
}

function toolChanges(subject: string, before: LockedTool, after: LockedTool, unseen: readonly string[]): Change[] {
  const hints = (from: LockedTool, against: LockedTool): string[] =>
    missingFrom(from.hints, [...against.hints, ...unseen]);
  return [
    ...hints(before, after).map((hint) => breaking(subject, `lost its ${hint} hint`)),
    ...hints(after, before).map((hint) => compatible(subject, `gained the ${hint} hint`)),
    ...otherChanges(subject, before, after, ['hints', 'inputSchema']),
    ...schemaChanges(
      `${subject}, input`,
      before.inputSchema ?? { type: 'object' },
      after.inputSchema ?? { type: 'object' },
    ),
  ];
}

/** Every difference between two locks, the breaking ones first. */
export function lockChanges(before: Lock, after: Lock): Change[] {
  const parts = ({ profile, card }: Lock): Record<string, NonNullable<Lock['card']>> => ({
    ...(profile && { profile }),
    ...(card && { card }),
  });
  const unseen = [before.webmcp, after.webmcp].includes('polyfill') ? ['consequential'] : [];
  const changes = [
    ...compareEntries(String, parts(before), parts(after), (part, a, b) => [
      ...(part === 'card' ? cardChanges : profileChanges)(a.document, b.document),
      ...keyChanges(part, a.keyIds, b.keyIds),
    ]),
    ...olderProfileChanges(before, after),
    ...[...new Set(Object.keys({ ...before.tools, ...after.tools }))].flatMap((route) =>
      compareEntries(
        (name) => `tool ${name} on ${route}`,
        before.tools?.[route] ?? {},
        after.tools?.[route] ?? {},
        (name, a, b) => toolChanges(name, a, b, unseen),
      ),
    ),
  ];
  return changes.toSorted((a, b) => Number(b.breaking) - Number(a.breaking));
}
