import { isObject } from '@seamline/protocols/json';
import * as z from 'zod';
import { CURRENCY, MERCHANT_FORMAT, type MerchantConfig } from '../core/config/merchant.ts';
import { UsageError } from '../core/errors.ts';
import { firstMistake } from '../core/files/mistake.ts';
import { byParty, SWAPPABLE } from '../core/parties.ts';
import type { SeamlineOptions } from './types.ts';

const text = z.string().min(1);
const isCheck = (value: unknown): boolean =>
  isObject(value) && typeof value.id === 'string' && typeof value.judge === 'function';

const OPTIONS = z
  .strictObject({
    ...byParty(SWAPPABLE, () => text),
    config: text,
    allowOrders: z.boolean(),
    currency: CURRENCY,
    merchant: MERCHANT_FORMAT,
    // Each is parsed when the catalogue is known, which may hold a team's own.
    faults: z.array(z.unknown()),
    checks: z.array(z.custom(isCheck, 'A check is an object with an id and a function called judge.')),
    seed: z.int(),
    timeout: z
      .int()
      .min(1)
      .max(2 ** 31 - 1),
  } satisfies Record<keyof SeamlineOptions, z.ZodType>)
  .partial();

/** Parses what a caller passed, and throws its first mistake. `name` is what the message calls the value. */
export function parseArgument<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  name: string,
): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const { path, message } = firstMistake(schema, value, error);
  throw new UsageError(`${z.core.toDotPath([name, ...path])}: ${message}`);
}

/** Refuses options that are unknown or wrong, and gives what they say of our shop. */
export function checkOptions(options: SeamlineOptions): MerchantConfig | undefined {
  const misplaced = ['products', 'catalog', 'apiKeys', 'shipping', 'tax'].find((key) => key in Object(options));
  if (misplaced) {
    const meant = misplaced === 'products' ? 'catalog' : misplaced;
    throw new UsageError(`options.${misplaced}: Unknown key "${misplaced}". Did you mean "merchant: { ${meant} }"?`);
  }
  const { currency, merchant } = parseArgument(OPTIONS, options, 'options');
  if (currency && merchant?.currency && currency !== merchant.currency)
    throw new UsageError(`options.currency is ${currency}, and options.merchant.currency is ${merchant.currency}.`);
  return currency ? { ...merchant, currency } : merchant;
}
