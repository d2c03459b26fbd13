import { declaredExtensions, declares, interfacesOf } from '@seamline/protocols/a2a/interfaces';
import { at, isObject, type JsonObject, listAt, objectAt } from '@seamline/protocols/json';
import { requirementChanges, requirementsOf, SECURITY_MEMBERS, schemeChanges } from './card-security.ts';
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
import { registryChanges } from './profile-changes.ts';

const INTERFACE_MEMBERS = [
  'supportedInterfaces',
  'additionalInterfaces',
  'url',
  'preferredTransport',
  'protocolVersion',
];
const MODES = [
  { noun: 'input mode', ofSkill: 'inputModes', ofCard: 'defaultInputModes' },
  { noun: 'output mode', ofSkill: 'outputModes', ofCard: 'defaultOutputModes' },
];

/** ProtoJSON may keep the field names of the proto file. The keys of maps are the agent's own. */
function camelCased(value: unknown, isMap = false): unknown {
  if (Array.isArray(value)) return value.map((one) => camelCased(one));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, one]) => {
    const name = isMap ? key : key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
    if (!isMap && ['params', 'security'].includes(name)) return [name, one];
    return [name, camelCased(one, !isMap && ['securitySchemes', 'schemes', 'scopes'].includes(name))];
  });
  return Object.fromEntries(entries);
}

function interfaceChanges(before: unknown, after: unknown): Change[] {
  const places = (card: unknown): Record<string, string[]> => {
    const found = new Map<string, string[]>();
    for (const { binding, version, url, tenant } of interfacesOf(card)) {
      const name = `${binding} ${version}`;
      found.set(name, [...(found.get(name) ?? []), tenant ? `${url} (tenant ${tenant})` : url]);
    }
    return Object.fromEntries(found);
  };
  return compareEntries(
    (name) => `agent interface ${name}`,
    places(before),
    places(after),
    (subject, had, has) => {
      const [lost, gained] = [missingFrom(had, has).join(', '), missingFrom(has, had).join(', ')];
      if (lost) return [breaking(subject, gained ? `moved from ${lost} to ${gained}` : `is no longer at ${lost}`)];
      return gained ? [compatible(subject, `is now also at ${gained}`)] : [];
    },
  );
}

function modeChanges(subject: string, before: unknown[], after: unknown[]): Change[] {
  const covered = (mode: string): boolean => after.includes('*/*') || after.includes(`${mode.split('/')[0]}/*`);
  const kept = before.map(String).filter(covered);
  return compareEntries((mode) => `${subject} ${mode}`, keyed(before), keyed([...after, ...kept]));
}

/** What a skill does not state, it takes from its card. */
function skillChanges(before: unknown, after: unknown): Change[] {
  const skills = (card: unknown): JsonObject => keyed(listAt(card, 'skills'), 'id');
  return compareEntries(
    (id) => `agent skill ${id}`,
    skills(before),
    skills(after),
    (subject, had, has) => {
      function inEffect<Item>(
        ofSkill: (skill: unknown) => Item[],
        ofCard: (card: unknown) => Item[],
      ): [Item[], Item[]] {
        const [old, now] = [ofSkill(had), ofSkill(has)];
        if (old.length + now.length === 0) return [[], []];
        return [old.length > 0 ? old : ofCard(before), now.length > 0 ? now : ofCard(after)];
      }
      return [
        ...MODES.flatMap(({ noun, ofSkill, ofCard }) =>
          modeChanges(
            `${subject}, ${noun}`,
            ...inEffect(
              (skill) => listAt(skill, ofSkill),
              (card) => listAt(card, ofCard),
            ),
          ),
        ),
        ...requirementChanges(subject, ...inEffect(requirementsOf, requirementsOf)),
        ...otherChanges(subject, had, has, {
          compared: [...MODES.map(({ ofSkill }) => ofSkill), ...SECURITY_MEMBERS],
          harmless: ['name', 'tags', 'examples'],
        }),
      ];
    },
  );
}

function capabilityChanges(before: unknown, after: unknown): Change[] {
  const flags = (card: unknown): JsonObject => {
    const all = {
      ...without(at(card, 'capabilities'), 'extensions'),
      extendedAgentCard: declares(card, 'extendedAgentCard'),
    };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
  };
  return compareEntries(
    (name) => `agent capability ${name}`,
    flags(before),
    flags(after),
    (subject, had, has) => otherChanges(subject, { value: had }, { value: has }, {}),
  );
}

/** UCP's extension lists its capabilities under `params`, as a profile does. */
function extensionChanges(before: unknown, after: unknown): Change[] {
  const extensions = (card: unknown): JsonObject => keyed(listAt(card, 'capabilities', 'extensions'), 'uri');
  const own = (extension: unknown): JsonObject => ({
    ...without(extension, 'required'),
    params: without(at(extension, 'params'), 'capabilities'),
  });
  const [needed, needs] = [declaredExtensions(before, 'required'), declaredExtensions(after, 'required')];
  return [
    ...compareEntries(
      (uri) => `agent extension ${uri}`,
      extensions(before),
      extensions(after),
      (subject, had, has) => [
        ...registryChanges('agent capability', at(had, 'params', 'capabilities'), at(has, 'params', 'capabilities')),
        ...otherChanges(subject, own(had), own(has), {}),
      ],
    ),
    ...missingFrom(needs, needed).map((uri) => breaking(`agent extension ${uri}`, 'is now required')),
    ...missingFrom(needed, needs).map((uri) => compatible(`agent extension ${uri}`, 'is no longer required')),
  ];
}

/** The cards may be of different versions of A2A. */
export function cardChanges(locked: JsonObject, present: JsonObject): Change[] {
  const [before, after] = [objectAt(camelCased(locked)), objectAt(camelCased(present))];
  return [
    ...interfaceChanges(before, after),
    ...skillChanges(before, after),
    ...MODES.flatMap(({ noun, ofCard }) => modeChanges(`agent ${noun}`, listAt(before, ofCard), listAt(after, ofCard))),
    ...extensionChanges(before, after),
    ...capabilityChanges(before, after),
    ...schemeChanges(before, after),
    ...requirementChanges('agent', requirementsOf(before), requirementsOf(after)),
    ...otherChanges('agent', before, after, {
      compared: [
        ...INTERFACE_MEMBERS,
        ...MODES.map(({ ofCard }) => ofCard),
        ...SECURITY_MEMBERS,
        ...['skills', 'capabilities', 'supportsAuthenticatedExtendedCard', 'securitySchemes'],
      ],
      harmless: ['name', 'version', 'provider'],
      // Where A2A 0.1 asked for credentials.
      binding: ['authentication'],
    }),
  ];
}
