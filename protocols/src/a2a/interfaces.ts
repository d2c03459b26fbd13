import { at, listAt, stringAt } from '../json.ts';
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
function isLegacyCard(card: unknown): boolean {
  return at(card, 'supportedInterfaces') === undefined && at(card, 'url') !== undefined;
}

/** The interfaces of a card of either shape, in order of preference. */
function interfacesOf(card: unknown): AgentInterface[] {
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
