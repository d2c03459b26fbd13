import { at, listAt, stringAt } from '../json.ts';
import type { Capability } from './methods.ts';
import { A2A_VERSION, BINDINGS, type Binding, LEGACY_VERSION, requestedVersion } from './names.ts';

export interface AgentInterface {
  url: string;
  binding: string;
  /** Major and minor. */
  version: string;
  tenant?: string;
}

export type SpokenInterface = AgentInterface & { binding: Binding };

/** A card in the shape of 0.3 and earlier, which names its endpoint at the top. */
export function isLegacyCard(card: unknown): boolean {
  return at(card, 'supportedInterfaces') === undefined && at(card, 'url') !== undefined;
}

/** The interfaces of a card of either shape, in order of preference. */
export function interfacesOf(card: unknown): AgentInterface[] {
  const entries = isLegacyCard(card)
    ? [
        { url: at(card, 'url'), transport: at(card, 'preferredTransport') },
        ...listAt(card, 'additionalInterfaces'),
      ].map((one) => ({ url: at(one, 'url'), protocolBinding: at(one, 'transport') ?? 'JSONRPC' }))
    : listAt(card, 'supportedInterfaces');
  const found = entries.map((entry) => ({
    url: stringAt(entry, 'url') ?? '',
    binding: stringAt(entry, 'protocolBinding') ?? '',
    version: requestedVersion(stringAt(entry, 'protocolVersion')),
    tenant: stringAt(entry, 'tenant') || undefined,
  }));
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
