import { randomUUID } from 'node:crypto';
import { at, listAt, stringAt } from '@seamline/protocols/json';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { type Assistant, createAssistant } from '../assistant/assistant.ts';
import type { Catalogue } from '../core/check/catalogue.ts';
import type { Config } from '../core/config/format.ts';
import { SAMPLE_SHOP, type ShopDetails } from '../testbed/sample.ts';
import { codeIn, noteRefusal } from '../testbed/target/profile-access.ts';
import type { Target } from '../testbed/target/target.ts';
import { type Testbed, withTestbed } from '../testbed/testbed.ts';
import { unmetNeeds } from './unmet.ts';

/** Searches that most catalogs answer with something, whether they match whole words or parts of them. */
const SEARCHES = [{ filters: { price: { min: 0 } } }, ...['*', 'a', 'e', 'the'].map((query) => ({ query }))];
const KEY_CODES = ['key_not_found', 'signature_invalid'];

/** What the config says of the shop. Of a shop that is not ours, nothing else is known but who is buying. */
export function shopOf({ shop, allow, buyers }: Config, ours: boolean): ShopDetails {
  const { buyer, address, message } = SAMPLE_SHOP;
  const known = ours ? SAMPLE_SHOP : { buyer, address, payment: {} };
  const named = Object.fromEntries(buyers.map((one, index) => [`buyer-${index + 1}`, one]));
  return { ...known, ...shop, ...(buyers.length > 0 && { buyers: named }), message: allow.message ?? message };
}

/** The variants of a catalog's products, each with the title of its product. */
export function itemsOf(products: readonly unknown[]): { id: string; title?: string; soldOut: boolean }[] {
  return products.flatMap((product) =>
    listAt(product, 'variants').flatMap((variant) => {
      const id = stringAt(variant, 'id');
      const soldOut = at(variant, 'availability', 'available') === false;
      return id ? { id, title: stringAt(product, 'title'), soldOut } : [];
    }),
  );
}

function takeStock(shop: ShopDetails, products: readonly unknown[]): void {
  const items = itemsOf(products);
  const chosen = items.find(({ soldOut }) => !soldOut);
  shop.item ??= chosen?.id;
  shop.otherItem ??= items.find(({ id, soldOut }) => !soldOut && id !== shop.item)?.id;
  shop.query ??= (items.find(({ id }) => id === shop.item) ?? chosen)?.title;
  shop.outOfStockItem ??= items.find(({ soldOut }) => soldOut)?.id;
}

/** Why else a business will serve none of our requests. */
function refusalIn({ operation }: UcpRequest, { status, body }: UcpAnswer): string | undefined {
  const code = codeIn(body);
  if (code === 'version_unsupported') return 'The business does not support the UCP release that the assistant speaks.';
  if (code === 'identity_required' || (status !== 401 && status !== 403)) return undefined;
  return `The business answers ${operation} with HTTP ${status}. Give it the credentials that it wants, under "headers" in the config.`;
}

/** Makes sure with a harmless request that the business talks to us, and finds in its catalog what to buy. */
export async function learnShop(target: Target, timeoutMs: number, catalogue: Catalogue): Promise<void> {
  const { shop } = target;
  target.unsigned = target.config.assistant.signs === false;
  if (unmetNeeds(['profile', 'direct'], target)) return;
  const searches = shop.query ? [{ query: shop.query }, ...SEARCHES] : SEARCHES;
  const requests: UcpRequest[] = unmetNeeds([CAPABILITY.search], target)
    ? [{ operation: 'get_checkout', id: randomUUID() }]
    : searches.map((body) => ({ operation: 'search_catalog', body }));

  await withTestbed({ target, timeoutMs, catalogue }, async (testbed) => {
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
      // Without words to search for, no probe would ask, and the failure would go unseen.
      if (
        !Array.isArray(at(answer?.body, 'products')) &&
        request === (answer ? requests.at(-1) : request) &&
        request.body
      )
        shop.query ??= shop.item ?? 'a';
      if (!answer) return;
      noteRefusal(target, answer, testbed.assistantProfileUrl);
      if (target.profileRefusal) return;
      // Some businesses refuse an unknown id as they would a stranger's, which says nothing of our credentials.
      const unknownId = request.id !== undefined && answer.status === 403;
      target.barred = unknownId ? undefined : refusalIn(request, answer);
      const products = listAt(answer.body, 'products');
      takeStock(shop, products);
      if (products.length > 1) shop.broadQuery ??= stringAt(request.body, 'query');
      if (target.barred || (shop.item && shop.query && shop.broadQuery)) return;
    }
  });
}

/** With the catalog's price in the trace, a page and a business that disagree out of sight can be told apart. */
export async function consultCatalog({ target }: Testbed, { channels, transport }: Assistant): Promise<void> {
  if (!target?.mocks || !target.page || !target.checkout) return;
  if (unmetNeeds(['profile', 'direct', CAPABILITY.search, 'shop.query'], target)) return;
  await channels[await transport()]({ operation: 'search_catalog', body: { query: target.shop.query } });
}
