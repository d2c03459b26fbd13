import type { Message } from '@seamline/protocols/ucp/model/primitives';
import { AUGUST_25 } from '@seamline/protocols/ucp/releases/2026-08-25/index';
import type { Business, Caller } from './business.ts';
import type { CheckoutView } from './checkout-view.ts';
import type { Session } from './checkouts.ts';

const RETURN = 'dev.ucp.shopping.policy.return';

/** A checkout with the shop's return policy, and a narrower one, disclosed, for each final sale [overview > Policies]. */
export function withPolicies(
  checkout: CheckoutView,
  business: Business,
  { release }: Caller,
  { lines }: Session,
): CheckoutView {
  if (!business.extras?.includes('policies') || release.version < AUGUST_25.version) return checkout;
  const finalSales = lines.flatMap(({ item: { terms } }, index) =>
    terms ? { terms, path: `$.line_items[${index}]` } : [],
  );
  const disclosures = finalSales.map(
    ({ terms, path }): Message => ({ type: 'warning', code: RETURN, presentation: 'disclosure', path, content: terms }),
  );
  return {
    ...checkout,
    policies: [
      { type: RETURN, description: { plain: 'Returns are free for 30 days.' }, url: `${business.pageUrl}/terms` },
      ...finalSales.map(({ terms, path }) => ({ type: RETURN, description: { plain: terms }, applies_to: [path] })),
    ],
    messages: [...(checkout.messages ?? []), ...disclosures],
  };
}
