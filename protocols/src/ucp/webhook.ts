import { isObject, listAt, stringAt } from '../json.ts';
import { CAPABILITY, PROFILE_PATH } from './names.ts';
import { endpointOf } from './profile.ts';

/** Where a platform wants to hear of its orders [order > Webhook URL Configuration]. */
export function webhookUrlOf(platformProfile: unknown): string | undefined {
  return listAt(platformProfile, 'ucp', 'capabilities', CAPABILITY.order)
    .map((entry) => stringAt(entry, 'config', 'webhook_url'))
    .find(Boolean);
}

/** Makes a platform's profile ask for order events at a URL, if it lists the order capability. */
export function askForWebhooks(platformProfile: object, url: string): void {
  for (const entry of listAt(platformProfile, 'ucp', 'capabilities', CAPABILITY.order).filter(isObject)) {
    entry.config = { webhook_url: url };
  }
}

/**
 * Whether a webhook's sender names this business [order > Verification (Platform)]: the URL of its profile, or the
 * well-known one on that origin or on the origin of an endpoint that the profile calls its own.
 */
export function isBusiness(signer: string | undefined, profileUrl: string, profile: unknown): boolean {
  const places = [profileUrl, endpointOf(profile, 'rest'), endpointOf(profile, 'mcp')];
  const names = [profileUrl, ...places.flatMap((place) => URL.parse(PROFILE_PATH, place)?.href ?? [])];
  return names.includes(URL.parse(signer ?? '')?.href ?? '');
}
