import { exponent } from '@seamline/protocols/money/currency';
import * as z from 'zod';

export const CURRENCY = z
  .string()
  .refine((code) => exponent(code) !== undefined, {
    error: ({ input }) => `${JSON.stringify(input)} is no ISO 4217 code in capitals, such as "EUR".`,
  })
  .describe('An ISO 4217 code');

const text = z.string().min(1);
const amount = z.union([text, z.number()], 'It is an amount, such as 4.90 or "4.90 EUR".');
const percent = z.number().min(0).max(100);
const country = z.string().regex(/^([A-Z]{2}|\*)$/);

const shippingOption = z.strictObject({
  id: text,
  title: text.optional(),
  description: text.optional(),
  price: amount,
  freeFrom: amount.optional().describe('The subtotal from which it costs nothing'),
});

/** Seamline's own shop, in the config and in the API's options. */
export const MERCHANT_FORMAT = z.strictObject({
  catalog: z
    .union(
      [text, z.array(z.record(z.string(), z.unknown()))],
      'It is the path of a product feed, or a list of products.',
    )
    .optional()
    .describe('The path of a product feed in CSV, TSV or JSON, or the products themselves'),
  currency: CURRENCY.optional().describe('Of the sample goods, or of a feed whose prices name none'),
  apiKeys: z
    .array(text)
    .optional()
    .describe(
      'What the checkout accepts in X-API-Key. It refuses any other key, and a request with no key, signature or token',
    ),
  extras: z.array(text).optional().describe('Optional capabilities to switch on, such as payment-terms'),
  shipping: z
    .array(shippingOption)
    .min(1)
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'Two options have the same id.')
    .optional()
    .describe('The delivery options'),
  tax: z
    .union(
      [percent, z.record(country, percent).refine((rates) => Object.keys(rates).length > 0, 'It names no country.')],
      'It is a percentage from 0 to 100, or one for each country code, such as { DE: 19, AT: 20 }.',
    )
    .optional()
    .describe(
      'A percentage for every country, or one for each country that the shop ships to. It is added to the prices',
    ),
});

export type MerchantConfig = z.output<typeof MERCHANT_FORMAT>;
