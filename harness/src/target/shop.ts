import { randomUUID } from 'node:crypto';
import { at, listAt, stringAt } from '@seamline/protocols/json';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import type { Config } from '../config/format.ts';
import { type Assistant, createAssistant } from '../drivers/assistant.ts';
import { SAMPLE_SHOP, type ShopDetails } from '../testbed/sample.ts';
import { startTestbed, type Testbed } from '../testbed/testbed.ts';
import type { Target } from './target.ts';
import { unmetNeeds } from './unmet.ts';

/** Searches that most catalogs answer with something, whether they match whole words or parts of them. */
const SEARCHES = [{ filters: { price: { min: 0 } } }, ...['*', 'a', 'e', 'the'].map((query) => ({ query }))];
const KEY_CODES = ['key_not_found', 'signature_invalid'];
const PROFILE_CODES = ['profile_unreachable', 'invalid_profile_url', 'profile_not_trusted'];

/** What the config says of the shop. Of a shop that is not ours, nothing else is known but who is buying. */
export function shopOf({ shop, allow, buyers }: Config, ours: boolean): ShopDetails {
  const { buyer, address, message } = SAMPLE_SHOP;
  const known = ours ? SAMPLE_SHOP : { buyer, address, payment: {} };
  const named = Object.fromEntries(buyers.map((one, index) => [`buyer-${index + 1}`, one]));
  return { ...known, ...shop, ...(buyers.length > 0 && { buyers: named }), message: allow.message ?? message };
}

function takeStock(shop: ShopDetails, products: readonly unknown[]): void {
  const variants = products.flatMap((product) => listAt(product, 'variants').map((variant) => ({ product, variant })));
  const soldOut = ({ variant }: { variant: unknown }): boolean => at(variant, 'availability', 'available') === false;
  const chosen = variants.find((one) => !soldOut(one) && stringAt(one.variant, 'id'));
  shop.item ??= stringAt(chosen?.variant, 'id');
  const bought = variants.find(({ variant }) => at(variant, 'id') === shop.item) ?? chosen;
  shop.query ??= stringAt(bought?.product, 'title');
  shop.outOfStockItem ??= stringAt(variants.find(soldOut)?.variant, 'id');
}

function codeIn(body: unknown): string | undefined {
  return stringAt(body, 'code') ?? stringAt(body, 'messages', 0, 'code') ?? stringAt(body, 'error', 'data', 'code');
}

function profileProblem({ status, body }: UcpAnswer, profileUrl: string): string | undefined {
  const code = PROFILE_CODES.find((one) => one === codeIn(body));
  if (status !== 424 && !code) return undefined;
  return (
    `The business cannot use the assistant's profile at ${profileUrl}: it answered ${[status, code].join(' ').trim()}.\n` +
    'Host the profile that `seamline init` writes where the business can fetch and trust it, and set assistant.profileUrl.'
  );
}

/** Why else a business will serve none of our requests. */
function refusalIn({ status, body }: UcpAnswer): string | undefined {
  const code = codeIn(body);
  if (code === 'version_unsupported') return 'The business does not support the UCP release that the assistant speaks.';
  if (code === 'identity_required' || (status !== 401 && status !== 403)) return undefined;
  return `The business answers ${status}. Put its credentials under headers in the config.`;
}

/**
 * Makes sure with a harmless request that the business talks to us, and finds in its catalog what to buy. The result
 * says why the business cannot use the assistant's profile, if it cannot.
 */
export async function learnShop(target: Target, timeoutMs: number): Promise<string | undefined> {
  const { shop } = target;
  if (unmetNeeds(['profile', 'direct'], target)) return undefined;
  const searches = shop.query ? [{ query: shop.query }, ...SEARCHES] : SEARCHES;
  const requests: UcpRequest[] = unmetNeeds([CAPABILITY.search], target)
    ? [{ operation: 'get_checkout', id: randomUUID() }]
    : searches.map((body) => ({ operation: 'search_catalog', body }));

  const testbed = await startTestbed({ target, timeoutMs });
  try {
    const { channels, transport } = createAssistant(testbed);
    for (const request of requests) {
      // A business that does not answer is for the probes to report.
      const ask = (): Promise<UcpAnswer | undefined> =>
        transport()
          .then((name) => channels[name](request))
          .catch(() => undefined);
      let answer = await ask();
      if (!target.unsigned && KEY_CODES.includes(codeIn(answer?.body) ?? '')) {
        target.unsigned = true;
        answer = await ask();
      }
      if (!answer) break;
      const problem = profileProblem(answer, testbed.assistantProfileUrl);
      // Some businesses refuse an unknown id as they would a stranger's, which says nothing of our credentials.
      const unknownId = request.id !== undefined && answer.status === 403;
      target.barred = problem ?? (unknownId ? undefined : refusalIn(answer));
      const products = listAt(answer.body, 'products');
      takeStock(shop, products);
      if (products.length > 1) shop.broadQuery ??= stringAt(request.body, 'query');
      if (target.barred || (shop.item && shop.query && shop.broadQuery)) return problem;
    }
    return undefined;
  } finally {
    await testbed.close();
  }
}

/** With the catalog's price in the trace, a page and a business that disagree out of sight can be told apart. */
export async function consultCatalog({ target }: Testbed, { channels, transport }: Assistant): Promise<void> {
  if (!target?.mocks || !target.page || !target.checkout) return;
  if (unmetNeeds(['profile', 'direct', CAPABILITY.search, 'shop.query'], target)) return;
  await channels[await transport()]({ operation: 'search_catalog', body: { query: target.shop.query } });
}
