import { TransportError } from '@seamline/protocols/ucp/errors';
import type { BusinessProfile } from '@seamline/protocols/ucp/model/profile';
import type { Business, Caller } from './business.ts';
import type { Inbound } from './entry.ts';
import { identify } from './identity.ts';
import { platformDirectory } from './platforms.ts';

/** Authenticates the sender of a request, and negotiates with the platform that it names. */
export function callerDirectory(business: Business, profile: BusinessProfile): (inbound: Inbound) => Promise<Caller> {
  const platformAt = platformDirectory(business, profile);

  return async ({ http, profileUrl, operation }) => {
    const apiKey = http.headers['x-api-key'];
    const insider = apiKey === undefined ? undefined : business.apiKeys.get(apiKey);
    if (apiKey !== undefined && !insider) throw new TransportError('unauthenticated', 'Unknown API key.');
    const platform = await platformAt(profileUrl);
    const account = await identify(business, operation, platform.profileUrl, http.headers.authorization);
    return { ...platform, account, insider };
  };
}
