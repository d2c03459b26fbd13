import { isObject, listAt, stringAt } from '../json.ts';
import { CAPABILITY, PROFILE_PATH } from './names.ts';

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

/** Whether a webhook's sender names the profile of this business [order > Verification (Platform)]. */
export function isBusiness(signer: string | undefined, businessProfileUrl: string): boolean {
  const named = URL.parse(signer ?? '')?.href;
  return [businessProfileUrl, PROFILE_PATH].some((url) => new URL(url, businessProfileUrl).href === named);
}
