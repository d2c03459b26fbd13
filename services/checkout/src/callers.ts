import { isSigned } from '@seamline/protocols/signatures/http-verify';
import { requireValid } from '@seamline/protocols/signatures/refusal';
import { TransportError } from '@seamline/protocols/ucp/errors';
import { APPROVED } from '@seamline/protocols/ucp/names';
import type { Business, Caller } from './business.ts';
import type { Inbound } from './entry.ts';
import { identify } from './identity.ts';

/** Authenticates the sender of a request, and negotiates with the platform that it names. */
export function callerDirectory(business: Business): (inbound: Inbound) => Promise<Caller> {
  return async ({ http, profileUrl = '', operation }) => {
    const apiKey = http.headers['x-api-key'];
    const insider = apiKey === undefined ? undefined : business.apiKeys.get(apiKey);
    if (apiKey !== undefined && !insider) throw new TransportError('unauthenticated', 'Unknown API key.');
    if (isSigned(http)) requireValid(await business.platforms.verify(profileUrl, http));
    const platform = await business.platforms.get(profileUrl);
    const account = await identify(business, operation, platform.profileUrl, http.headers.authorization);
    const isAnonymous = !isSigned(http) && !insider && !account;
    if (isAnonymous && business.refusesAnonymous)
      throw new TransportError('unauthenticated', 'Send an API key in X-API-Key, or sign this request.');
    // An order shows an address and what was bought, so a profile's URL alone does not open it [order > Get Order].
    if (operation === 'get_order' && isAnonymous && !business.lenient) {
      throw new TransportError('signature_missing', "Sign this request, or send an API key or the buyer's token.");
    }
    return { ...platform, account, insider, approval: http.headers[APPROVED.header] };
  };
}
