import { isObject, type JsonObject } from '@seamline/protocols/json';
import { exponent } from '@seamline/protocols/money/currency';
import { moneyIn, readAmount } from '@seamline/protocols/money/text';
import type { Place } from '../../../core/trace/message.ts';
import type { Claim, Price } from './claim.ts';
import { availabilityIn } from './words.ts';

// A member's name only adds or removes doubt. Without one, its shape and its value decide.
export const TITLE = /^(?:product_?)?(?:title|name|titel|bezeichnung|nom|nombre|nome|naam|nazwa)$/i;
export const ID = /^(?:(?:product|variant|item)_?)?(?:id|sku|gtin|ean)$/i;
const PRICE = /price|preis|prix|precio|prezzo|prijs|cena|価格/i;
const FORMER = /list|compare|regular|original|old|was|before|msrp|rrp|uvp|streich/i;
const OTHER_AMOUNT =
  /unit|per|grund|base|min|max|from|range|ship|versand|tax|vat|mwst|sav|discount|total|deposit|pfand/i;
const STOCK = /stock|avail|invent|sold|lager|bestand|liefer|verf[uü]|vorr[aä]|ausverkauft|dispon|voorraad|在庫/i;
const NOT_STOCK = /low|track|manage|polic|store|pickup|time|days|zeit|tage|date|count$|units|back/i;
const PARTS = /variant|offer|price|preis/i;

export const named = (object: JsonObject, name: RegExp): unknown[] =>
  Object.keys(object).flatMap((key) => (name.test(key) ? [object[key]] : []));

/** The values by which an object may name a product. Beside a title, another word is a category or a brand. */
export function identifiersIn(object: JsonObject): unknown[] {
  const titles = named(object, TITLE);
  const values = Object.values(object).filter((value) => typeof value !== 'object');
  return titles.length === 0
    ? values
    : [...titles, ...named(object, ID), ...values.filter((one) => /\d/.test(String(one)))];
}

/** The plain values of an object and of its parts, by their dotted names. Another product within it is no part. */
function membersOf(object: unknown, prefix = ''): [string, unknown][] {
  if (Array.isArray(object)) return PARTS.test(prefix) ? object.flatMap((one) => membersOf(one, prefix)) : [];
  if (!isObject(object)) return [[prefix, object]];
  if (prefix && !PARTS.test(prefix) && named(object, TITLE).length > 0) return [];
  return Object.entries(object).flatMap(([key, value]) => membersOf(value, prefix ? `${prefix}.${key}` : key));
}

export function currencyIn(object: JsonObject): string | undefined {
  const codes = membersOf(object).flatMap(([name, value]) => {
    const code = /curr|w(ä|ae)hrung|devise/i.test(name) ? String(value).toUpperCase() : String(value);
    return exponent(code) === undefined ? [] : code;
  });
  return codes[0];
}

export function pricesIn(object: JsonObject, place: Place, fallback: string | undefined): Price[] {
  const members = membersOf(object).filter(([name]) => !FORMER.test(name) && !STOCK.test(name) && !ID.test(name));
  const stated = currencyIn(object);
  const currency = stated ?? fallback;
  const prices = members.flatMap(([name, value]): Price[] => {
    const shared = { place, member: `${place.exchange.operation} ${name}` };
    const plain = !OTHER_AMOUNT.test(name.replace(/minor_?units?/i, ''));
    const [money] = typeof value === 'string' ? moneyIn(value, currency) : [];
    if (money) {
      const sure = plain && money.text === String(value).trim();
      return money.amount ? [{ amounts: [money.amount], currencies: money.currencies, sure, ...shared }] : [];
    }
    const major = /^\d[\d.,]*$/.test(String(value)) ? readAmount(value, { currency }) : undefined;
    if (!major) return [];
    const amounts = /^\d+$/.test(String(value)) ? [major, Number(value)] : [major];
    const sure = plain && (PRICE.test(name.replace(/\.(amount|value)$/, '').replace(/.*\./, '')) || name === 'amount');
    return [{ amounts, currencies: stated ? [stated] : [], sure, ...shared }];
  });
  // Beside a sure price, a rating or a weight must not agree in its place.
  const isBare = ({ sure, member = '' }: Price): boolean =>
    !sure && !PRICE.test(member.replace(place.exchange.operation, ''));
  return prices.some(({ sure }) => sure) ? prices.filter((one) => !isBare(one)) : prices;
}

export function stockIn(object: JsonObject, place: Place): Claim['stock'] {
  const members = membersOf(object).filter(([name]) => !NOT_STOCK.test(name) && !TITLE.test(name));
  const stated = members.flatMap(([name, value]) => {
    if (typeof value === 'string') return (value.length <= 30 ? availabilityIn(value) : undefined) ?? [];
    return typeof value === 'boolean' && STOCK.test(name) ? value === (availabilityIn(name) ?? true) : [];
  });
  const counted = members.flatMap(([name, value]) =>
    typeof value === 'number' && value >= 0 && STOCK.test(name) ? value > 0 : [],
  );
  // A shop may sell what it has none of, so a count matters only where nothing else is said.
  const [available, ...others] = new Set(stated.length > 0 ? stated : counted);
  return available === undefined || others.length > 0 ? undefined : { available, sure: true, place };
}
