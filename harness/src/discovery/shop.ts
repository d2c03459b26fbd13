import { randomUUID } from 'node:crypto';
import { at, listAt, stringAt } from '@seamline/protocols/json';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { type Assistant, createAssistant } from '../assistant/assistant.ts';
import type { Catalogue } from '../core/check/catalogue.ts';
import { credentialAdvice } from '../core/check/credentials.ts';
import type { Config } from '../core/config/format.ts';
import type { HttpExchange, Trace } from '../core/trace/trace.ts';
import type { Parties } from '../testbed/parts.ts';
import { SAMPLE_SHOP, type ShopDetails } from '../testbed/sample.ts';
import { codeIn, profileRefusalIn } from '../testbed/target/profile-access.ts';
import type { Target } from '../testbed/target/target.ts';
import { withTestbed } from '../testbed/testbed.ts';
import { need } from './need.ts';
import { unmetNeeds } from './unmet.ts';

/** Searches that most catalogs answer with something, whether they match whole words or parts of them. */
const SEARCHES = [{ filters: { price: { min: 0 } } }, ...['*', 'a', 'e', 'the'].map((query) => ({ query }))];
const KEY_CODES = ['key_not_found', 'signature_invalid'];

/** What the config says of the shop. Of a shop that is not ours, nothing else is known but who is buying. */
export function shopOf({ shop, allow, buyers }: Config, ours: boolean): ShopDetails {
  const { buyer, address, quantity, message } = SAMPLE_SHOP;
  const known = ours ? SAMPLE_SHOP : { buyer, address, quantity, payment: {} };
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

/** The shop, with what the config left open taken from these products. */
function withStock(shop: Target['shop'], products: readonly unknown[]): Target['shop'] {
  const items = itemsOf(products);
  const lasting = items.filter(({ id, soldOut }) => !soldOut && id !== shop.scarce?.item);
  const [chosen] = lasting;
  const item = shop.item ?? chosen?.id;
  return {
    ...shop,
    item,
    otherItem: shop.otherItem ?? lasting.find(({ id }) => id !== item)?.id,
    query: shop.query ?? (items.find(({ id }) => id === item) ?? chosen)?.title,
    outOfStockItem: shop.outOfStockItem ?? items.find(({ soldOut }) => soldOut)?.id,
  };
}

/** Why else a business will serve none of our requests. */
function refusalIn({ operation }: UcpRequest, { status, body }: UcpAnswer, { exchanges }: Trace): string | undefined {
  const code = codeIn(body);
  if (code === 'version_unsupported') return 'The business does not support the UCP release that the assistant speaks.';
  if (code === 'identity_required' || (status !== 401 && status !== 403)) return undefined;
  const sent = exchanges.findLast(
    (one): one is HttpExchange => one.kind === 'http' && one.response?.status === status,
  )?.request;
  const advice = sent ? ` ${credentialAdvice(sent.url, Object.keys(sent.headers))}` : '';
  return `The business answers ${operation} with HTTP ${status}.${advice}`;
}

/** Makes sure with a harmless request that the business talks to us, and finds in its catalog what to buy. */
export async function learnShop(found: Target, timeoutMs: number, catalogue: Catalogue): Promise<Target> {
  const target = { ...found, unsigned: found.unsigned ?? found.config.assistant.signs === false };
  if (unmetNeeds(['profile', 'direct'], target)) return target;
  let { shop } = target;
  const searches = shop.query ? [{ query: shop.query }, ...SEARCHES] : SEARCHES;
  const requests: UcpRequest[] = unmetNeeds([need('capability', CAPABILITY.search)], target)
    ? [{ operation: 'get_checkout', id: randomUUID() }]
    : searches.map((body) => ({ operation: 'search_catalog', body }));

  const known = await withTestbed({ target, timeoutMs, catalogue }, async (testbed): Promise<Target | undefined> => {
    const { channels, transport, learnt, profile } = createAssistant(testbed);
    let profileRefusal: string | undefined;
    let barred: string | undefined;
    for (const request of requests) {
      // A business that does not answer is for the probes to report.
      const answer = await transport()
        .then((name) => channels[name](request))
        .catch(() => undefined);
      if (!target.unsigned && KEY_CODES.includes(codeIn(answer?.body) ?? '')) return undefined;
      // Without words to search for, no probe would ask, and the failure would go unseen.
      const isLast = !answer || request === requests.at(-1);
      if (isLast && request.body && !Array.isArray(at(answer?.body, 'products')))
        shop = { ...shop, query: shop.query ?? shop.item ?? 'a' };
      profileRefusal = answer && profileRefusalIn(answer, profile.url, target);
      if (!answer || profileRefusal) break;
      // Some businesses refuse an unknown id as they would a stranger's, which says nothing of our credentials.
      const unknownId = request.id !== undefined && answer.status === 403;
      barred = unknownId ? undefined : refusalIn(request, answer, testbed.trace());
      const products = listAt(answer.body, 'products');
      shop = withStock(shop, products);
      if (products.length > 1) shop = { ...shop, broadQuery: shop.broadQuery ?? stringAt(request.body, 'query') };
      if (barred || (shop.item && shop.query && shop.broadQuery)) break;
    }
    return { ...target, ...learnt, shop, profileRefusal, barred };
  });
  // The business has refused the signature, which is optional.
  return known ?? learnShop({ ...target, unsigned: true }, timeoutMs, catalogue);
}

/** With the catalog's price in the trace, a page and a business that disagree out of sight can be told apart. */
export async function consultCatalog({ target }: Parties, { channels, transport }: Assistant): Promise<void> {
  if (!target?.mocks || !target.page || !target.checkout) return;
  if (unmetNeeds(['profile', 'direct', need('capability', CAPABILITY.search), need('shop', 'query')], target)) return;
  await channels[await transport()]({ operation: 'search_catalog', body: { query: target.shop.query } });
}
