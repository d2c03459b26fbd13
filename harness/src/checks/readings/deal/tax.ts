import { sum } from '@seamline/protocols/ucp/amounts';
import type { Statement } from '../../../core/trace/facts.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { addressesIn } from './address.ts';
import { type Ends, isSameBasket } from './basket.ts';

/** No country's VAT is higher than Hungary's. */
const HIGHEST_RATE = 0.27;
const NET_COUNTRIES = ['US', 'CA'];
const EU = 'AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK'.split(' ');
const GROSS_COUNTRIES = [...EU, 'GB', 'CH', 'JP', 'AU'];

export const DISCOUNTS = ['discount', 'items_discount'];

/** Whether the prices shown include tax: as the user says, or else by the custom of the country that a checkout ships to. */
export function pricesShown({ prices }: Trace, checkout: Statement): Trace['prices'] {
  const [address] = addressesIn(checkout).values();
  const country = address?.value.address_country?.toUpperCase() ?? '';
  return prices ?? (NET_COUNTRIES.includes(country) ? 'net' : GROSS_COUNTRIES.includes(country) ? 'gross' : undefined);
}

/** Whether an amount could be another with tax in it. */
export function couldInclude(gross: number, net: number): boolean {
  return Math.abs(gross) >= Math.abs(net) && Math.abs(gross) <= Math.ceil(Math.abs(net) * (1 + HIGHEST_RATE));
}

export function amountOf({ amounts }: Statement, ...types: string[]): number {
  return sum(types.map((type) => amounts.get(type)?.value ?? 0));
}

/** Shipping, fees and whatever else is charged beside the items and the tax. */
function chargesIn(statement: Statement): number {
  const others = [...statement.amounts.keys()].filter(
    (type) => !['subtotal', 'tax', 'total', ...DISCOUNTS].includes(type),
  );
  return Math.max(0, amountOf(statement, ...others));
}

/** What the items cost after discounts, with all the tax that is charged. */
function goodsIn(statement: Statement): number | undefined {
  const { amounts } = statement;
  if (amounts.has('total')) return amountOf(statement, 'total') - chargesIn(statement);
  return amounts.has('subtotal') ? amountOf(statement, 'subtotal', ...DISCOUNTS) : undefined;
}

/** What a quote's items cost in it and in a checkout, if the checkout asks more than rounding accounts for. */
export function dearerGoods(ends: Ends, prices: 'gross' | 'net'): { approved: number; charged: number } | undefined {
  const { before: quote, after: checkout } = ends;
  const [quoted, asked] = [goodsIn(quote), goodsIn(checkout)];
  if (quoted === undefined || asked === undefined || !isSameBasket(ends)) return undefined;
  const tax = amountOf(checkout, 'tax');
  // One entry holds the tax on the items and that on shipping, which the quote did not cover.
  const charged = asked - (prices === 'net' ? tax : Math.min(tax, Math.round(chargesIn(checkout) * HIGHEST_RATE)));
  const taxOnTop = prices === 'net' && quoted > amountOf(quote, 'subtotal', ...DISCOUNTS);
  const approved = quoted - (taxOnTop ? amountOf(quote, 'tax') : 0);
  // A quote's discount may be on its shipping, and then goes with that.
  const waived = Math.min(-amountOf(quote, ...DISCOUNTS), Math.max(0, chargesIn(quote) - chargesIn(checkout)));
  // Each unit may be rounded by itself.
  const rounding = 1 + sum([...(checkout.lines?.values() ?? [])].map(({ quantity }) => quantity.value));
  return charged > approved + Math.max(0, waived) + rounding ? { approved, charged } : undefined;
}
