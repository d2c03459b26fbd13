import { at, listAt, stringAt } from '../json.ts';
import type { Capability } from './methods.ts';
import { A2A_VERSION, BINDINGS, type Binding, LEGACY_VERSION, requestedVersion } from './names.ts';

export interface AgentInterface {
  url: string;
  binding: string;
  /** Major and minor. 0.2 is called as 0.3, which kept its methods and shapes. */
  version: string;
  tenant?: string;
  /** Before 0.3, the `configuration` of a message has to list these. They are the modes that the card offers. */
  acceptedOutputModes?: unknown[];
}

export type SpokenInterface = AgentInterface & { binding: Binding };

/** A card in the shape of 0.3 and earlier, which names its endpoint at the top. */
export function isLegacyCard(card: unknown): boolean {
  return at(card, 'supportedInterfaces') === undefined && at(card, 'url') !== undefined;
}

/** The entries of a card of either shape, as 1.0 writes them. */
function entriesOf(card: unknown): unknown[] {
  if (!isLegacyCard(card)) return listAt(card, 'supportedInterfaces');
  const main = { url: at(card, 'url'), transport: at(card, 'preferredTransport') };
  // The shape rules out 1.0, whatever the card says. Until 0.2.5 a card did not have to say.
  const stated = stringAt(card, 'protocolVersion') ?? '0.2';
  return [main, ...listAt(card, 'additionalInterfaces')].map((one) => ({
    url: at(one, 'url'),
    protocolBinding: at(one, 'transport') ?? 'JSONRPC',
    protocolVersion: requestedVersion(stated) === '0.2' ? stated : LEGACY_VERSION,
  }));
}

/** The versions of A2A that a card names, as it writes them. */
export function statedVersions(card: unknown): string[] {
  const holders = [...listAt(card, 'supportedInterfaces'), card];
  return [...new Set(holders.flatMap((one) => stringAt(one, 'protocolVersion') ?? []))];
}

/** The interfaces of a card of any version, in order of preference. */
export function interfacesOf(card: unknown): AgentInterface[] {
  const found = entriesOf(card).map((entry): AgentInterface => {
    const version = requestedVersion(stringAt(entry, 'protocolVersion'));
    return {
      url: stringAt(entry, 'url') ?? '',
      binding: stringAt(entry, 'protocolBinding') ?? '',
      version,
      tenant: stringAt(entry, 'tenant') || undefined,
      ...(version === '0.2' && { version: LEGACY_VERSION, acceptedOutputModes: listAt(card, 'defaultOutputModes') }),
    };
  });
  return [...new Map(found.map((one) => [JSON.stringify(one), one])).values()];
}

/** The interfaces that Seamline can call. */
export function spokenInterfaces(card: unknown): SpokenInterface[] {
  return interfacesOf(card).filter(
    (one): one is SpokenInterface =>
      BINDINGS.some((binding) => binding === one.binding) &&
      [A2A_VERSION, LEGACY_VERSION].includes(one.version) &&
      /^https?:$/.test(URL.parse(one.url)?.protocol ?? ''),
  );
}

export function declares(card: unknown, capability: Capability): boolean {
  const formerly = capability === 'extendedAgentCard' && at(card, 'supportsAuthenticatedExtendedCard');
  return at(card, 'capabilities', capability) === true || formerly === true;
}

/** The URIs of a card's extensions. */
export function declaredExtensions(card: unknown, which: 'all' | 'required' = 'all'): string[] {
  return listAt(card, 'capabilities', 'extensions')
    .filter((extension) => which === 'all' || at(extension, 'required') === true)
    .flatMap((extension) => stringAt(extension, 'uri') ?? []);
}

/** The ways to authenticate that a card of either shape accepts, each as the names of the schemes that it takes. */
export function securityAlternatives(card: unknown): string[][] {
  const current = listAt(card, 'securityRequirements').map((one) => at(one, 'schemes'));
  return [...current, ...listAt(card, 'security')].map((schemes) => Object.keys(Object(schemes)));
}

export function requiresCredentials(card: unknown): boolean {
  const alternatives = securityAlternatives(card);
  return alternatives.length > 0 && alternatives.every((names) => names.length > 0);
}
