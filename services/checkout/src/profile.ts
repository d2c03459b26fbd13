import { identityCapability } from '@seamline/protocols/oauth/scopes';
import type { BusinessProfile } from '@seamline/protocols/ucp/model/profile';
import { SHOPPING_SERVICE, UCP_VERSION } from '@seamline/protocols/ucp/names';
import { capabilityRegistry, serviceEntry } from '@seamline/protocols/ucp/profile';
import type { CheckoutOptions } from './business.ts';
import { PAYMENT_HANDLERS } from './payments.ts';

export const REST_PREFIX = '/ucp';
export const MCP_PATH = '/mcp';

export function profileOf({ url, cardUrl, capabilities, key, linking }: CheckoutOptions): BusinessProfile {
  const services = [
    serviceEntry('rest', url + REST_PREFIX),
    serviceEntry('mcp', url + MCP_PATH),
    ...(cardUrl ? [serviceEntry('a2a', cardUrl)] : []),
  ];
  return {
    ucp: {
      version: UCP_VERSION,
      services: { [SHOPPING_SERVICE]: services },
      capabilities: { ...capabilityRegistry(capabilities), ...(linking && identityCapability(linking.gates)) },
      payment_handlers: PAYMENT_HANDLERS,
    },
    signing_keys: [{ ...key.jwk, use: 'sig' }],
  };
}
