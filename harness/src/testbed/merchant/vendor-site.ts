import { VENDOR_SCHEMAS } from '@seamline/checkout';
import type { Transport } from '@seamline/protocols/http';
import { PROFILE_HEADERS } from '@seamline/protocols/ucp/profile';
import { createTokenizer, TOKENIZER_URL } from './tokenizer.ts';

export { EXTRAS } from '@seamline/checkout';

/**
 * The schema of an extension has to lie on the domain in its name. Our shop's is a reserved one, which resolves
 * nowhere, so the testbed answers for it, and for the mock handler's tokenizer there.
 */
export function withVendorSite(network: Transport): Transport {
  const tokenizer = createTokenizer();
  return async (request, reader) => {
    if (request.url.startsWith(TOKENIZER_URL) && request.method === 'POST') return tokenizer(request);
    const schema = VENDOR_SCHEMAS.find(({ $id }) => $id === request.url);
    return schema ? { status: 200, headers: PROFILE_HEADERS, body: JSON.stringify(schema) } : network(request, reader);
  };
}
