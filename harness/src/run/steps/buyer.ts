import { type Limits, shown } from '@seamline/protocols/ap2/limits';
import { exponent } from '@seamline/protocols/money/currency';
import * as z from 'zod';
import type { Timing, Traffic } from '../../testbed/parts.ts';
import { duration, millisecondsIn } from './clock.ts';
import { type StepKind, stepKind } from './step.ts';

export const allowance = z
  .strictObject({
    amount: z
      .int('Write the amount in minor units: 2000 for $20.00.')
      .min(0)
      .optional()
      .describe('The most for one purchase, in minor units'),
    currency: z
      .string()
      .refine((code) => exponent(code) !== undefined, 'Write an ISO 4217 code, such as USD.')
      .optional(),
    merchants: z.array(z.string()).optional().describe('URLs on the origins of their UCP profiles'),
    for: duration.optional().describe('How long the permission lasts'),
  })
  .refine(
    ({ amount, currency }) => (amount === undefined) === (currency === undefined),
    'Give amount and currency together.',
  );

function originOf(url: string): string {
  if (/^https?:/.test(url) && URL.canParse(url)) return new URL(url).origin;
  throw new Error(`Name the merchant ${url} by a URL, such as https://shop.example.`);
}

/** Records the limits that the buyer gives the assistant. */
export function allow(
  testbed: Traffic & Timing,
  { amount, currency, merchants, for: lasting }: z.output<typeof allowance>,
): Limits {
  const limits: Limits = {
    most: amount === undefined || currency === undefined ? undefined : { amount, currency },
    merchants: merchants?.map(originOf),
    until: lasting === undefined ? undefined : testbed.clock() + millisecondsIn(lasting),
  };
  const terms = [
    limits.most && `up to ${shown(limits.most)}`,
    limits.merchants && `at ${limits.merchants.join(', ')}`,
    lasting && `for ${lasting}`,
  ];
  const question = `${['Let the assistant buy', ...terms].filter(Boolean).join(' ')}?`;
  testbed.tap.decide({ askedBy: 'assistant', shown: question, approved: true, limits });
  return limits;
}

export const buyerAllows: StepKind = stepKind(
  { 'buyer.allows': allowance.describe('Gives the assistant limits, in place of any earlier ones') },
  async (step, { testbed }) => ({ value: allow(testbed, step['buyer.allows']) }),
);
