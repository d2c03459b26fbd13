import { at, isObject, stringAt, walk } from '@seamline/protocols/json';
import { readAmount } from '@seamline/protocols/money/text';
import { inside, type Located, locate } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { type Claim, keysOf, naming, type Price, type Product } from './claim.ts';
import { pagesRead } from './page.ts';

const IDS = ['sku', 'productID', 'gtin', 'gtin8', 'gtin12', 'gtin13', 'gtin14'];
/** Of schema.org's ItemAvailability. The others, such as PreOrder, may go with either answer of a checkout. */
const AVAILABLE = new Map([
  ...['InStock', 'LimitedAvailability', 'OnlineOnly'].map((name) => [name, true] as const),
  ...['OutOfStock', 'SoldOut', 'Discontinued'].map((name) => [name, false] as const),
]);

const termOf = (value: unknown): string => String(stringAt(value, '@id') ?? stringAt(value)).replace(/.*[/:]/, '');
const idsOf = ({ value }: Located): unknown[] => IDS.map((name) => at(value, name));

/** Any property may hold one value or a list. */
function each(parent: Located, name: string): Located[] {
  const member = inside(parent, name);
  if (Array.isArray(member.value)) return member.value.map((_, index) => inside(member, index));
  return member.value === undefined ? [] : [member];
}

const offersOf = (node: Located): Located[] => each(node, 'offers').flatMap((one) => [one, ...each(one, 'offers')]);

const productNodes = view((trace: Trace): Located[] =>
  pagesRead(trace).flatMap((page) => {
    const data = locate(page, 'response', ['content', 'schemaOrg']);
    const nodes: Located[] = [];
    walk(data.value, (value, path) => {
      if (isObject(value) && [value['@type']].flat().some((type) => /^Product(Group)?$/.test(termOf(type))))
        nodes.push(inside(data, ...path));
    });
    return nodes;
  }),
);

/** A price there is in major units with a decimal point. Pages also write it as they show it. */
function priceAt(holder: Located, name: string, fallback: string | undefined, sure: boolean): Price[] {
  const place = inside(holder, name);
  const currency = stringAt(holder.value, 'priceCurrency')?.toUpperCase();
  const stated = /^\d+\.\d+$/.test(stringAt(place.value) ?? '') ? Number(place.value) : place.value;
  const amount = readAmount(stated, { currency: currency ?? fallback });
  return amount ? [{ amounts: [amount], currencies: currency ? [currency] : [], sure, place }] : [];
}

function pricesOf(offer: Located, { currency }: Product): Price[] {
  const stated = [offer, ...each(offer, 'priceSpecification')].flatMap((holder) => {
    if (/^(Strikethrough|List)Price$|^M?SRP$/.test(termOf(at(holder.value, 'priceType')))) return [];
    const conditions = ['referenceQuantity', 'eligibleQuantity', 'validForMemberTier'];
    const plain = conditions.every((name) => at(holder.value, name) === undefined);
    return priceAt(holder, 'price', currency, plain);
  });
  const single = at(offer.value, 'lowPrice') === at(offer.value, 'highPrice');
  return [...stated, ...['lowPrice', 'highPrice'].flatMap((name) => priceAt(offer, name, currency, single))];
}

function stockOf(offers: readonly Located[]): Claim['stock'] {
  const places = offers.map((offer) => inside(offer, 'availability')).filter(({ value }) => value !== undefined);
  const [available, ...others] = new Set(places.map(({ value }) => AVAILABLE.get(termOf(value))));
  const [place] = places;
  return place && available !== undefined && others.length === 0 ? { available, sure: true, place } : undefined;
}

/** The products that have an offer, for a shop without a catalog. */
export function schemaOrgProducts(trace: Trace): Product[] {
  return productNodes(trace).flatMap((node) => {
    const [title, [offer, ...others]] = [stringAt(node.value, 'name'), offersOf(node)];
    if (!title || !offer) return [];
    const url = URL.parse(stringAt(node.value, 'url') ?? stringAt(offer.value, 'url') ?? '', node.exchange.request.url);
    const product: Product = {
      title,
      id: stringAt(node.value, 'sku') ?? stringAt(offer.value, 'sku'),
      url: url?.href,
      currency: stringAt(offer.value, 'priceCurrency')?.toUpperCase(),
      keys: keysOf([...idsOf(node), ...idsOf(offer)]),
      names: keysOf([title]),
    };
    const amounts = [offer, ...others].flatMap((one) => pricesOf(one, product)).flatMap(({ amounts }) => amounts);
    const varies = others.length > 0 || at(offer.value, 'lowPrice') !== undefined || node.path.includes('hasVariant');
    // The page need not mark up every variant.
    return varies && amounts.length > 0 ? { ...product, range: [0, Number.POSITIVE_INFINITY] } : product;
  });
}

/** What the JSON-LD and the microdata of the pages say. */
export function schemaOrgClaims(trace: Trace, product: Product): Claim[] {
  const { found, exact } = naming(product, productNodes(trace), (node) => [
    at(node.value, 'name'),
    ...[node, ...offersOf(node)].flatMap(idsOf),
  ]);
  return found.map((node) => {
    const own = naming({ ...product, names: [] }, offersOf(node), idsOf).found;
    const offers = own.length > 0 ? own : offersOf(node);
    const specifications = offers.flatMap((offer) => each(offer, 'priceSpecification'));
    return {
      source: 'schema.org',
      speaker: "the page's schema.org data",
      exact,
      prices: offers.flatMap((offer) => pricesOf(offer, product)),
      stock: stockOf(offers),
      net: specifications.some(({ value }) => [false, 'false'].some((no) => at(value, 'valueAddedTaxIncluded') === no)),
    };
  });
}
