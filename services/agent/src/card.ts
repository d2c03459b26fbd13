import type { AgentCard } from '@seamline/protocols/a2a/card';
import { signCard } from '@seamline/protocols/a2a/card-signature';
import { A2A_VERSION, type Binding, LEGACY_VERSION } from '@seamline/protocols/a2a/names';
import type { JsonObject } from '@seamline/protocols/json';
import { extensionUri } from '@seamline/protocols/ucp/a2a-binding';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { activeFor, intersect } from '@seamline/protocols/ucp/negotiate';
import { capabilityRegistry } from '@seamline/protocols/ucp/profile';
import { SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import { nameIn, type Release } from '@seamline/protocols/ucp/releases/release';
import type { AgentOptions } from './options.ts';

export const JWKS_PATH = '/.well-known/jwks.json';
export const PATHS: Readonly<Record<Binding, string>> = { JSONRPC: '/a2a', 'HTTP+JSON': '/a2a/rest' };
export const MODES = ['application/json', 'text/plain'];

export const INTERFACES: readonly { binding: Binding; version: string }[] = [
  { binding: 'JSONRPC', version: A2A_VERSION },
  { binding: 'HTTP+JSON', version: A2A_VERSION },
  { binding: 'JSONRPC', version: LEGACY_VERSION },
];

const SKILLS = [
  {
    id: 'checkout',
    name: 'Checkout',
    description: 'Creates, updates, completes and cancels a UCP checkout.',
    tags: ['ucp', 'checkout'],
    examples: ['add two mugs', 'show my checkout'],
  },
  {
    id: 'catalog',
    name: 'Catalog',
    description: 'Says what the shop has in stock, and at what price.',
    tags: ['catalog'],
    examples: ['Do you sell mugs?'],
  },
];

const BUYER_SKILL = {
  id: 'own-checkouts',
  name: 'Own checkouts',
  description: 'Lists the tasks of the signed-in buyer, across all conversations, through ListTasks.',
  tags: ['account'],
};

const BEARER = { scheme: 'Bearer', description: "The buyer's access token at the business. Guests need none." };

/** The A2A binding covers checkout and its extensions, and nothing else. */
function ucpExtension(
  release: Release,
  names: AgentOptions['capabilities'],
): { uri: string; description: string; params: JsonObject } {
  const { version } = release;
  const registry = capabilityRegistry(names);
  const bound = [...activeFor(CAPABILITY.checkout, intersect(registry, registry)).keys()].map((name) => [
    nameIn(release, name),
    [name === CAPABILITY.checkout ? { version } : { version, extends: CAPABILITY.checkout }],
  ]);
  return {
    uri: extensionUri(version),
    description: 'UCP checkout',
    params: { capabilities: Object.fromEntries(bound) },
  };
}

/**
 * The card has no empty value, no number in `params` and nothing but ASCII, so that the spec's canonical form and
 * those of the official SDKs coincide.
 */
function cardOf({ url, shopName, capabilities, introspection }: AgentOptions, extended: boolean): AgentCard {
  return {
    name: `${shopName} agent`,
    description: `Takes orders for ${shopName}.`,
    version: '1.0.0',
    supportedInterfaces: INTERFACES.map(({ binding, version }) => ({
      url: url + PATHS[binding],
      protocolBinding: binding,
      protocolVersion: version,
    })),
    capabilities: {
      streaming: true,
      pushNotifications: true,
      ...(introspection && { extendedAgentCard: true }),
      extensions: SERVED_RELEASES.toReversed().map((release) => ucpExtension(release, capabilities)),
    },
    ...(introspection && { securitySchemes: { buyer: { httpAuthSecurityScheme: BEARER } } }),
    defaultInputModes: MODES,
    defaultOutputModes: MODES,
    skills: extended ? [...SKILLS, BUYER_SKILL] : SKILLS,
  };
}

function legacyCardOf({ supportedInterfaces, securitySchemes, capabilities, ...rest }: AgentCard): JsonObject {
  const { extendedAgentCard, ...others } = capabilities;
  return {
    ...rest,
    url: supportedInterfaces.find(({ protocolVersion }) => protocolVersion === LEGACY_VERSION)?.url,
    protocolVersion: '0.3.0',
    preferredTransport: 'JSONRPC',
    capabilities: others,
    ...(securitySchemes && { securitySchemes: { buyer: { type: 'http', ...BEARER } } }),
    ...(extendedAgentCard && { supportsAuthenticatedExtendedCard: true }),
  };
}

export type Cards = (audience: 'public' | 'extended', legacy: boolean) => Promise<JsonObject>;

/** Each card is signed once, when it is first asked for. */
export function createCards(options: AgentOptions): Cards {
  const signed = new Map<string, Promise<JsonObject>>();
  return (audience, legacy) => {
    const card = cardOf(options, audience === 'extended');
    const key = `${audience} ${legacy} ${options.key.kid}`;
    const result =
      signed.get(key) ?? signCard(legacy ? legacyCardOf(card) : card, options.key, options.url + JWKS_PATH);
    signed.set(key, result);
    return result;
  };
}
