import { at, type JsonObject, listAt, objectAt, sortedJson } from '@seamline/protocols/json';
import { breaking, type Change, compareEntries, compatible, keyed, missingFrom, otherChanges } from './change.ts';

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

export function cardChanges(before: JsonObject, after: JsonObject): Change[] {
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
