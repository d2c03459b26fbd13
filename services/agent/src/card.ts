import type { AgentCard } from '@seamline/protocols/a2a/card';
import { A2A_VERSION } from '@seamline/protocols/a2a/names';
import { UCP_EXTENSION_URI } from '@seamline/protocols/ucp/a2a-binding';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { activeFor, intersect } from '@seamline/protocols/ucp/negotiate';
import { capabilityRegistry } from '@seamline/protocols/ucp/profile';
import type { AgentOptions } from './options.ts';

export const RPC_PATH = '/a2a';

/**
 * The card has no empty value, no number in `params` and nothing but ASCII, so that the spec's canonical form and
 * those of the official SDKs coincide.
 */
export function cardOf({ url, shopName, capabilities }: AgentOptions): AgentCard {
  const registry = capabilityRegistry(capabilities);
  // The A2A binding covers checkout and its extensions, and nothing else.
  const bound = [...activeFor(CAPABILITY.checkout, intersect(registry, registry))].map(([name, { version }]) => [
    name,
    [name === CAPABILITY.checkout ? { version } : { version, extends: CAPABILITY.checkout }],
  ]);
  return {
    name: `${shopName} agent`,
    description: `Takes orders for ${shopName}.`,
    version: '1.0.0',
    supportedInterfaces: [{ url: url + RPC_PATH, protocolBinding: 'JSONRPC', protocolVersion: A2A_VERSION }],
    capabilities: {
      extensions: [
        { uri: UCP_EXTENSION_URI, description: 'UCP checkout', params: { capabilities: Object.fromEntries(bound) } },
      ],
    },
    defaultInputModes: ['application/json', 'text/plain'],
    defaultOutputModes: ['application/json', 'text/plain'],
    skills: [
      {
        id: 'checkout',
        name: 'Checkout',
        description: 'Creates, updates, completes and cancels a UCP checkout.',
        tags: ['ucp', 'checkout'],
      },
    ],
  };
}
