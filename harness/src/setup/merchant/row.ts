import { exponent } from '@seamline/protocols/money/currency';
import * as z from 'zod';
import { quoted } from '../../core/check/check.ts';

/** Names are compared without case, spaces, punctuation or the prefix that Google's XML has. */
export function plain(name: string): string {
  return name.toLowerCase().replace(/^\s*g:|[^\p{L}\p{N}]/gu, '');
}

/** Each column by its name in Google's product feed, then by those that shops' exports give it. */
const NAMES: Record<keyof Row, string[]> = {
  id: ['id', 'offerid', 'sku', 'productid', 'itemid', 'variantsku'],
  title: ['title', 'name', 'productname', 'producttitle'],
  description: ['description'],
  price: ['price', 'regularprice', 'variantprice'],
  sale_price: ['saleprice'],
  sale_price_effective_date: ['salepriceeffectivedate'],
  currency: ['currency', 'currencycode'],
  availability: ['availability', 'instock', 'available'],
  quantity: ['quantity', 'stock', 'inventory', 'variantinventoryqty', 'inventoryquantity'],
  product_type: ['producttype', 'category', 'googleproductcategory'],
  item_group_id: ['itemgroupid'],
  item_group_title: ['itemgrouptitle'],
  color: ['color', 'colour'],
  size: ['size'],
  material: ['material'],
  pattern: ['pattern'],
};

export const REQUIRED_COLUMNS = ['id', 'title', 'price'];

/** For each column that the headings have, where it stands. A heading that stands twice has two places. */
export function columnsIn(headings: readonly string[]): Map<string, number[]> {
  const found = headings.map(plain);
  return new Map(
    Object.entries(NAMES).flatMap(([column, names]) => {
      const name = names.find((one) => found.includes(one));
      return name ? [[column, found.flatMap((one, place) => (one === name ? place : []))]] : [];
    }),
  );
}

const CAN_BE_BOUGHT = /^(instock|preorder|backorder|limitedavailability|availablefororder|available|true|yes|1)$/;
const CANNOT_BE_BOUGHT = /^(outofstock|soldout|discontinued|unavailable|false|no|0)$/;

const error = ({ input }: { input?: unknown }): string =>
  input === undefined ? 'is missing.' : 'is no text or number.';
const written = z.union([z.string(), z.number()], { error });
const scalar = z.union([z.string(), z.number(), z.boolean()], { error });

function text(longest: number): z.ZodType<string> {
  return scalar
    .transform((value) =>
      String(value)
        .normalize()
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim(),
    )
    .refine((value) => value.length <= longest, `is longer than the limit of ${longest} characters.`);
}

function read<Value>(reader: (cell: string) => Value | undefined, expected: string): z.ZodType<Value> {
  return scalar.transform((cell, context) => {
    const value = reader(String(cell));
    if (value === undefined) context.addIssue(`${quoted(cell)} is not ${expected}.`);
    return value ?? z.NEVER;
  });
}

function isBuyable(cell: string): boolean | undefined {
  const word = plain(cell.replace(/^https?:\/\/schema\.org\//, ''));
  if (cell.startsWith('-')) return undefined;
  return CAN_BE_BOUGHT.test(word) || (CANNOT_BE_BOUGHT.test(word) ? false : undefined);
}

/** A count has no decimals, so a mark before three figures groups them. A shop that has oversold counts below zero. */
function countIn(cell: string): number | undefined {
  const [, figures] = /^(-?(?:\d{1,9}|[1-9]\d{0,2}(?:[.,'’\s]\d{3}){1,2}))(?:[.,]00?)?$/.exec(cell) ?? [];
  return figures === undefined ? undefined : Math.max(0, Number(figures.replace(/[^-\d]/g, '')));
}

function isUnderWay(period: string): boolean | undefined {
  const times = period.split('/').map((one) => (/^\s*\d{4}-/.test(one) ? Date.parse(one.trim()) : Number.NaN));
  const [from = Number.NaN, until = Number.NaN] = times;
  return Number.isNaN(from + until) ? undefined : from <= Date.now() && Date.now() <= until;
}

/** Google's Content API writes a price as `{value, currency}`. */
const price = z.preprocess((cell) => {
  const { data } =
    (typeof cell === 'object' && z.object({ value: written, currency: z.string() }).safeParse(cell)) || {};
  return data ? `${data.value} ${data.currency}` : cell;
}, written);

const label = text(200).optional();

/** One product or variant, from a table, from JSON or from code. Each message follows the name of its column. */
export const ROW = z.object({
  id: text(200).refine(
    (id) => !/^\d[.,]\d+E\+\d\d$/.test(id),
    'is a long number that a spreadsheet has rounded. Format the column as text, and enter the ids again.',
  ),
  title: text(500),
  description: text(10_000).optional(),
  price,
  sale_price: price.optional(),
  sale_price_effective_date: read(isUnderWay, 'two ISO 8601 times with a slash between them').optional(),
  currency: read(
    (cell) => (exponent(cell.toUpperCase()) === undefined ? undefined : cell.toUpperCase()),
    'an ISO 4217 code',
  ).optional(),
  availability: read(isBuyable, 'in_stock, out_of_stock, preorder or backorder').optional(),
  quantity: read(countIn, 'a whole number').optional(),
  product_type: text(750).optional(),
  item_group_id: label,
  item_group_title: text(500).optional(),
  color: label,
  size: label,
  material: label,
  pattern: label,
});

export type Row = z.output<typeof ROW>;
