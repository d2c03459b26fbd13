import { listAt, stringAt } from '../json.ts';
import { SHOPPING_SERVICE } from './names.ts';

export const PAYMENT_CREDENTIAL = 'payment.credential';

/** The delegations that a checkout allows, or nothing if it cannot be embedded [embedded-checkout > Per-Checkout Configuration]. */
export function delegationsOf(checkout: unknown): unknown[] | undefined {
  const services = listAt(checkout, 'ucp', 'services', SHOPPING_SERVICE);
  const entry = services.find((one) => stringAt(one, 'transport') === 'embedded');
  return entry === undefined ? undefined : listAt(entry, 'config', 'delegate');
}

/** The delegations that a host asks for in the URL of a frame. */
export function delegationsAskedIn(url: string): string[] {
  return new URL(url).searchParams.get('ec_delegate')?.split(',').filter(Boolean) ?? [];
}
