import { POINTS_SCHEMA, POINTS_SCHEMA_URL } from '@seamline/checkout';
import type { Transport } from '@seamline/protocols/http';
import { createTokenizer, TOKENIZER_URL } from './tokenizer.ts';

export { EXTRAS } from '@seamline/checkout';

/**
 * The schema of an extension has to lie on the domain in its name. Our shop's is a reserved one, which resolves
 * nowhere, so the testbed answers for it, and for the mock handler's tokenizer there.
 */
export function withVendorSite(network: Transport): Transport {
  const served = { status: 200, headers: { 'content-type': 'application/json' }, body: JSON.stringify(POINTS_SCHEMA) };
  const tokenizer = createTokenizer();
  return async (request, reader) => {
    if (request.url.startsWith(TOKENIZER_URL) && request.method === 'POST') return tokenizer(request);
    return request.url === POINTS_SCHEMA_URL ? served : network(request, reader);
  };
}
