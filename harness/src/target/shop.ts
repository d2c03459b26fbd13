import { randomUUID } from 'node:crypto';
import { at, listAt, stringAt } from '@seamline/protocols/json';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import type { Config } from '../config/format.ts';
import { createAssistant } from '../drivers/assistant.ts';
import { SetupError } from '../errors.ts';
import { SAMPLE_SHOP, type ShopDetails } from '../testbed/sample.ts';
import { startTestbed } from '../testbed/testbed.ts';
import type { Target } from './target.ts';
import { unmetNeeds } from './unmet.ts';

/** Searches that most catalogs answer with something, whether they match whole words or parts of them. */
const SEARCHES = [{ filters: { price: { min: 0 } } }, ...['a', 'e', '*', 'the'].map((query) => ({ query }))];
const PROFILE_CODES = ['profile_unreachable', 'invalid_profile_url', 'profile_not_trusted'];

/** What the config says of the shop. Of a shop that is not ours, nothing else is known but who is buying. */
export function shopOf({ shop, allow }: Config, ours: boolean): ShopDetails {
  const { buyer, address, message } = SAMPLE_SHOP;
  const known = ours ? SAMPLE_SHOP : { buyer, address, payment: {} };
  return { ...known, ...shop, message: allow.message ?? message };
}

function takeStock(shop: ShopDetails, products: readonly unknown[]): void {
  const variants = products.flatMap((product) => listAt(product, 'variants').map((variant) => ({ product, variant })));
  const soldOut = ({ variant }: { variant: unknown }): boolean => at(variant, 'availability', 'available') === false;
  const chosen = variants.find((one) => !soldOut(one) && stringAt(one.variant, 'id'));
  shop.item ??= stringAt(chosen?.variant, 'id');
  shop.query ??= stringAt(chosen?.product, 'title');
  shop.outOfStockItem ??= stringAt(variants.find(soldOut)?.variant, 'id');
}

/** Why a business will serve none of our requests. One that cannot use our profile is a mistake in the set-up. */
function refusalIn({ status, body }: UcpAnswer, profileUrl: string): string | undefined {
  const code =
    stringAt(body, 'code') ?? stringAt(body, 'messages', 0, 'code') ?? stringAt(body, 'error', 'data', 'code');
  if (status === 424 || PROFILE_CODES.includes(code ?? '')) {
    throw new SetupError(
      `The business cannot use the assistant's profile at ${profileUrl}: it answered ${status}${PROFILE_CODES.find((one) => one === code)?.replace(/^/, ' ') ?? ''}.\n` +
        'Host the profile that `seamline init` writes where the business can fetch and trust it, and set assistant.profileUrl.',
    );
  }
  if (code === 'version_unsupported') return 'The business does not support the UCP release that the assistant speaks.';
  if (code === 'identity_required' || (status !== 401 && status !== 403)) return undefined;
  return `The business answers ${status}. Put its credentials under headers in the config, or set assistant.key.`;
}

/** Makes sure with a harmless request that the business talks to us, and finds in its catalog what to buy. */
export async function learnShop(target: Target, timeoutMs: number): Promise<void> {
  const { shop } = target;
  if (unmetNeeds(['profile', 'rest'], target)) return;
  const searches = shop.query ? [{ query: shop.query }] : SEARCHES;
  const requests: UcpRequest[] = unmetNeeds([CAPABILITY.search], target)
    ? [{ operation: 'get_checkout', id: randomUUID() }]
    : searches.map((body) => ({ operation: 'search_catalog', body }));

  const testbed = await startTestbed({ target, timeoutMs });
  try {
    const { rest } = createAssistant(testbed).channels;
    for (const request of requests) {
      // A business that does not answer is for the probes to report.
      const answer = await rest(request).catch(() => undefined);
      target.barred = answer && refusalIn(answer, testbed.assistantProfileUrl);
      takeStock(shop, listAt(answer?.body, 'products'));
      if (!answer || target.barred || (shop.item && shop.query)) return;
    }
  } finally {
    await testbed.close();
  }
}
