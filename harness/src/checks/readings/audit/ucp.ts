import { at, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { signedAmount } from '@seamline/protocols/ucp/totals';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { ucpCalls } from '../ucp/calls.ts';
import { type Claim, keysOf, type Price, type Product } from './claim.ts';

export const auditCalls = view((trace: Trace): UcpCall[] => ucpCalls(trace).filter(({ exchange }) => exchange.audit));

const elements = (parent: Located, name: string): Located[] =>
  listAt(parent.value, name).map((_, index) => inside(parent, name, index));

const listed = (trace: Trace): Located[] =>
  auditCalls(trace).flatMap(({ resource }) => (resource ? elements(resource, 'products') : []));

const isSoldOut = (variant: unknown): boolean => at(variant, 'availability', 'available') === false;

/** A search may list only some variants, so the product's range and options count too. */
function rangeOf(product: unknown): Product['range'] {
  const variants = listAt(product, 'variants');
  const ends = ['min', 'max'].map((end) => numberAt(product, 'price_range', end, 'amount'));
  const amounts = [...ends, ...variants.map((one) => numberAt(one, 'price', 'amount'))].flatMap((one) => one ?? []);
  const hasOptions = listAt(product, 'options').some((option) => listAt(option, 'values').length > 1);
  const varies = variants.length > 1 || hasOptions || new Set(amounts).size > 1;
  return varies ? [Math.min(...amounts), Math.max(...amounts)] : undefined;
}

function productOf(product: unknown, variant: unknown): Product[] {
  const [id, title] = [stringAt(variant, 'id'), stringAt(product, 'title')];
  if (!id || !title) return [];
  const barcodes = listAt(variant, 'barcodes').map((one) => at(one, 'value'));
  const [range, names] = [rangeOf(product), keysOf([title, at(product, 'id')])];
  const keys = keysOf([id, at(variant, 'sku'), ...barcodes]).filter((key) => !range || !names.includes(key));
  const url = stringAt(variant, 'url') ?? stringAt(product, 'url');
  const currency = stringAt(variant, 'price', 'currency');
  const found = { title, id, url, currency, soldOut: isSoldOut(variant), keys, names, range };
  // The product's title stands for the variant that the shop features.
  return [variant === at(product, 'variants', 0) ? found : { ...found, title: `${title} (${id})`, names: [] }];
}

/** The first variant of each product, which is the featured one, and then the first other one that is sold out. */
export function catalogProducts(trace: Trace): Product[] {
  const products = listed(trace).map(({ value }) => value);
  const soldOut = products.flatMap((product) =>
    productOf(product, listAt(product, 'variants').slice(1).find(isSoldOut)),
  );
  return [...products.flatMap((product) => productOf(product, at(product, 'variants', 0))), ...soldOut.slice(0, 1)];
}

function priceAt(place: Located, currency: unknown): Price[] {
  const currencies = typeof currency === 'string' ? [currency] : [];
  return typeof place.value === 'number' ? [{ amounts: [place.value], currencies, sure: true, place }] : [];
}

function catalogClaim(variant: Located): Claim {
  const place = inside(variant, 'availability', 'available');
  return {
    source: 'catalog',
    speaker: 'the UCP catalog',
    exact: true,
    prices: priceAt(inside(variant, 'price', 'amount'), at(variant.value, 'price', 'currency')),
    stock: typeof place.value === 'boolean' ? { available: place.value, sure: true, place } : undefined,
  };
}

/** A page may show the price after an automatic discount, and with the tax that the checkout adds. */
function shownAs(price: Price, checkout: unknown): Price[] {
  const sum = (...types: string[]): number =>
    listAt(checkout, 'totals')
      .filter((entry) => types.includes(stringAt(entry, 'type') ?? ''))
      .reduce<number>((all, entry) => all + (signedAmount(checkout, entry) ?? 0), 0);
  const [discount, tax] = [sum('discount', 'items_discount'), sum('tax')];
  const changes = [discount, ...(tax ? [tax, tax + discount].flatMap((one) => [one, one - 1, one + 1]) : [])];
  const amounts = price.amounts.flatMap((amount) => changes.map((change) => amount + change));
  return [price, { ...price, amounts, sure: false }];
}

function checkoutClaim(outcome: Located, id: string, isListed: boolean): Claim {
  const line = elements(outcome, 'line_items').find(({ value }) => at(value, 'item', 'id') === id);
  const prices = line ? priceAt(inside(line, 'item', 'price'), at(outcome.value, 'currency')) : [];
  // An id that was taken from the page may just be unknown to the business.
  const codes = ['out_of_stock', ...(isListed || line ? ['item_unavailable'] : [])];
  const refusal = elements(outcome, 'messages').find(
    ({ value }) => codes.includes(stringAt(value, 'code') ?? '') && (!line || at(value, 'type') === 'error'),
  );
  // A business may look at its stock only when the checkout is completed.
  const accepted = line && { available: true, sure: false, place: line };
  return {
    source: 'checkout',
    speaker: 'a UCP checkout',
    exact: true,
    prices: prices.flatMap((price) => shownAs(price, outcome.value)),
    stock: refusal ? { available: false, sure: true, place: refusal } : accepted,
  };
}

export function ucpClaims(trace: Trace, { id }: Product): Claim[] {
  if (id === undefined) return [];
  const variant = listed(trace)
    .flatMap((product) => elements(product, 'variants'))
    .find(({ value }) => at(value, 'id') === id);
  const { outcome } =
    auditCalls(trace).find(({ request }) => at(request?.value, 'line_items', 0, 'item', 'id') === id) ?? {};
  return [
    ...(outcome ? [checkoutClaim(outcome, id, Boolean(variant))] : []),
    ...(variant ? [catalogClaim(variant)] : []),
  ];
}
